# Does puromycin change an enzyme's kinetics? Starting values, curves by group, and three kinds of interval.
from pylm import *
from pylm.datasets import Puromycin

pdf("enzyme.pdf")
treated = Puromycin[Puromycin["state"] == "treated"]
plot("rate ~ conc", data=Puromycin, col=as_numeric(Puromycin["state"]), pch=16, ylim=[0, 220])

# The reciprocals lie on a line, which gives the start.
straight = lm("I(1/rate) ~ I(1/conc)", data=treated)
b = unname(coef(straight))
start = {"Vm": 1 / b[0], "K": b[1] / b[0]}
fit = nls("rate ~ Vm * conc/(K + conc)", data=treated, start=start)
print(signif(coef(summary(fit))[:, 0:3], 5))
print(signif(confint_default(fit), 4))
print(signif(confint(fit), 4))
curve(lambda x: predict(fit, data_frame(conc=x)), from_=0, to=1.1, add=True)
abline(h=coef(fit)["Vm"], lty=3)
print("Half the top rate is reached at", round(coef(fit)["K"], 3), "ppm")

# One top rate for each state; does K differ too?
shared = nls("rate ~ Vm[state] * conc/(K + conc)", data=Puromycin, start={"Vm": [200, 160], "K": 0.05})
apart = nls(
    "rate ~ Vm[state] * conc/(K[state] + conc)", data=Puromycin, start={"Vm": [200, 160], "K": [0.05, 0.05]}
)
print(anova(shared, apart))
print(signif(coef(shared), 4))
plot(fitted(shared), residuals(shared))
abline(h=0, col="grey")


# Resample the residuals.
def draw():
    resampled = treated.assign(rate=fitted(fit) + sample(residuals(fit), replace=True))
    return coef(nls("rate ~ Vm * conc/(K + conc)", data=resampled, start=coef(fit)))


set_seed(1)
draws = cbind(*[draw() for _ in range(200)])
print(signif({name: sd(draws[name, :]) for name in rownames(draws)}, 3))
print(signif(rbind(**{name: quantile(draws[name, :], [0.025, 0.975]) for name in rownames(draws)}), 3))
hist(draws["K", :], freq=False, main="K", xlab="")
lines(density(draws["K", :]))
dev_off()
