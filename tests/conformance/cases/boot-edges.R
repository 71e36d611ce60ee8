#> case printed-form-and-components
m <- lm(mpg ~ wt, mtcars)
set.seed(1)
b <- Boot(m, R = 99)
b
b$t0
head(b$t, 3)
b$R
vcov(b)
runif(1)

#> case summaries
set.seed(2)
b <- Boot(lm(mpg ~ wt + hp, mtcars), R = 200)
summary(b)
summary(b, "wt")
summary(b, high.moments = TRUE, extremes = TRUE)
summary(b)$bootSE

#> case kinds-of-interval
set.seed(3)
b <- Boot(lm(dist ~ speed, cars), R = 499)
confint(b)
confint(b, type = "norm")
confint(b, type = "basic", level = 0.9)
confint(b, "speed", type = "perc")
confint(b, level = c(0.9, 0.68))
confint(b, level = 0.975, type = "perc")
confint(b, level = 0.999, type = "perc")
round(confint(b), 2)
confint(b, "sped")
confint(b, level = 95)
confint(b, type = "stud")

#> case too-few-replicates-for-bca
m <- lm(mpg ~ wt, mtcars)
set.seed(1)
confint(Boot(m, R = 31))
set.seed(1)
confint(Boot(m, R = 32))
summary(Boot(m, R = 1))

#> case own-statistic
m <- lm(mpg ~ wt, mtcars)
set.seed(4)
b <- Boot(m, f = sigma, R = 99)
b$t0
summary(b)
confint(b, level = 0.8)
b <- Boot(m, f = function(x) c(coef(x), sigma(x)), labels = c("a", "b", "s"), R = 60, method = "residual")
b
summary(b)
b <- Boot(m, f = function(x) summary(x)$r.squared, labels = "R2", R = 50)
summary(b)
b <- Boot(m, f = function(x) predict(x, data.frame(wt = c(2, 4))), R = 50)
summary(b)
b <- Boot(m, f = function(x) summary(x)$coefficients, R = 5)
b

#> case labels
m <- lm(mpg ~ wt, mtcars)
set.seed(5)
b <- Boot(m, labels = c("level", "slope"), R = 40)
b$t0
summary(b)
head(Boot(m, labels = "one", R = 5)$t, 2)

#> case statistic-that-draws
m <- lm(mpg ~ wt, mtcars)
set.seed(6)
Boot(m, f = function(x) sigma(x) * runif(1), R = 4)
Boot(m, f = function(x) sigma(x) * runif(1), labels = "s", R = 4)

#> case weights-and-offset
m <- lm(log(mpg) ~ wt + offset(qsec / 10), mtcars, weights = disp)
set.seed(7)
summary(Boot(m, R = 100))
summary(Boot(m, R = 100, method = "residual"))
summary(Boot(m, f = sigma, R = 30))
summary(Boot(m, f = sigma, R = 30, method = "residual"))

#> case bases-come-from-all-the-rows
m <- lm(mpg ~ poly(wt, 2) + scale(hp) + ns(qsec, 2) - 1, mtcars)
set.seed(8)
summary(Boot(m, R = 60))
summary(Boot(m, R = 60, method = "residual"))
summary(Boot(m, f = function(x) 2 * coef(x), R = 20))

#> case lost-levels
m <- lm(mpg ~ wt + factor(carb), mtcars)
set.seed(1)
b <- Boot(m, R = 200)
b
head(b$t, 4)
summary(b)
confint(b, "wt", level = 0.5)
vcov(b)
summary(Boot(m, f = sigma, R = 40))
Boot(m, R = 20, method = "residual")

#> case lost-one-of-two-levels
set.seed(1)
summary(Boot(lm(mpg ~ wt + I(carb == 8), mtcars), R = 50))
Boot(lm(mpg ~ wt + factor(carb == 8), mtcars), R = 50)

#> case empty-cells
set.seed(9)
summary(Boot(lm(mpg ~ factor(cyl) * factor(am), mtcars), R = 150))

#> case aliased-column
set.seed(1)
b <- Boot(lm(mpg ~ wt + I(2 * wt) + hp, mtcars), R = 199)
b
summary(b)
confint(b, level = 0.8)
vcov(b)

#> case ill-conditioned
set.seed(10)
summary(Boot(lm(Employed ~ ., longley), R = 300))

#> case missing-values
Boot(lm(Ozone ~ Wind, airquality), R = 10)
Boot(nls(Ozone ~ a * exp(b * Wind), airquality, start = list(a = 100, b = -0.1)), R = 10)
set.seed(11)
summary(Boot(lm(Temp ~ Wind, airquality), R = 30))

#> case strata
set.seed(12)
b <- Boot(lm(mpg ~ wt, mtcars), R = 299, strata = mtcars$cyl)
b
confint(b, level = 0.9)

#> case analysis-of-variance
set.seed(13)
summary(Boot(aov(weight ~ group, PlantGrowth), R = 50))

#> case nonlinear-cases
m <- nls(mpg ~ a * exp(b * wt), mtcars, start = list(a = 40, b = -0.2))
set.seed(14)
b <- Boot(m, R = 199)
b
summary(b)
confint(b, level = 0.9)
summary(Boot(m, f = deviance, R = 20))

#> case nonlinear-residuals
m <- nls(rate ~ Vm * conc / (K + conc), Puromycin, start = list(Vm = 200, K = 0.05), weights = 1 / rate)
set.seed(15)
summary(Boot(m, R = 99, method = "residual"))
print(summary(Boot(m, R = 99)), digits = 3)
summary(Boot(m, f = sigma, R = 20, method = "residual"))

#> case nonlinear-failures
m <- nls(demand ~ a * (1 - exp(-b * Time)), BOD, start = list(a = 18, b = 0.6))
set.seed(1)
b <- Boot(m, R = 99)
summary(b)

#> case nonlinear-algorithms
set.seed(16)
summary(Boot(nls(rate ~ SSmicmen(conc, Vm, K), Puromycin), R = 40))
summary(Boot(nls(rate ~ conc / (K + conc), Puromycin, start = list(K = 0.05), algorithm = "plinear"), R = 40))
m <- nls(rate ~ Vm * conc / (K + conc), Puromycin, start = list(Vm = 200, K = 0.07), algorithm = "port", lower = c(0, 0.055))
summary(Boot(m, R = 40))
