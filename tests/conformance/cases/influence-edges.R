#> case balanced-with-a-covariate
d <- data.frame(g = gl(3, 4), x = round(rnorm(12), 2), y = round(rnorm(12), 3))
#> run
m <- aov(y ~ g + x, data = d)
hatvalues(m)
rstandard(m)
rstudent(m)
cooks.distance(m)
dffits(m)
covratio(m)
dfbeta(m)
dfbetas(m)
lm.influence(m)
influence.measures(m)

#> case real-outliers
m <- lm(time ~ dist + climb, data = hills)
table <- influence.measures(m)
table
s <- summary(table)
s
s <- summary(table, digits = 4)
head(table$is.inf)
head(table$infmat)
head(rstandard(m, type = "pred"))
head(influence(m, do.coef = FALSE)$sigma)

#> case excluded-rows
d <- airquality[1:14, ]
#> run
m <- lm(Ozone ~ Wind + Solar.R, data = d, na.action = na.exclude)
hatvalues(m)
rstandard(m)
rstudent(m)
cooks.distance(m)
dffits(m)
covratio(m)
dfbetas(m)
lm.influence(m)
influence.measures(m)

#> case weights-some-zero
d <- mtcars[1:14, ]
#> run
m <- lm(mpg ~ wt + hp + I(wt + hp) + offset(qsec), data = d, weights = carb - 1)
lm.influence(m)
rstudent(m)
dffits(m)
covratio(m)
dfbeta(m)
influence.measures(m)

#> case given-parts
d <- cars[1:8, ]
#> run
m <- lm(dist ~ speed, data = d)
parts <- lm.influence(m)
rstandard(m, parts, sd = 10)
rstudent(m, infl = parts, res = residuals(m) * 2)
cooks.distance(m, sd = 5, hat = 0.25)
dfbetas(m, parts)

#> case one-degree-of-freedom
d <- data.frame(x = c(1, 2, 5), y = c(2, 1, 7))
#> run
m <- lm(y ~ x, data = d)
hatvalues(m)
rstandard(m)
cooks.distance(m)
dfbeta(m)

#> case no-degree-of-freedom
d <- data.frame(x = c(1, 5), y = c(2, 7))
#> run
m <- lm(y ~ x, data = d)
hatvalues(m)
rstandard(m)
rstudent(m)
cooks.distance(m)
influence.measures(m)

#> case nothing-stands-out
d <- data.frame(y = c(1, 2, 3, 1, 2, 3, 1.5, 2.5))
#> run
s <- summary(influence.measures(lm(y ~ 1, data = d)))
hatvalues(lm(y ~ 0, data = d))
rstandard(lm(y ~ 0, data = d))

#> case several-responses
d <- mtcars[1:7, ]
#> run
m <- lm(cbind(mpg, hp) ~ wt, data = d)
hatvalues(m)
rstandard(m)
rstudent(m)
cooks.distance(m)
