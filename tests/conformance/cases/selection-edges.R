#> case balanced-factorial
m <- lm(yield ~ block + N * P + K, data = npk)
drop1(m, test = "F")
drop1(m, c("K", "block"), test = "Chisq", k = 3)
add1(m, ~ . + N * P * K, test = "F")
add1(m, c("N:K", "P:K"), scale = 15, test = "Chisq")
extractAIC(m, scale = 15)
s <- step(m, ~ . + P:K + block:N)
s$anova

#> case unbalanced-factorial
m <- lm(Wt ~ Litter * Mother, data = genotype)
drop1(m, . ~ ., test = "F")
s <- stepAIC(m)
s$anova
s

#> case weights-and-offset
m <- lm(mpg ~ wt + qsec + drat + offset(hp / -50), data = mtcars, weights = 1 / disp, subset = carb < 8)
drop1(m, test = "F")
add1(m, ~ . + factor(cyl) + am, test = "F")
step(m, ~ . + factor(cyl) + am)

#> case missing-values-excluded
m <- lm(Ozone ~ Solar.R + Wind + Temp + Day, data = airquality, na.action = na.exclude)
drop1(m, test = "F")
s <- step(m, ~ . + Month)
head(residuals(s))
nobs(s)

#> case rows-change-on-the-way
m <- lm(Temp ~ Solar.R + Day + Ozone + Month, data = airquality)
s <- step(m, k = 10, trace = 0)
add1(lm(Temp ~ Wind, data = airquality), ~ . + Ozone + Month, test = "Chisq")

#> case aliased-columns
m <- lm(mpg ~ wt + hp + I(wt + hp) + factor(cyl) + I(cyl == 8), data = mtcars)
drop1(m, test = "F")
drop1(m, all.cols = FALSE)
add1(m, ~ . + cyl + qsec, test = "F")
extractAIC(m)
step(m)$anova

#> case known-variance
m <- lm(y ~ ., data = cement)
drop1(m, scale = 6)
step(m, scale = 6)$anova
stepAIC(m, scale = 6, trace = 0)$anova
step(lm(y ~ x1 + x2, data = cement), scale = 6)$anova

#> case limits-of-the-search
m <- lm(mpg ~ wt + drat + gear, data = mtcars)
step(m, list(lower = ~ gear), trace = 0)
step(m, list(lower = ~ drat, upper = ~ . + hp + qsec), direction = "back", trace = 0)
step(m, ~ . + hp + qsec, steps = 1)$anova
step(m, direction = "forward")
step(m, direction = "both")$anova
step(m, list(lower = ~ hp))
step(m, ~ hp)

#> case what-is-kept
m <- lm(mpg ~ wt + drat + gear + hp, data = mtcars)
step(m, trace = 0, keep = function(fit, aic) c(aic = aic, sigma = sigma(fit)))$keep

#> case no-intercept
m <- lm(mpg ~ 0 + wt + drat + gear + vs, data = mtcars)
drop1(m, test = "F")
step(m)
drop1(lm(mpg ~ 0 + wt, data = mtcars), test = "F")
drop1(lm(mpg ~ 0 + factor(cyl) + factor(am), data = mtcars), test = "F")

#> case empty-start
step(lm(mpg ~ 0, data = mtcars), ~ wt + qsec - 1)
step(lm(mpg ~ 1, data = mtcars))

#> case saturated
d <- data.frame(x = c(1, 2, 4), z = c(1, 0, 2), y = c(3, 1, 7))
#> run
step(lm(y ~ x + z, data = d))

#> case long-formula-in-the-trace
step(lm(log(y) ~ ., data = UScrime), steps = 2)

#> case refusals
m <- lm(mpg ~ wt, data = mtcars)
drop1(m, ~ hp)
add1(m)
drop1(m, test = "t")
drop1(lm(cbind(mpg, hp) ~ wt, data = mtcars))

#> case alias-balanced
m <- aov(yield ~ block + N * P * K, data = npk, contrasts = list(N = "contr.helmert", P = "contr.helmert", K = "contr.helmert"))
alias(m)
alias(yield ~ block + N * P * K, npk)
alias(lm(yield ~ N + P, data = npk), partial = TRUE)

#> case alias-unbalanced
m <- lm(mpg ~ wt + hp + I(wt * pi - hp / 7 + 2) + I(wt * 0.45359237) + I(hp * 1e5), data = mtcars, weights = carb - 1)
alias(m)
alias(m)$Complete
alias(m, complete = FALSE, partial = TRUE)
alias(m, partial = TRUE, partial.pattern = TRUE)
alias(lm(mpg ~ factor(cyl) * factor(gear), data = mtcars))
alias(lm(mpg ~ wt, data = mtcars))$Complete
alias(lm(mpg ~ 0 + wt + I(2 * wt), data = mtcars))
alias(lm(cbind(Ozone, Wind) ~ Temp + I((Temp - 32) / 1.8), data = airquality, na.action = na.exclude))
