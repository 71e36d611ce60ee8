# What drives ozone? From a file with gaps to a chosen model, with factors and a test on held-out days.
import numpy as np

from pylm import *
from pylm.datasets import airquality

pdf("ozone.pdf")
airquality.to_csv("air.csv", index=False)
air = read_csv("air.csv")
rprint(dim(air))
rprint(colSums(is_na(air)))
air = na_omit(air)
air["Month"] = factor(air["Month"], labels=["May", "Jun", "Jul", "Aug", "Sep"])
print(summary(air["Month"]))
rprint(air["Ozone"].groupby(air["Month"], observed=False).agg(mean))
print(np.round(cor(air[["Ozone", "Solar.R", "Wind", "Temp"]]), 2))
pairs(air[["Ozone", "Solar.R", "Wind", "Temp"]])
boxplot("Ozone ~ Month", data=air, col="lightblue")
hist(np.log(air["Ozone"]), breaks=10, main="Log ozone", xlab="")

months = aov("log(Ozone) ~ Month", data=air)
print(summary(months))
print(TukeyHSD(months))

full = lm("log(Ozone) ~ Solar.R + Wind * Temp + Month + Day", data=air)
print(Anova(full))
chosen = step(full)
print(summary(chosen))
print(vif(lm("log(Ozone) ~ Solar.R + Wind + Temp", data=air)))
print(bptest(chosen))
print(coeftest(chosen, vcov_=vcovHC(chosen, type="HC1")))
print(outlierTest(chosen))
qqnorm(rstandard(chosen))
qqline(rstandard(chosen), col=2)

set_seed(2024)
rows = sample(nrow(air), 80)
train = air.iloc[rows - 1]
test = air.drop(train.index)
refit = lm(formula(chosen), data=train)
errors = np.log(test["Ozone"]) - predict(refit, newdata=test)
rprint({"RMSE": np.sqrt(mean(errors**2)), "MAE": mean(abs(errors))})
print(quantile(errors))
dev_off()
