#> case selection-3-0
set.seed(621429)
n <- 36
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 0.001, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[, ]
#> run
m <- lm(y ~ twin + a + pos * pos, data = d, na.action = na.exclude)
step(m, ~ . + x + top + z, scale = 1.5)$anova
extractAIC(m, k = 3)

#> case variance-3-1
set.seed(623640)
n <- 60
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 10000.0, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[, ]
#> run
m <- aov(y ~ pos, data = d)
m
summary(m)
drop1(m, test = "F")

#> case variance-3-2
set.seed(816811)
n <- 60
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 10000.0, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- aov(y ~ c * txt, data = d)
m
summary(m)
update(m, . ~ . + c)
TukeyHSD(m)

#> case influence-3-3
set.seed(298799)
n <- 24
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c("y")) d[[column]][sample(n, 2)] <- NA
d <- d[, ]
#> run
m <- lm(y ~ I(z * u) + pos + x, data = d)
lm.influence(m)
dffits(m)

#> case selection-3-4
set.seed(37762)
n <- 60
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c("y", "b")) d[[column]][sample(n, 2)] <- NA
d <- d[, ]
#> run
m <- lm(y ~ z + a * pos + a, data = d, na.action = na.exclude)
add1(m, ~ .^2 + grade + I(x^2) + log(pos), test = "Chisq")
extractAIC(m, k = 3)
step(m, ~ . + grade + I(x^2) + log(pos))

#> case influence-3-5
set.seed(575071)
n <- 24
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 0.001, 7)
for (column in c("y")) d[[column]][sample(n, 2)] <- NA
d <- d[, ]
#> run
m <- lm(y ~ I(z * u) + a + c, data = d)
covratio(m)
dffits(m)
s <- summary(influence.measures(m))

#> case variance-3-6
set.seed(313142)
n <- 60
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- aov(y ~ c * b, data = d)
m
summary(m)
drop1(m, test = "F")
TukeyHSD(m)
TukeyHSD(m, ordered = TRUE, conf.level = 0.9)

#> case selection-3-7
set.seed(711001)
n <- 60
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c("y")) d[[column]][sample(n, 2)] <- NA
d <- d[, ]
#> run
m <- lm(y ~ a * top + I(x^2) + log(pos), data = d)
add1(m, ~ . + a * I(x^2) + a, test = "F")
step(m, ~ .^2, trace = 0)$anova
drop1(m, ~ ., test = "Chisq")

#> case variance-3-8
set.seed(306124)
n <- 60
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 10000.0, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- aov(y ~ a * top, data = d)
m
summary(m)
step(m, trace = 0)
model.tables(m, "means")
TukeyHSD(m)

#> case selection-3-9
set.seed(781737)
n <- 60
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 0.001, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- lm(y ~ z, data = d)
step(m)
alias(m)
drop1(m, test = "F")

#> case selection-3-10
set.seed(527629)
n <- 60
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[, ]
#> run
m <- lm(y ~ z + b + twin, data = d)
stepAIC(m, ~ . + u * I(x^2) + pos, k = 4)$anova
step(m, ~ .^2, trace = 0)$anova
step(m, ~ . + u * I(x^2) + pos, scale = 1.5)$anova

#> case variance-3-11
set.seed(52357)
n <- 60
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- aov(y ~ c - 1, data = d)
m
summary(m)
coef(m)
TukeyHSD(m)
model.tables(m)

#> case selection-3-12
set.seed(895954)
n <- 36
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 10000.0, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- lm(y ~ a + z * pos + x + top, data = d, weights = count + 1)
add1(m, ~ . + flag + a + b, test = "F")
stepAIC(m, ~ . + flag + a + b, k = 4)$anova
step(m)

#> case influence-3-13
set.seed(440940)
n <- 24
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 10000.0, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[, ]
#> run
m <- lm(y ~ I(z * u) + pos + x, data = d)
rstandard(m, type = "predictive")
covratio(m)
influence.measures(m)

#> case selection-3-14
set.seed(851046)
n <- 36
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 10000.0, 7)
for (column in c("y", "b")) d[[column]][sample(n, 2)] <- NA
d <- d[, ]
#> run
m <- lm(y ~ x + x * z * poly(u, 2) + x, data = d)
step(m, ~ . + z + flag * z, scale = 1.5)$anova
step(m, ~ .^2, trace = 0)$anova
drop1(m, ~ ., test = "Chisq")

#> case selection-3-15
set.seed(253887)
n <- 36
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- lm(y ~ a + grade + b, data = d, weights = count + 1, na.action = na.exclude)
step(m)
alias(m)

#> case variance-3-16
set.seed(614956)
n <- 36
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- aov(y ~ twin + poly(u, 2) * I(x^2), data = d, offset = u)
m
summary(m)
summary(m, intercept = TRUE)

#> case selection-3-17
set.seed(597571)
n <- 60
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c("b")) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- lm(y ~ txt + a * z + log(pos) + I(x^2) + log(pos), data = d)
drop1(m, ~ ., test = "Chisq")
add1(m, ~ .^2 + u + I(x^2) + u, test = "Chisq")
drop1(m, test = "F")

#> case selection-3-18
set.seed(123697)
n <- 36
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 0.001, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- lm(y ~ a, data = d)
alias(m)
step(m)
add1(m, ~ .^2 + a + txt * twin, test = "Chisq")

#> case selection-3-19
set.seed(570799)
n <- 60
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c("z")) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- lm(y ~ poly(u, 2) + I(x^2) * a + txt + grade, data = d, subset = pos > 0.4)
drop1(m, test = "F")
step(m, ~ . + pos + u + c)
drop1(m, ~ ., test = "Chisq")

#> case influence-3-20
set.seed(676308)
n <- 24
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 10000.0, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- lm(y ~ I(z * u) + z, data = d)
rstudent(m)
hatvalues(m)
dfbetas(m)

#> case influence-3-21
set.seed(259204)
n <- 24
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 0.001, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[, ]
#> run
m <- lm(y ~ I(z * u) + I(x^2) + top, data = d, contrasts = list(b = "contr.helmert"), subset = pos > 0.4)
influence.measures(m)
rstudent(m)

#> case variance-3-22
set.seed(836968)
n <- 36
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- aov(y ~ factor(flag):b, data = d, contrasts = list(b = "contr.helmert"), na.action = na.exclude)
m
summary(m)
summary.lm(m)
TukeyHSD(m, ordered = TRUE, conf.level = 0.9)
model.tables(m)

#> case selection-3-23
set.seed(630575)
n <- 36
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c("y")) d[[column]][sample(n, 2)] <- NA
d <- d[, ]
#> run
m <- lm(y ~ grade + c + pos + c + z, data = d, weights = pos)
add1(m, ~ . + grade + txt + flag, test = "F")
step(m, ~ . + grade + txt + flag, scale = 1.5)$anova

#> case influence-3-24
set.seed(728403)
n <- 24
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c("y")) d[[column]][sample(n, 2)] <- NA
d <- d[, ]
#> run
m <- lm(y ~ I(z * u) + x + twin * log(pos), data = d)
dfbetas(m)
rstandard(m, type = "predictive")
rstandard(m)

#> case variance-3-25
set.seed(218511)
n <- 60
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 0.001, 7)
for (column in c("y")) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- aov(y ~ txt, data = d, weights = count + 1)
m
summary(m)
alias(m)

#> case variance-3-26
set.seed(234720)
n <- 36
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[, ]
#> run
m <- aov(y ~ grade, data = d)
m
summary(m)
coef(m)
TukeyHSD(m)

#> case selection-3-27
set.seed(464247)
n <- 60
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c("y", "z")) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- lm(y ~ log(pos), data = d)
drop1(m, test = "F")
add1(m, ~ .^2 + a + txt + log(pos), test = "Chisq")
step(m)

#> case selection-3-28
set.seed(172762)
n <- 60
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c("z", "b")) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- lm(y ~ flag + I(x^2) + a, data = d, contrasts = list(b = "contr.helmert"), weights = count + 1)
drop1(m)
drop1(m, test = "F")

#> case selection-3-29
set.seed(20001)
n <- 36
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- lm(y ~ b + z, data = d, weights = count + 1, contrasts = list(b = "contr.helmert"))
step(m, ~ . + x + poly(u, 2) + b)
add1(m, ~ .^2 + x + poly(u, 2) + b, test = "Chisq")

#> case influence-3-30
set.seed(562578)
n <- 24
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 10000.0, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- lm(y ~ I(z * u) + b, data = d, contrasts = list(b = "contr.helmert"))
rstandard(m, type = "predictive")
dfbeta(m)

#> case variance-3-31
set.seed(44809)
n <- 36
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c("z")) d[[column]][sample(n, 2)] <- NA
d <- d[, ]
#> run
m <- aov(y ~ top + txt + txt, data = d)
m
summary(m)
confint(m)
TukeyHSD(m, ordered = TRUE, conf.level = 0.9)
model.tables(m, "means")

#> case influence-3-32
set.seed(115481)
n <- 24
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 10000.0, 7)
for (column in c("y")) d[[column]][sample(n, 2)] <- NA
d <- d[, ]
#> run
m <- lm(y ~ I(z * u) + top, data = d)
dfbeta(m)
lm.influence(m)
influence.measures(m)

#> case influence-3-33
set.seed(826950)
n <- 24
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c("b")) d[[column]][sample(n, 2)] <- NA
d <- d[, ]
#> run
m <- lm(y ~ I(z * u) + twin + x * z, data = d)
influence.measures(m)
dfbetas(m)
dfbeta(m)

#> case selection-3-34
set.seed(122596)
n <- 36
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 10000.0, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[, ]
#> run
m <- lm(y ~ x + grade + log(pos) + z, data = d)
drop1(m, ~ ., test = "Chisq")
alias(m)
drop1(m, scale = 2, k = 3)

#> case selection-3-35
set.seed(917211)
n <- 60
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 10000.0, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- lm(y ~ poly(u, 2) * u * x + pos, data = d, na.action = na.exclude)
add1(m, ~ .^2 + txt * twin + twin, test = "Chisq")
drop1(m)
add1(m, ~ . + txt * twin + twin, test = "F")

#> case variance-3-36
set.seed(778136)
n <- 36
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 0.001, 7)
for (column in c("y")) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- aov(y ~ b, data = d, contrasts = list(b = "contr.helmert"))
m
summary(m)
alias(m)
TukeyHSD(m)
model.tables(m)

#> case influence-3-37
set.seed(985672)
n <- 24
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 10000.0, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- lm(y ~ I(z * u) + b + b, data = d)
rstudent(m)
hatvalues(m)

#> case selection-3-38
set.seed(807400)
n <- 60
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 0.001, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[, ]
#> run
m <- lm(y ~ x * a * z + flag, data = d)
drop1(m)
add1(m, ~ .^2 + log(pos) + txt + I(x^2), test = "Chisq")

#> case selection-3-39
set.seed(657964)
n <- 36
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- lm(y ~ x + u * txt * c * c, data = d, na.action = na.exclude)
stepAIC(m, ~ . + grade + u + u, k = 4)$anova
drop1(m, ~ ., test = "Chisq")
step(m, ~ . + grade + u + u, scale = 1.5)$anova

#> case selection-3-40
set.seed(427971)
n <- 60
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 10000.0, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[, ]
#> run
m <- lm(y ~ b * c * top * x * a, data = d, weights = pos)
stepAIC(m, ~ . + txt + I(x^2) + I(x^2), k = 4)$anova
drop1(m, test = "F")
add1(m, ~ . + txt + I(x^2) + I(x^2), test = "F")

#> case selection-3-41
set.seed(539799)
n <- 60
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 10000.0, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- lm(y ~ z + a + flag + poly(u, 2), data = d, subset = pos > 0.4)
alias(m)
drop1(m, test = "F")

#> case selection-3-42
set.seed(779111)
n <- 36
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- lm(y ~ u * log(pos) + u, data = d, na.action = na.exclude, weights = count + 1)
drop1(m)
drop1(m, ~ ., test = "Chisq")
step(m, list(upper = ~ . + u + a + x), direction = "forward", steps = 2)

#> case selection-3-43
set.seed(326097)
n <- 36
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c("z")) d[[column]][sample(n, 2)] <- NA
d <- d[, ]
#> run
m <- lm(y ~ u + x + pos + z, data = d)
drop1(m, ~ ., test = "Chisq")
step(m)
drop1(m, scale = 2, k = 3)

#> case selection-3-44
set.seed(371585)
n <- 60
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c("b")) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- lm(y ~ pos * flag + a + poly(u, 2) + poly(u, 2), data = d, na.action = na.exclude)
step(m, ~ .^2, trace = 0)$anova
step(m, ~ . + twin + pos + z, scale = 1.5)$anova
drop1(m, ~ ., test = "Chisq")

#> case selection-3-45
set.seed(601254)
n <- 36
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- lm(y ~ pos * top + twin * c + top, data = d, subset = pos > 0.4)
drop1(m, ~ ., test = "Chisq")
drop1(m, test = "F")
step(m, ~ .^2, trace = 0)$anova

#> case selection-3-46
set.seed(767783)
n <- 60
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- lm(y ~ x + b * flag, data = d)
add1(m, ~ . + log(pos) + a + twin, test = "F")
step(m, ~ . + log(pos) + a + twin)
drop1(m, scale = 2, k = 3)

#> case selection-3-47
set.seed(575358)
n <- 60
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * 1, 7)
for (column in c()) d[[column]][sample(n, 2)] <- NA
d <- d[-sample(n, 5), ]
#> run
m <- lm(y ~ grade, data = d, weights = count + 1)
drop1(m, ~ ., test = "Chisq")
add1(m, ~ . + c + b * top, test = "F")
drop1(m, scale = 2, k = 3)
