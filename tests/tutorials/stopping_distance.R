# How far does a car travel before it stops? A first regression, its checks, and two repairs.
library(MASS)
pdf("stopping_distance.pdf")
head(cars)
summary(cars)
cor(cars$speed, cars$dist)
plot(dist ~ speed, data = cars, pch = 19, col = "grey40", xlab = "Speed (mph)", ylab = "Distance (ft)")
line <- lm(dist ~ speed, data = cars)
abline(line, col = "red", lwd = 2)
summary(line)
anova(line)
confint(line, level = 0.9)
new <- data.frame(speed = c(10, 15, 21))
predict(line, new, interval = "prediction")
sqrt(mean(residuals(line)^2))

# The residuals fan out and lean to the right.
par(mfrow = c(2, 2))
plot(line)
par(mfrow = c(1, 1))
shapiro.test(residuals(line))
round(sort(cooks.distance(line), decreasing = TRUE)[1:3], 3)
cars[which(abs(rstudent(line)) > 2), ]

# Either bend the line, or transform the response.
bent <- update(line, . ~ . + I(speed^2))
anova(line, bent)
AIC(line, bent)
powers <- boxcox(line, lambda = seq(0, 1, by = 0.05), plotit = FALSE)
powers$x[which.max(powers$y)]
root <- lm(sqrt(dist) ~ speed, data = cars)
coef(summary(root))
grid <- data.frame(speed = seq(4, 25, length.out = 50))
band <- predict(root, grid, interval = "confidence")^2
plot(cars$speed, cars$dist, main = "The square root, transformed back")
lines(grid$speed, band[, "fit"], col = "blue")
lines(grid$speed, band[, "lwr"], col = "blue", lty = 2)
lines(grid$speed, band[, "upr"], col = "blue", lty = 2)
legend("topleft", legend = c("fit", "95% band"), col = "blue", lty = c(1, 2), bty = "n")
head(band, 3)
invisible(dev.off())
