#> case balanced-design
m <- lm(breaks ~ wool * tension, data = warpbreaks)
Anova(m)
Anova(m, type = "III")
Anova(m, white.adjust = TRUE)
vif(m)
linearHypothesis(m, matchCoefs(m, ":"))
coeftest(m, vcovHC, type = "HC2")
coefci(m, c("tensionH", "woolB"), 0.9)
bptest(m)
ncvTest(m)
ncvTest(m, ~ tension)
outlierTest(m)
dwtest(m)
bgtest(m, 2)
waldtest(m, "wool:tension")
lrtest(m, 3)
boxcox(m, lambda = seq(-1, 1, 0.25), plotit = FALSE)
compareCoefs(lm(breaks ~ wool, data = warpbreaks), m)
set.seed(4)
durbinWatsonTest(m, max.lag = 2)
resettest(lm(len ~ supp + dose, data = ToothGrowth), 2)

#> case unbalanced-design
m <- lm(mpg ~ factor(cyl) * factor(am) + wt, data = mtcars)
Anova(m)
Anova(m, type = 3, vcov. = vcovHC)
Anova(lm(mpg ~ wt + hp, data = mtcars), error = m)
Anova(m)[["F value"]]
vif(m)
linearHypothesis(m, "factor(cyl)6:factor(am)1 = factor(cyl)8:factor(am)1")
ncvTest(m, ~ qsec + factor(vs))
resettest(m, type = "regressor")
dwtest(m, alternative = "two.sided")
waldtest(m, 4, "factor(am)", . ~ 1)
lrtest(m, . ~ wt, . ~ 1)

#> case empty-cell
m <- lm(mpg ~ factor(cyl) * factor(gear), data = mtcars)
Anova(m)
Anova(m, type = 3)
Anova(m, type = 3, singular.ok = TRUE)
vif(m)
coeftest(m)
linearHypothesis(m, "factor(gear)4")
linearHypothesis(m, "factor(gear)4", singular.ok = TRUE)
vcovHC(m, "HC1")[1:2, 1:2]
vcovHC(m)[1:2, 1:2]
hccm(m)
outlierTest(m)

#> case aliased-column
m <- lm(mpg ~ wt + I(2 * wt) + hp, data = mtcars)
Anova(m)
Anova(m, white.adjust = TRUE)
coeftest(m, vcovHC)
coefci(m)
bptest(m)
compareCoefs(lm(mpg ~ wt, data = mtcars), m, zvals = TRUE, pvals = TRUE)
waldtest(m)

#> case few-terms
Anova(lm(mpg ~ 1, data = mtcars))
Anova(lm(mpg ~ 0 + factor(cyl) * factor(am), data = mtcars))
Anova(lm(mpg ~ 0 + wt + hp, data = mtcars), type = 3)
Anova(aov(log(mpg) ~ factor(cyl), data = mtcars))
Anova(lm(mpg ~ wt + offset(hp / 20), data = mtcars))
vif(lm(mpg ~ 0 + wt + hp, data = mtcars))
vif(lm(mpg ~ wt, data = mtcars))
ncvTest(lm(mpg ~ 1, data = mtcars))
bptest(lm(mpg ~ 1, data = mtcars))
bptest(lm(mpg ~ 0 + factor(cyl), data = mtcars))
dwtest(lm(mpg ~ 1, data = mtcars))
dwtest(mpg ~ 0 + wt, data = mtcars, exact = FALSE)
resettest(mpg ~ 0 + wt + hp, data = mtcars)
vcovHC(lm(mpg ~ 1, data = mtcars))
waldtest(lm(mpg ~ 0 + wt + hp, data = mtcars))

#> case weights
m <- lm(mpg ~ wt + hp, data = mtcars, weights = carb)
Anova(m)
vif(m)
vif(m, "predictor")
ncvTest(m)
vcovHC(m, "HC4")
vcovHC(m, sandwich = FALSE)
vcovHC(m, omega = function(residuals, diaghat, df) residuals^2 / (1 - diaghat))
hccm(m, "hc1")
linearHypothesis(m, c("wt = -3", "hp"))
z <- lm(mpg ~ wt + hp, data = mtcars, weights = carb - 1)
Anova(z)
outlierTest(z)
coeftest(z)

#> case missing-values
m <- lm(Ozone ~ Solar.R + Wind + Temp, data = airquality, na.action = na.exclude)
outlierTest(m)
print(outlierTest(m, cutoff = 1), digits = 3)
ncvTest(m, ~ Month)
bptest(m, ~ Month + Day, data = airquality)
dwtest(m)
resettest(m)
vcovHC(m)
waldtest(m, "Solar.R")
lrtest(m, lm(Ozone ~ Wind, data = airquality))
lrtest(lm(Ozone ~ Wind, data = airquality), m)
ncvTest(lm(Temp ~ Wind, data = airquality), ~ Ozone)

#> case hypotheses-as-printed
m <- lm(mpg ~ wt + hp + I(qsec - 17) + I(drat^2), data = mtcars)
linearHypothesis(m, c("wt=2*hp+1", "-2 hp + 0.5*(Intercept) = -3.125"))
linearHypothesis(m, c("I(qsec - 17)=I(drat^2)", "1 = wt"), test = "Chisq")
linearHypothesis(m, c("wt", "hp"), rhs = c(-3, 0), white.adjust = "hc0")
linearHypothesis(m, rbind(c(1, 1e5, 1e-5, 0, 0), c(0, 1/3, -1, 0, 0)), c(1e6, 2), verbose = TRUE)
lht(m, "wt = 1", vcov = vcovHC, verbose = TRUE)
linearHypothesis(m, "weight = 0")
linearHypothesis(m, "wt = hp = 0")
linearHypothesis(m, c("wt", "wt"))
linearHypothesis(m, c(0, 1))

#> case coefficient-tables
m <- lm(dist ~ speed, data = cars)
coeftest(m, df = Inf)
coeftest(m, df = 10)[, 3:4]
round(coeftest(m), 3)
print(coeftest(m), digits = 3)
confint(coeftest(m, vcovHC))
coef(coeftest(m))
coefci(m, level = 0.999, vcov = vcovHC(m, "HC5"))
coeftest(bgtest(m, 2, type = "F"))
coef(bgtest(m))
compareCoefs(m)
compareCoefs(m, update(m, . ~ . + I(speed^2)), vcov. = vcovHC, digits = 4)
print(compareCoefs(m, update(m, . ~ 1), print = FALSE, zvals = TRUE))

#> case inflation-by-predictor
d <- transform(mtcars, g = factor(cyl))
#> run
vif(lm(mpg ~ wt * hp + qsec + g * hp, data = d), type = "predictor")
vif(lm(mpg ~ wt * hp, data = d), "predictor")
vif(lm(mpg ~ wt + hp, data = d), "predictor")
vif(lm(mpg ~ wt + qsec + I(qsec^2), data = d), "predictor")

#> case components
m <- lm(mpg ~ wt + hp, data = mtcars)
bptest(m)$p.value
bptest(m)$statistic
dwtest(m)$p.value
resettest(m)$parameter
ncvTest(m)$p
print(ncvTest(m), digits = 3)
outlierTest(m)$bonf.p
outlierTest(m, cutoff = Inf, n.max = 4, order = FALSE)
durbinWatsonTest(residuals(m), 2)
durbinWatsonTest(m, simulate = FALSE)
set.seed(7)
dwt(m, method = "normal", alternative = "negative")$p
runif(1)

#> case formula-forms
bptest(dist ~ speed, ~ speed + I(speed^2), studentize = FALSE, data = cars)
bptest(mpg ~ wt + hp + qsec + drat + disp + I(disp^2) + I(wt^2) + log(hp) + cyl + I(qsec^2), data = mtcars)
dwtest(mpg ~ wt, order.by = ~ qsec, data = mtcars, alternative = "less")
dwtest(mpg ~ wt, order.by = mtcars$disp, data = mtcars)
dwtest(Employed ~ ., data = longley)
dwtest(Sepal.Length ~ Petal.Length, data = iris)
resettest(mpg ~ wt + hp, power = 2, type = "princomp", data = mtcars)
resettest(mpg ~ wt + hp, vcov = vcovHC, data = mtcars)$p.value
bgtest(mpg ~ wt, order = 3, fill = NA, type = "F", data = mtcars)
waldtest(mpg ~ wt + hp, . ~ wt, data = mtcars, vcov = vcovHC)
lrtest(mpg ~ wt, data = mtcars)
b <- boxcox(Volume ~ log(Height) + log(Girth), data = trees, lambda = seq(-0.25, 0.25, length.out = 10))
b$y[c(1, 2, 50, 99)]
b <- boxcox(lm(dist ~ speed, data = cars))
max(b$y)
boxcox(am ~ wt, data = mtcars, plotit = FALSE)

#> case several-responses
m <- lm(cbind(mpg, qsec) ~ wt * factor(am) + factor(cyl), data = mtcars)
Anova(m)
Anova(m, type = 3, test.statistic = "Wilks")
linearHypothesis(m, c("factor(cyl)6", "factor(cyl)8"))
linearHypothesis(m, "wt", P = cbind(c(1, -1)), test = "Roy")
s <- lm(cbind(mpg, qsec) ~ wt, data = mtcars)
coeftest(s, vcovHC)
coefci(s)

#> case nonlinear-fits
m <- nls(mpg ~ a + b / wt, data = mtcars, start = list(a = 1, b = 10))
s <- nls(mpg ~ b / wt, data = mtcars, start = list(b = 10))
coeftest(m)
coefci(m)
linearHypothesis(m, "a = 4")
linearHypothesis(m, "b = 10 a", test = "F", error.df = 5)
waldtest(m, s)
lrtest(s, m)
compareCoefs(m, s)
Anova(m)
vif(m)
vcovHC(m)
bptest(m)
ncvTest(m)
outlierTest(m)
