#> case aliased
d <- data.frame(y = c(1.1, 3.2, 2.3, 5.7, 4.1, 8.3, 7.9, 9.2), x = 1:8, z = c(2, 1, 4, 3, 6, 7, 5, 1), g = c("a", "b"))
d$s <- d$x + d$z
two <- d[1:2, ]
odd <- data.frame(x = 1:2, z = 1, s = c(2, 9), g = "a")
#> run
m <- lm(y ~ x + z + s + g, d)
summary(m, correlation = TRUE)
vcov(m)
vcov(m, complete = FALSE)
coef(m, complete = FALSE)
confint(m)
confint(m, c("x", "nope"))
confint.default(m)
m$effects
m$assign
m$qr$pivot
m$qr$qraux[1]
names(m)
anova(m)
predict(m, two, type = "terms", se.fit = TRUE)
predict(m, two, type = "terms", interval = "conf", terms = "x")
predict(m, two, interval = "conf", se.fit = TRUE)
predict(m, two, interval = "pred", scale = 2, df = 3, se.fit = TRUE)
predict(m, se.fit = TRUE)
predict(m, interval = "pred")
predict(m, odd)
predict(m, odd, rankdeficient = "NA")
predict(m, odd, rankdeficient = "simple")
predict(m, odd, rankdeficient = "non-estim")
predict(m, odd, rankdeficient = "NAwarn", interval = "conf")
predict(m, odd, se.fit = TRUE)
residuals(m, "partial")
s <- summary(m)
names(s)
s$aliased
s$df
s$cov.unscaled
vcov(s)
m$na.action
m$weights
m$offset

#> case weighted
d <- data.frame(y = c(1.1, 3.2, 2.3, 5.7, 4.1, 8.3, 7.9, 9.2), x = 1:8, g = c("a", "b"), w = c(1, 2, 0, 1, 3, 1, 2, 1))
two <- d[1:2, ]
#> run
m <- lm(y ~ x + g, d, weights = w)
summary(m)
names(m)
residuals(m, "pearson")
weighted.residuals(m)
weighted.residuals(m, drop0 = FALSE)
weights(m)
m$effects
predict(m, se.fit = TRUE)
predict(m, interval = "pred")
predict(m, two, interval = "pred")
predict(m, two, interval = "pred", weights = ~w)
predict(m, two, interval = "pred", pred.var = 2)
predict(m, two, type = "terms")
logLik(m)
logLik(m, REML = TRUE)
-2 * logLik(m)
nobs(m)
BIC(m)
AIC(m, k = 3)
update(m, weights = NULL)
update(m, . ~ . - g, subset = x > 1)
summary(lm(y ~ x, d, weights = rep(2, 8)))
anova(lm(y ~ x, d, weights = w), m, test = "Cp")

#> case excluded
d <- data.frame(y = c(1.1, NA, 2.3, 5.7, 4.1, 8.3, 7.9, 9.2), x = 1:8, z = c(2, 1, 4, 3, 6, 7, 5, 1), w = c(1, 2, 4, 1, 3, 1, 2, 1))
gap <- data.frame(x = c(1, NA, 3), z = 1)
#> run
m <- lm(y ~ x + z, d, na.action = na.exclude)
predict(m, se.fit = TRUE)
predict(m, type = "terms", se.fit = TRUE)
predict(m, interval = "conf")
residuals(m, "partial")
m$na.action
m$residuals
names(summary(m))
predict(m, gap, interval = "conf", se.fit = TRUE)
predict(m, gap, na.action = na.omit)
predict(m, gap, na.action = na.exclude)
predict(m, gap, na.action = na.fail)
predict(m, gap, type = "terms")
k <- update(m, weights = w)
weights(k)
predict(k, se.fit = TRUE)
model.frame(k)

#> case offsets-and-components
d <- data.frame(y = c(1.1, 3.2, 2.3, 5.7, 4.1, 8.3, 7.9, 9.2), x = 1:8, z = c(2, 1, 4, 3, 6, 7, 5, 1), g = c("a", "b"))
one <- d[3, ]
two <- d[3:4, ]
none <- d[0, ]
#> run
m <- lm(y ~ x + offset(z), d)
m$offset
summary(m)
anova(m)
predict(m, two)
predict(m, two, type = "terms")
predict(m, one, se.fit = TRUE)
predict(m, none)
predict(m, none, interval = "c")
predict(lm(y ~ 1, d), two, se.fit = TRUE)
predict(lm(y ~ x - 1, d), two, se.fit = TRUE)
predict(lm(y ~ x - 1, d), se.fit = TRUE)
predict(lm(y ~ x + g - 1, d), two, type = "terms")
confint(m, level = 1)
confint(m, level = 0.12345678)
k <- lm(y ~ x, d, x = TRUE, y = TRUE, model = FALSE, qr = FALSE)
names(k)
k$y
k$x
lm(y ~ x, d, method = "model.frame")
model.matrix(~ g * x, d)
model.matrix(y ~ g, d, contrasts.arg = list(g = "contr.sum"))
model.matrix(m, data = two)
model.frame(y ~ log(x) + g, d, subset = z > 2)
update(y ~ x, . ~ . + z)
update(y ~ I(a | b) + x:z, ~ . - 1)
formula(lm(y ~ ., d))
update(lm(y ~ ., d), ~ . - z)
lm(y ~ x - g, d)$xlevels
lm(y ~ x - g, d)$contrasts
lm(y ~ x, d)$xlevels
lm(scale(y) ~ I(x > 5L), d)

#> case degenerate
d <- data.frame(y = c(1.1, 3.2, 2.3, 5.7, 4.1, 8.3, 7.9, 9.2), x = 1:8, z = c(2, 1, 4, 3, 6, 7, 5, 1))
two <- d[1:2, ]
#> run
m <- lm(y ~ 0, d)
m
summary(m)
anova(m)
coef(m)
vcov(m)
names(m)
logLik(m)
summary(lm(y ~ 1, d), correlation = TRUE)
anova(lm(y ~ 1, d))
summary(lm(y ~ 0 + I(0 * x), d))
summary(lm(I(0 * y) ~ x, d))
k <- lm(y ~ x, two)
summary(k)
anova(k)
confint(k)
vcov(k)
sigma(k)
logLik(k)
predict(k, d, interval = "confidence")
summary(lm(y ~ x + z + I(x^2), two))
lm(~x, d)

#> case comparing
d <- data.frame(y = c(1.1, 3.2, 2.3, 5.7, 4.1, 8.3, 7.9, 9.2), x = 1:8, z = c(2, 1, 4, 3, 6, 7, 5, 1), g = c("a", "b"))
#> run
a <- lm(y ~ 1, d)
b <- lm(y ~ x, d)
m <- lm(y ~ x + z + g, d)
anova(a, b, m, test = "Cp")
anova(a, m, b, test = "Chisq")
anova(a, m, b, test = NULL)
anova(a, m, b)
anova(a, m, scale = 2)
anova(b, lm(y ~ z, d))
anova(b, lm(y ~ z + g, d))
anova(a, b, a, b, a, b, a, b, a, m)
anova(b, lm(z ~ x, d))
anova(b, lm(y ~ x, d, subset = x > 1))
AIC(lm(y ~ x, d), lm(y ~ z, data = d, subset = x > 1))
BIC(a, b, m)
logLik(m) - logLik(b)

#> case long-formulas
d <- data.frame(matrix(round(rnorm(30 * 9), 2), 30))
names(d) <- c("yield_in_tonnes_per_hectare", paste0("a_rather_long_name_", 1:8))
#> run
m <- lm(yield_in_tonnes_per_hectare ~ ., d)
k <- update(m, . ~ . - a_rather_long_name_2)
k
anova(k, m)
formula(k)
anova(lm(yield_in_tonnes_per_hectare + a_rather_long_name_1 + a_rather_long_name_2 + a_rather_long_name_3 ~ a_rather_long_name_4, d))

#> case several-responses
d <- data.frame(y = round(rnorm(14), 2), v = round(rexp(14), 2), u = round(runif(14), 2), x = 1:14, g = gl(3, 1, 14), w = round(runif(14), 1) + 1)
Y <- cbind(d$y, d$v)
two <- d[1:2, ]
#> run
m <- lm(cbind(y, log(v), u) ~ x + g, d)
m
coef(summary(m))
names(summary(m))
confint(m)
sigma(m)
deviance(m)
logLik(m)
anova(m)
anova(m, test = "Wilks")
anova(m, test = "Hotelling-Lawley")
anova(m, test = "Roy")
anova(m, update(m, . ~ x))
anova(update(m, . ~ 1), update(m, . ~ x), m, test = "Wilks")
predict(m, two)
predict(m, two, se.fit = TRUE)
head(residuals(m), 2)
summary(lm(cbind(a = y, b = v) ~ x + offset(u), d, weights = w))
summary(lm(cbind(log(v), sqrt(v)) ~ x, d))
k <- lm(Y ~ x, d)
k
summary(k)
vcov(k)
sigma(k)

#> case errors-of-an-ill-conditioned-prediction
set.seed(4)
d <- data.frame(z = round(rnorm(40), 4), up = gl(2, 1, 40), y = round(rnorm(40), 3))
#> run
m <- lm(y ~ up * I(z + 1e5) * atan(z), data = d)
signif(predict(m, head(d), se.fit = TRUE)$se.fit, 6)

#> case shares-of-a-rank-deficient-fit
m <- lm(mpg ~ wt + I(2 * wt) + factor(cyl):factor(gear), data = mtcars)
round(predict(m, data.frame(wt = 3, cyl = 8, gear = 4), type = "terms"), 4)

#> case a-pattern-as-subset
lm(mpg ~ wt, data = mtcars, subset = c(TRUE, TRUE, FALSE))
