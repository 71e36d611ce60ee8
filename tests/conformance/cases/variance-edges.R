#> case balanced-two-way
m <- aov(breaks ~ wool * tension, data = warpbreaks)
m
summary(m)
summary(m, intercept = TRUE)
print(summary(m), digits = 7)
print(summary(m), signif.stars = FALSE)
print(m, intercept = TRUE)
TukeyHSD(m)
print(TukeyHSD(m, "tension", ordered = TRUE, conf.level = 0.905), digits = 3)
TukeyHSD(m, 2)
summary(m)[[1]]["tension", "F value"]
summary(m)[[1]]$Df
names(m)

#> case unbalanced-two-way
m <- aov(Wt ~ Litter + Mother, data = genotype)
m
summary(m)
TukeyHSD(m)
model.tables(m)
model.tables(aov(Wt ~ Litter * Mother, data = genotype), "means")

#> case orthogonal-contrasts
aov(breaks ~ wool * tension, data = warpbreaks, contrasts = list(wool = "contr.helmert", tension = "contr.poly"))
aov(weight ~ 0 + group, data = PlantGrowth)

#> case confounded-with-blocks
m <- aov(yield ~ block + N * P * K, data = npk)
m
summary(m)
coef(m)
m$coefficients
confint(m)
diag(vcov(m))
summary.lm(m)
print(model.tables(m, "means", se = TRUE), digits = 6)
model.tables(m, se = TRUE, cterms = c("N", "N:K"))

#> case three-way-tables
m <- aov(yield ~ N * P * K, data = npk)
model.tables(m, "means", cterms = "N:P:K")
model.tables(m, "means")$tables$N
model.tables(m)$n
u <- update(m, subset = -1)
model.tables(u, "means", cterms = "N:P:K")
model.tables(u)$n$N

#> case empty-cell
m <- aov(mpg ~ factor(cyl) * factor(gear), data = mtcars)
m
summary(m)
TukeyHSD(m, "factor(cyl):factor(gear)", ordered = TRUE)
model.tables(m)

#> case covariate
m <- aov(mpg ~ wt + factor(cyl), data = mtcars)
TukeyHSD(m, "factor(cyl)")
TukeyHSD(aov(Postwt ~ Treat + Prewt, data = anorexia), "Treat")
b <- aov(len ~ dose * supp, data = ToothGrowth)
TukeyHSD(b)
TukeyHSD(b, "dose")
TukeyHSD(aov(Postwt ~ Prewt, data = anorexia))
TukeyHSD(lm(Postwt ~ Treat, data = anorexia))

#> case missing-values
m <- aov(Ozone ~ factor(Month), data = airquality, na.action = na.exclude)
m
summary(m)
TukeyHSD(m)
head(residuals(m))
aov(Ozone ~ 1, data = airquality)

#> case weights
m <- aov(mpg ~ factor(cyl) + wt, data = mtcars, weights = carb - 1, subset = hp > 60)
m
summary(m)
update(m, na.action = na.exclude, qr = TRUE)$call
TukeyHSD(aov(weight ~ group, data = PlantGrowth, weights = rep(4, 30)))

#> case nothing-to-test
aov(mpg ~ 1, data = mtcars)
summary(aov(mpg ~ 1, data = mtcars))
aov(mpg ~ 0, data = mtcars)
summary(aov(mpg ~ 0, data = mtcars))
aov(mpg ~ 1, data = mtcars, subset = 1)

#> case too-few-residuals
d <- data.frame(g = c("a", "a", "b", "c"), y = c(1.5, 2.25, 4, 7))
#> run
TukeyHSD(aov(y ~ g, data = d))
TukeyHSD(aov(y ~ g, data = d, subset = -1))

#> case several-responses
m <- aov(cbind(Sepal.Length, Petal.Width) ~ Species, data = iris)
m
summary(m)
summary(m)[[2]]
coef(m)
TukeyHSD(m)
u <- aov(cbind(Ozone, log(Wind)) ~ factor(Month) + Temp + I(2 * Temp), data = airquality)
u
summary(u)
coef(u)
aov(cbind(log(mpg), log(hp)) ~ wt, data = mtcars)
aov(cbind(mpg, hp) ~ 1, data = mtcars)

#> case from-a-fit
fit <- lm(weight ~ feed, data = chickwts, subset = weight > 130)
aov(fit)
summary.aov(fit)
TukeyHSD(aov(fit))

#> case split-into-contrasts
d <- transform(ToothGrowth, dose = ordered(dose))
grid <- data.frame(y = rnorm(36), P = ordered(gl(3, 3, 36)), N = ordered(gl(3, 1, 36)), g = gl(2, 18))
#> run
m <- aov(len ~ supp * dose, data = d)
summary(m, split = list(dose = list(L = 1, Q = 2)))
summary(m, split = list(dose = list(L = 1)), expand.split = FALSE)
f <- aov(y ~ N * P, data = grid)
summary(f, split = list(N = list(L = 1, Q = 2), P = list(L = 1, Q = 2)))
summary(f, split = list("N:P" = list(L.L = 1, rest = 2:4)))
summary(f, split = list(P = list(lin = 1, quad = 2)))
summary(aov(y ~ N * g * P, data = grid), split = list(N = list(L = 1, Q = 2), P = list(L = 1, Q = 2)))
summary(m, split = list(doze = list(L = 1)))

#> case many-groups
d <- data.frame(g = gl(16, 3), y = rnorm(48) + rep(1:16, each = 3) / 4)
#> run
TukeyHSD(aov(y ~ g, data = d))

#> case studentized-range
ptukey(0:10, 2, df = 5)
ptukey(c(1, 3.5, 6), 6, c(2, 30, 900), lower.tail = FALSE)
ptukey(4, 5, c(150, 6000, 30000, Inf), nranges = 2, log.p = TRUE)
qtukey(0.95, 2, df = 2:11)
qtukey(c(0.9, 0.95, 0.99), 10, 200)
qtukey(0.05, 2:6, 24, lower.tail = FALSE)
qtukey(c(0, 1, NA), 3, 10)
ptukey(c(-1, Inf, NA), 3, 10)
ptukey(3, 1, 10)
qtukey(0.95, 3, 1)
qtukey(2, 3, 10)
