# Does puromycin change an enzyme's kinetics? Starting values, curves by group, and three kinds of interval.
pdf("enzyme.pdf")
treated <- subset(Puromycin, state == "treated")
plot(rate ~ conc, data = Puromycin, col = as.integer(Puromycin$state), pch = 16, ylim = c(0, 220))

# The reciprocals lie on a line, which gives the start.
straight <- lm(I(1/rate) ~ I(1/conc), data = treated)
b <- unname(coef(straight))
start <- list(Vm = 1/b[1], K = b[2]/b[1])
fit <- nls(rate ~ Vm * conc/(K + conc), data = treated, start = start)
signif(coef(summary(fit))[, 1:3], 5)
signif(confint.default(fit), 4)
signif(suppressMessages(confint(fit)), 4)
curve(predict(fit, data.frame(conc = x)), from = 0, to = 1.1, add = TRUE)
abline(h = coef(fit)["Vm"], lty = 3)
cat("Half the top rate is reached at", round(coef(fit)["K"], 3), "ppm\n")

# One top rate for each state; does K differ too?
shared <- nls(rate ~ Vm[state] * conc/(K + conc), data = Puromycin, start = list(Vm = c(200, 160), K = 0.05))
apart <- nls(rate ~ Vm[state] * conc/(K[state] + conc), data = Puromycin,
             start = list(Vm = c(200, 160), K = c(0.05, 0.05)))
anova(shared, apart)
signif(coef(shared), 4)
plot(fitted(shared), residuals(shared))
abline(h = 0, col = "grey")

# Resample the residuals.
set.seed(1)
draws <- replicate(200, {
  treated$rate <- fitted(fit) + sample(residuals(fit), replace = TRUE)
  coef(nls(rate ~ Vm * conc/(K + conc), data = treated, start = coef(fit)))
})
signif(apply(draws, 1, sd), 3)
signif(t(apply(draws, 1, quantile, probs = c(0.025, 0.975))), 3)
hist(draws["K", ], freq = FALSE, main = "K", xlab = "")
lines(density(draws["K", ]))
invisible(dev.off())
