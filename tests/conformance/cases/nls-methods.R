#> case components
treated <- subset(Puromycin, state == "treated")
#> run
m <- nls(rate ~ Vm * conc/(K + conc), treated, list(Vm = 200, K = 0.1), weights = 1/rate)
names(m)
nls(rate ~ Vm * conc/(K + conc), treated, list(Vm = 200, K = 0.1))$call
m$data
m$dataClasses
m$control$minFactor
m$convInfo$stopMessage
names(summary(m))
summary(m)$df
summary(m)$cov.unscaled
summary(m)$residuals
residuals(m)
residuals(m, "pearson")
weights(m)
formula(m)
c(nobs(m), df.residual(m), sigma(m), BIC(m))
summary(m, correlation = TRUE, symbolic.cor = TRUE)
print(m, digits = 6)
print(summary(m), digits = 3, signif.stars = FALSE)
anova(m)
logLik(m, REML = TRUE)

#> case long-lines
m <- nls(rate ~ greatest_rate_of_the_reaction * conc/(concentration_at_half_the_rate + conc) + 0 * conc + 0 * conc, Puromycin, list(greatest_rate_of_the_reaction = 200, concentration_at_half_the_rate = 0.1))
m
summary(m)

#> case comparing
common <- nls(rate ~ Vm * conc/(K + conc), Puromycin, list(Vm = 200, K = 0.1))
tops <- nls(rate ~ Vm[state] * conc/(K + conc), Puromycin, list(Vm = c(200, 160), K = 0.1))
both <- nls(rate ~ Vm[state] * conc/(K[state] + conc), Puromycin, list(Vm = c(200, 160), K = c(0.1, 0.1)))
anova(common, tops, both)
anova(both, common)
anova(tops, tops)
anova(tops, lm(rate ~ state * factor(conc), Puromycin))
AIC(common, tops, both)
confint(both)
predict(tops, head(Puromycin, 3))

#> case updating
m <- nls(mpg ~ a * wt^b, mtcars, list(a = 40, b = -0.5))
update(m, subset = cyl > 4)
update(m, weights = 1/wt)
update(m, start = list(a = 50, b = -1))
predict(m, list(wt = quantile(mtcars$wt)))

#> case profiles
m <- nls(rate ~ Vm * conc/(K + conc), Puromycin, list(Vm = 200, K = 0.1))
p <- profile(m)
names(p)
round(p$K$tau, 3)
signif(p$Vm$par.vals, 4)
confint(p)
confint(p, "K", level = 0.8)
round(profile(m, "K", alphamax = 0.1, delta.t = 1)$K$tau, 3)
confint(m, level = 0.995)
confint(nls(rate ~ Vm * conc/(0.06 + conc), Puromycin, list(Vm = 200)))

#> case profile-levels-off
m <- nls(demand ~ A * (1 - exp(-k * Time)), BOD, list(A = 20, k = 0.5))
signif(confint(m, level = 0.8), 4)
signif(confint(m), 4)

#> case profile-meets-bound
treated <- subset(Puromycin, state == "treated")
#> run
m <- nls(rate ~ Vm * conc/(K + conc), treated, list(Vm = 200, K = 0.1), algorithm = "port", lower = c(0, 0.06))
signif(confint(m), 4)
m$convergence

#> case no-start
d <- data.frame(x = 1:10 + runif(10)); d$y <- 2 * d$x^1.2 + rnorm(10, 0, 0.3)
#> run
nls(y ~ size * x^slope, d)

#> case every-setting
d <- data.frame(x = 1:12 + runif(12)); d$y <- 5 * exp(-0.3 * d$x) + rnorm(12, 0, 0.15)
#> run
nls.control()
m <- nls(y ~ a * exp(-k * x), d, list(a = 3, k = 0.6), trace = TRUE, control = nls.control(tol = 0.01, printEval = TRUE))
m <- nls(y ~ a * exp(-k * x), d, list(a = 3, k = 0.4), trace = TRUE, control = list(tol = 0.01, scaleOffset = 2))
nls(y ~ a * exp(-k * x), d, list(a = 3, k = 0.4), control = list(nDcentral = TRUE))
nls(y ~ a * exp(-k * x), d, list(a = 3, k = 0.4), control = list(maxiter = 3))

#> case vector-parameter
summary(nls(dist ~ b[1] + b[2] * speed^b[3], cars, list(b = c(5, 0.3, 1.8))))

#> case partially-linear
treated <- subset(Puromycin, state == "treated")
#> run
m <- nls(rate ~ cbind(1, conc/(K + conc)), treated, list(K = 0.5), algorithm = "plinear", trace = TRUE, control = list(tol = 0.01))
m
nls(rate ~ conc/(K + conc), treated, list(K = 0.1), algorithm = "plinear", weights = 1/rate)
nls(rate ~ cbind(conc, 1/(1 + K/conc)), treated, list(K = 0.1), algorithm = "plinear")
m <- nls(rate ~ cbind(base = 1, top = 1/(1 + (K/conc)^h)), treated, list(K = 0.2, h = 1.2), algorithm = "plinear")
summary(m)
fitted(m)
predict(m, data.frame(conc = c(0.5, 2)))

#> case partially-linear-matrix
d <- data.frame(x = 1:15/2 + runif(15)/3); d$y <- (3 + 9 * d$x) * exp(-0.5 * d$x) + rnorm(15, 0, 0.1)
#> run
m <- nls(y ~ cbind(1, x) * exp(-k * x), d, list(k = 0.6), algorithm = "plinear")
summary(m)
predict(m, data.frame(x = 1:2))
nls(y ~ cbind(x, x, x^k), d, list(k = 0.6), algorithm = "plinear")

#> case resampling-residuals
m <- nls(demand ~ A * (1 - exp(-k * Time)), BOD, list(A = 20, k = 0.5))
set.seed(1)
round(fitted(m) + sample(residuals(m), replace = TRUE), 3)
signif(residuals(m), 3)
summary(residuals(m))
round(cbind(fit = fitted(m), e = residuals(m)), 2)
