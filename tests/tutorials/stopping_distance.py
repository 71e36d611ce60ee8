# How far does a car travel before it stops? A first regression, its checks, and two repairs.
import numpy as np

from pylm import *
from pylm.datasets import cars

pdf("stopping_distance.pdf")
rprint(head(cars))
rprint(summary(cars))
rprint(cor(cars["speed"], cars["dist"]))
plot("dist ~ speed", data=cars, pch=19, col="grey40", xlab="Speed (mph)", ylab="Distance (ft)")
line = lm("dist ~ speed", data=cars)
abline(line, col="red", lwd=2)
print(summary(line))
print(anova(line))
print(confint(line, level=0.9))
new = data_frame(speed=[10, 15, 21])
print(predict(line, new, interval="prediction"))
rprint(np.sqrt(mean(residuals(line) ** 2)))

# The residuals fan out and lean to the right.
par(mfrow=[2, 2])
plot(line)
par(mfrow=[1, 1])
print(shapiro_test(residuals(line)))
print(np.round(sort(cooks_distance(line), decreasing=True)[0:3], 3))
rprint(cars.iloc[which(abs(rstudent(line)) > 2)])

# Either bend the line, or transform the response.
bent = update(line, ". ~ . + I(speed^2)")
print(anova(line, bent))
print(AIC(line, bent))
powers = boxcox(line, lambda_=seq(0, 1, by=0.05), plotit=False)
rprint(powers["x"][which_max(powers["y"])])
root = lm("sqrt(dist) ~ speed", data=cars)
print(coef(summary(root)))
grid = data_frame(speed=seq(4, 25, length_out=50))
band = predict(root, grid, interval="confidence") ** 2
plot(cars["speed"], cars["dist"], main="The square root, transformed back")
lines(grid["speed"], band[:, "fit"], col="blue")
lines(grid["speed"], band[:, "lwr"], col="blue", lty=2)
lines(grid["speed"], band[:, "upr"], col="blue", lty=2)
legend("topleft", legend=["fit", "95% band"], col="blue", lty=[1, 2], bty="n")
print(head(band, 3))
dev_off()
