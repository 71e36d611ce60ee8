# Random models on balanced and unbalanced data, each with some of the tests of car, MASS, lmtest and sandwich.

#> case balanced-1
set.seed(5000); n <- 120
d <- data.frame(x1 = round(rnorm(n, 5, 2), 2), x2 = round(runif(n, 1, 90), 1), z = round(rexp(n) + 0.1, 3), w = sample(5, n, TRUE))
d$f <- gl(3, 1, n, labels = c("a", "b", "c")); d$g <- gl(2, 3, n, labels = c("u", "v"))
d$y <- signif(1 * (40 + d$x1 + 0 * d$x2 + as.numeric(d$f) + c(filter(rnorm(n, sd = 2), -0.5, "recursive"))), 5)
#> run
m <- lm(y ~ f * g + x2, data = d)
outlierTest(m, cutoff = 1, n.max = 4)
resettest(m, power = 2, type = "regressor")
vif(m, type = "predictor")
lrtest(m)
waldtest(m)
vif(m)
waldtest(m, vcov = vcovHC, test = "Chisq")

#> case unbalanced-2
set.seed(5001); n <- 240
d <- data.frame(x1 = round(rnorm(n, 5, 2), 2), x2 = round(runif(n, 1, 90), 1), z = round(rexp(n) + 0.1, 3), w = sample(5, n, TRUE))
d$f <- factor(sample(rep_len(c("a", "b", "b", "c", "c"), n))); d$g <- factor(sample(rep_len(c("u", "v", "v"), n)))
d$y <- signif(1 * (40 + d$x1 + 0 * d$x2 + as.numeric(d$f) + c(filter(rnorm(n, sd = 2), -0.5, "recursive"))), 5)
#> run
m <- lm(y ~ f * g, data = d)
dwtest(m, alternative = "less", exact = NULL)
outlierTest(m, cutoff = 4, n.max = 4)
Anova(m, type = 3)
linearHypothesis(m, "-2*(Intercept)", white.adjust = TRUE)
Anova(m)
lrtest(lm(y ~ 1, data = d), m)
vcovHC(m, "HC4m")

#> case unbalanced-3
set.seed(5002); n <- 18
d <- data.frame(x1 = round(rnorm(n, 5, 2), 2), x2 = round(runif(n, 1, 90), 1), z = round(rexp(n) + 0.1, 3), w = sample(5, n, TRUE))
d$f <- factor(sample(rep_len(c("a", "b", "b", "c", "c"), n))); d$g <- factor(sample(rep_len(c("u", "v", "v"), n)))
d$y <- signif(100 * (40 + d$x1 + 0.05 * d$x2 + as.numeric(d$f) + c(filter(rnorm(n, sd = d$x1 / 3 + 1), 0.3, "recursive"))), 5)
d$x3 <- 2 * d$x1 - 1
#> run
m <- lm(y ~ x1 + x3 + x2, data = d)
Anova(m, type = 2, white.adjust = "hc4")
coeftest(m)
vif(m)
outlierTest(m, cutoff = Inf, n.max = 4)
linearHypothesis(m, "-12 * x1 = -2.5", white.adjust = TRUE, singular.ok = TRUE)
vcovHC(m, "HC2")
bptest(m)

#> case balanced-4
set.seed(5003); n <- 30
d <- data.frame(x1 = round(rnorm(n, 5, 2), 2), x2 = round(runif(n, 1, 90), 1), z = round(rexp(n) + 0.1, 3), w = sample(5, n, TRUE))
d$f <- gl(3, 1, n, labels = c("a", "b", "c")); d$g <- gl(2, 3, n, labels = c("u", "v"))
d$y <- signif(0.01 * (40 + d$x1 + 0 * d$x2 + as.numeric(d$f) + c(filter(rnorm(n, sd = 2), 0.9, "recursive"))), 5)
#> run
m <- lm(y ~ f/x1 + x2, data = d, weights = w)
outlierTest(m)
Anova(m, type = 3)
Anova(m, type = 3, white.adjust = "hc3")
vcovHC(m, "HC4")
compareCoefs(m, lm(y ~ x1, data = d, weights = w), se = FALSE)
outlierTest(m, cutoff = 1, n.max = 4)
coefci(m, level = 0.95)

#> case unbalanced-5
set.seed(5004); n <- 30
d <- data.frame(x1 = round(rnorm(n, 5, 2), 2), x2 = round(runif(n, 1, 90), 1), z = round(rexp(n) + 0.1, 3), w = sample(5, n, TRUE))
d$f <- factor(sample(rep_len(c("a", "b", "b", "c", "c"), n))); d$g <- factor(sample(rep_len(c("u", "v", "v"), n)))
d$y <- signif(10000 * (40 + d$x1 + 0.05 * d$x2 + as.numeric(d$f) + c(filter(rnorm(n, sd = 1), 0, "recursive"))), 5)
d$y[c(2, 11)] <- NA
#> run
m <- lm(y ~ x1 + x2 + log(z), data = d, na.action = na.omit)
coeftest(m)
resettest(m)
bgtest(m, order = 1, type = "F", fill = 0)
lrtest(lm(y ~ 1, data = d, na.action = na.omit), m)
dwtest(m)
bptest(m)
Anova(m, type = 3)

#> case balanced-6
set.seed(5005); n <- 48
d <- data.frame(x1 = round(rnorm(n, 5, 2), 2), x2 = round(runif(n, 1, 90), 1), z = round(rexp(n) + 0.1, 3), w = sample(5, n, TRUE))
d$f <- gl(3, 1, n, labels = c("a", "b", "c")); d$g <- gl(2, 3, n, labels = c("u", "v"))
d$y <- signif(0.01 * (40 + d$x1 + 0.05 * d$x2 + as.numeric(d$f) + c(filter(rnorm(n, sd = 2), -0.5, "recursive"))), 5)
#> run
m <- lm(y ~ f * g, data = d)
waldtest(m)
Anova(m, type = 3, white.adjust = "hc2")
outlierTest(m)
bptest(y ~ f * g, data = d)
outlierTest(m, cutoff = Inf, n.max = 4)
vif(m)
lrtest(lm(y ~ 1, data = d), m)

#> case balanced-7
set.seed(5006); n <- 84
d <- data.frame(x1 = round(rnorm(n, 5, 2), 2), x2 = round(runif(n, 1, 90), 1), z = round(rexp(n) + 0.1, 3), w = sample(5, n, TRUE))
d$f <- gl(3, 1, n, labels = c("a", "b", "c")); d$g <- gl(2, 3, n, labels = c("u", "v"))
d$y <- signif(1 * (40 + d$x1 + 0.05 * d$x2 + as.numeric(d$f) + c(filter(rnorm(n, sd = 1), -0.5, "recursive"))), 5)
#> run
options(contrasts = c("contr.sum", "contr.poly"))
m <- lm(y ~ x1 + I(x1^2) + f, data = d)
Anova(m, type = 3)
coeftest(m, vcov = vcovHC(m, type = "HC0"))
ncvTest(m)
lrtest(lm(y ~ 1, data = d), m)
vcovHC(m, "HC4m")
set.seed(6)
durbinWatsonTest(m, reps = 200)
bptest(m, ~ x2 + g, studentize = TRUE, data = d)

#> case unbalanced-8
set.seed(5007); n <- 24
d <- data.frame(x1 = round(rnorm(n, 5, 2), 2), x2 = round(runif(n, 1, 90), 1), z = round(rexp(n) + 0.1, 3), w = sample(5, n, TRUE))
d$f <- factor(sample(rep_len(c("a", "b", "b", "c", "c"), n))); d$g <- factor(sample(rep_len(c("u", "v", "v"), n)))
d$y <- signif(1 * (40 + d$x1 + 0.05 * d$x2 + as.numeric(d$f) + c(filter(rnorm(n, sd = 1), -0.5, "recursive"))), 5)
d$y[c(2, 11)] <- NA
#> run
m <- lm(y ~ x1 * f, data = d, na.action = na.omit)
resettest(m, power = 2, type = "princomp")
set.seed(7)
durbinWatsonTest(m, 3, reps = 200)
Anova(m)
vcovHC(m, "HC5")
coefci(m, level = 0.975)
waldtest(m)
bptest(m)

#> case unbalanced-9
set.seed(5008); n <- 120
d <- data.frame(x1 = round(rnorm(n, 5, 2), 2), x2 = round(runif(n, 1, 90), 1), z = round(rexp(n) + 0.1, 3), w = sample(5, n, TRUE))
d$f <- factor(sample(rep_len(c("a", "b", "b", "c", "c"), n))); d$g <- factor(sample(rep_len(c("u", "v", "v"), n)))
d$y <- signif(1 * (40 + d$x1 + 0.05 * d$x2 + as.numeric(d$f) + c(filter(rnorm(n, sd = 2), -0.5, "recursive"))), 5)
#> run
m <- lm(y ~ x1 * x2 + g, data = d)
ncvTest(m, ~ x2 + f)
waldtest(m, vcov = vcovHC, test = "Chisq")
resettest(m, power = 2:3, type = "regressor")
linearHypothesis(m, "-0.5 (Intercept) - 0.5 x1",test = "Chisq" )
compareCoefs(m, lm(y ~ x2 + g, data = d), pvals = TRUE)
vif(m, type = "predictor")
Anova(m, type = 3)

#> case unbalanced-10
set.seed(5009); n <- 36
d <- data.frame(x1 = round(rnorm(n, 5, 2), 2), x2 = round(runif(n, 1, 90), 1), z = round(rexp(n) + 0.1, 3), w = sample(5, n, TRUE))
d$f <- factor(sample(rep_len(c("a", "b", "b", "c", "c"), n))); d$g <- factor(sample(rep_len(c("u", "v", "v"), n)))
d$y <- signif(1 * (40 + d$x1 + 0.05 * d$x2 + as.numeric(d$f) + c(filter(rnorm(n, sd = 2), -0.5, "recursive"))), 5)
#> run
options(contrasts = c("contr.sum", "contr.poly"))
m <- lm(y ~ f + g + x1, data = d)
resettest(m, power = 2:3, type = "regressor")
set.seed(9)
durbinWatsonTest(m, alternative = "positive" , reps = 200)
waldtest(m, vcov = vcovHC, test = "Chisq")
vif(m)
Anova(m)
coeftest(m, vcov = vcovHC(m, type = "HC2"))
bgtest(m, order = 1, type = "Chisq", fill = NA)

#> case unbalanced-11
set.seed(5010); n <- 120
d <- data.frame(x1 = round(rnorm(n, 5, 2), 2), x2 = round(runif(n, 1, 90), 1), z = round(rexp(n) + 0.1, 3), w = sample(5, n, TRUE))
d$f <- factor(sample(rep_len(c("a", "b", "b", "c", "c"), n))); d$g <- factor(sample(rep_len(c("u", "v", "v"), n)))
d$y <- signif(0.01 * (40 + d$x1 + 0.05 * d$x2 + as.numeric(d$f) + c(filter(rnorm(n, sd = 2), -0.5, "recursive"))), 5)
d$y[c(2, 11)] <- NA
#> run
m <- lm(y ~ f + g + x1, data = d, na.action = na.exclude)
dwtest(m)
Anova(m)
waldtest(m)
bgtest(m, order = 3, type = "F", fill = 0)
coeftest(m, vcov = vcovHC(m, type = "HC3"))
coeftest(m)
vcovHC(m, "HC1")

#> case balanced-12
set.seed(5011); n <- 84
d <- data.frame(x1 = round(rnorm(n, 5, 2), 2), x2 = round(runif(n, 1, 90), 1), z = round(rexp(n) + 0.1, 3), w = sample(5, n, TRUE))
d$f <- gl(3, 1, n, labels = c("a", "b", "c")); d$g <- gl(2, 3, n, labels = c("u", "v"))
d$y <- signif(1 * (40 + d$x1 + 0 * d$x2 + as.numeric(d$f) + c(filter(rnorm(n, sd = d$x1 / 3 + 1), 0, "recursive"))), 5)
#> run
m <- lm(y ~ x1 + x2 + log(z), data = d)
ncvTest(m, ~ x1)
lrtest(lm(y ~ 1, data = d), m)
boxcox(m, lambda = seq(-1, 2, 0.5), plotit = FALSE)
resettest(m)
Anova(m, type = 3)
outlierTest(m)

#> case balanced-13
set.seed(5012); n <- 48
d <- data.frame(x1 = round(rnorm(n, 5, 2), 2), x2 = round(runif(n, 1, 90), 1), z = round(rexp(n) + 0.1, 3), w = sample(5, n, TRUE))
d$f <- gl(3, 1, n, labels = c("a", "b", "c")); d$g <- gl(2, 3, n, labels = c("u", "v"))
d$y <- signif(0.01 * (40 + d$x1 + 0.05 * d$x2 + as.numeric(d$f) + c(filter(rnorm(n, sd = d$x1 / 3 + 1), -0.5, "recursive"))), 5)
#> run
options(contrasts = c("contr.sum", "contr.poly"))
m <- lm(y ~ poly(x1, 2) + x2, data = d)
bptest(m, ~ x2 + g, studentize = TRUE, data = d)
ncvTest(m)
compareCoefs(m, lm(y ~ x1, data = d), zvals = TRUE, pvals = TRUE, digits = 4)
vcovHC(m, "HC5")
bptest(y ~ poly(x1, 2) + x2, data = d)
ncvTest(m, ~ x2 + f)
waldtest(m)

#> case unbalanced-14
set.seed(5013); n <- 24
d <- data.frame(x1 = round(rnorm(n, 5, 2), 2), x2 = round(runif(n, 1, 90), 1), z = round(rexp(n) + 0.1, 3), w = sample(5, n, TRUE))
d$f <- factor(sample(rep_len(c("a", "b", "b", "c", "c"), n))); d$g <- factor(sample(rep_len(c("u", "v", "v"), n)))
d$y <- signif(1 * (40 + d$x1 + 0.05 * d$x2 + as.numeric(d$f) + c(filter(rnorm(n, sd = 1), 0.9, "recursive"))), 5)
d$y[c(2, 11)] <- NA
#> run
m <- lm(y ~ x1 + x2 + log(z), data = d, na.action = na.exclude)
bgtest(m, order = 3, type = "F", fill = NA)
outlierTest(m, cutoff = 1, n.max = 4)
vcovHC(m, "HC4m")
coeftest(m)
coefci(m, level = 0.9)
Anova(m, type = 3)
boxcox(m, lambda = seq(-1, 2, 0.5), plotit = FALSE)

#> case balanced-15
set.seed(5014); n <- 30
d <- data.frame(x1 = round(rnorm(n, 5, 2), 2), x2 = round(runif(n, 1, 90), 1), z = round(rexp(n) + 0.1, 3), w = sample(5, n, TRUE))
d$f <- gl(3, 1, n, labels = c("a", "b", "c")); d$g <- gl(2, 3, n, labels = c("u", "v"))
d$y <- signif(1 * (40 + d$x1 + 0.05 * d$x2 + as.numeric(d$f) + c(filter(rnorm(n, sd = d$x1 / 3 + 1), 0.6, "recursive"))), 5)
#> run
m <- lm(y ~ f * g + x2, data = d, weights = w)
waldtest(m, vcov = vcovHC, test = "Chisq")
linearHypothesis(m, "-x2 + (Intercept) = 1")
coefci(m, level = 0.9)
outlierTest(m)
coeftest(m, vcov = vcovHC(m, type = "HC5"))
coeftest(m)
ncvTest(m)

#> case balanced-16
set.seed(5015); n <- 240
d <- data.frame(x1 = round(rnorm(n, 5, 2), 2), x2 = round(runif(n, 1, 90), 1), z = round(rexp(n) + 0.1, 3), w = sample(5, n, TRUE))
d$f <- gl(3, 1, n, labels = c("a", "b", "c")); d$g <- gl(2, 3, n, labels = c("u", "v"))
d$y <- signif(100 * (40 + d$x1 + 0.05 * d$x2 + as.numeric(d$f) + c(filter(rnorm(n, sd = 2), 0, "recursive"))), 5)
#> run
m <- lm(y ~ x1 * f, data = d)
ncvTest(m)
lrtest(lm(y ~ 1, data = d), m)
lrtest(m)
coeftest(m)
bgtest(m, order = 3, type = "Chisq", fill = NA)
dwtest(m, alternative = "two.sided", exact = NULL)
vif(m, type = "predictor")

#> case unbalanced-17
set.seed(5016); n <- 30
d <- data.frame(x1 = round(rnorm(n, 5, 2), 2), x2 = round(runif(n, 1, 90), 1), z = round(rexp(n) + 0.1, 3), w = sample(5, n, TRUE))
d$f <- factor(sample(rep_len(c("a", "b", "b", "c", "c"), n))); d$g <- factor(sample(rep_len(c("u", "v", "v"), n)))
d$y <- signif(1 * (40 + d$x1 + 0 * d$x2 + as.numeric(d$f) + c(filter(rnorm(n, sd = 1), -0.5, "recursive"))), 5)
#> run
options(contrasts = c("contr.sum", "contr.poly"))
m <- lm(y ~ f/x1 + x2, data = d)
ncvTest(m)
lrtest(m)
boxcox(m, lambda = seq(-1, 2, 0.5), plotit = FALSE)
Anova(m, type = 3)
dwtest(m, order.by = ~ z, data = d)
vif(m)
outlierTest(m, cutoff = Inf, n.max = 4)

#> case unbalanced-18
set.seed(5017); n <- 96
d <- data.frame(x1 = round(rnorm(n, 5, 2), 2), x2 = round(runif(n, 1, 90), 1), z = round(rexp(n) + 0.1, 3), w = sample(5, n, TRUE))
d$f <- factor(sample(rep_len(c("a", "b", "b", "c", "c"), n))); d$g <- factor(sample(rep_len(c("u", "v", "v"), n)))
d$y <- signif(1 * (40 + d$x1 + 0 * d$x2 + as.numeric(d$f) + c(filter(rnorm(n, sd = 1), 0.9, "recursive"))), 5)
#> run
m <- lm(y ~ x1 * f, data = d)
waldtest(m)
outlierTest(m)
resettest(m, power = 2:3, type = "princomp")
waldtest(m, vcov = vcovHC, test = "Chisq")
coeftest(m)
ncvTest(m, ~ x2 + f)
compareCoefs(m, lm(y ~ x1, data = d), zvals = TRUE, pvals = TRUE, digits = 4)

#> case unbalanced-19
set.seed(5018); n <- 24
d <- data.frame(x1 = round(rnorm(n, 5, 2), 2), x2 = round(runif(n, 1, 90), 1), z = round(rexp(n) + 0.1, 3), w = sample(5, n, TRUE))
d$f <- factor(sample(rep_len(c("a", "b", "b", "c", "c"), n))); d$g <- factor(sample(rep_len(c("u", "v", "v"), n)))
d$y <- signif(10000 * (40 + d$x1 + 0 * d$x2 + as.numeric(d$f) + c(filter(rnorm(n, sd = 2), -0.5, "recursive"))), 5)
d$x3 <- 2 * d$x1 - 1
#> run
m <- lm(y ~ x1 * f + x3, data = d)
Anova(m, type = 3, singular.ok = TRUE)
Anova(m, type = 2, white.adjust = "hc3")
linearHypothesis(m, "-2*(Intercept) - 12 * x1",test = "Chisq" , singular.ok = TRUE)
set.seed(18)
durbinWatsonTest(m, reps = 200)
ncvTest(m, ~ x1)
boxcox(m, lambda = seq(-1, 2, 0.5), plotit = FALSE)
vif(m)

#> case balanced-20
set.seed(5019); n <- 96
d <- data.frame(x1 = round(rnorm(n, 5, 2), 2), x2 = round(runif(n, 1, 90), 1), z = round(rexp(n) + 0.1, 3), w = sample(5, n, TRUE))
d$f <- gl(3, 1, n, labels = c("a", "b", "c")); d$g <- gl(2, 3, n, labels = c("u", "v"))
d$y <- signif(1 * (40 + d$x1 + 0 * d$x2 + as.numeric(d$f) + c(filter(rnorm(n, sd = 1), 0.3, "recursive"))), 5)
d$x3 <- 2 * d$x1 - 1
#> run
m <- lm(y ~ x3 + f * g + x1, data = d)
coeftest(m, vcov = vcovHC(m, type = "HC5"))
ncvTest(m)
Anova(m)
outlierTest(m, cutoff = 1, n.max = 4)
vcovHC(m, "HC3")
bptest(m)
coeftest(m)

#> case balanced-21
set.seed(5020); n <- 24
d <- data.frame(x1 = round(rnorm(n, 5, 2), 2), x2 = round(runif(n, 1, 90), 1), z = round(rexp(n) + 0.1, 3), w = sample(5, n, TRUE))
d$f <- gl(3, 1, n, labels = c("a", "b", "c")); d$g <- gl(2, 3, n, labels = c("u", "v"))
d$y <- signif(10000 * (40 + d$x1 + 0 * d$x2 + as.numeric(d$f) + c(filter(rnorm(n, sd = 2), 0, "recursive"))), 5)
d$y[c(2, 11)] <- NA
#> run
m <- lm(y ~ f * g + x2, data = d, na.action = na.omit)
set.seed(20)
durbinWatsonTest(m, method = "normal", alternative = "negative" , reps = 200)
lrtest(lm(y ~ 1, data = d, na.action = na.omit), m)
vcovHC(m, "HC5")
ncvTest(m)
vif(m)
dwtest(m, alternative = "two.sided", exact = FALSE)
linearHypothesis(m, "-x2 = 0")

#> case balanced-22
set.seed(5021); n <- 36
d <- data.frame(x1 = round(rnorm(n, 5, 2), 2), x2 = round(runif(n, 1, 90), 1), z = round(rexp(n) + 0.1, 3), w = sample(5, n, TRUE))
d$f <- gl(3, 1, n, labels = c("a", "b", "c")); d$g <- gl(2, 3, n, labels = c("u", "v"))
d$y <- signif(10000 * (40 + d$x1 + 0 * d$x2 + as.numeric(d$f) + c(filter(rnorm(n, sd = 2), 0.3, "recursive"))), 5)
#> run
m <- lm(y ~ x1 * f, data = d)
bptest(y ~ x1 * f, data = d)
vcovHC(m, "HC3")
Anova(m)
waldtest(m)
set.seed(21)
durbinWatsonTest(m, method = "normal", alternative = "negative" , reps = 200)
resettest(m)
bptest(m, ~ x2 + g, studentize = FALSE, data = d)

#> case unbalanced-23
set.seed(5022); n <- 48
d <- data.frame(x1 = round(rnorm(n, 5, 2), 2), x2 = round(runif(n, 1, 90), 1), z = round(rexp(n) + 0.1, 3), w = sample(5, n, TRUE))
d$f <- factor(sample(rep_len(c("a", "b", "b", "c", "c"), n))); d$g <- factor(sample(rep_len(c("u", "v", "v"), n)))
d$y <- signif(10000 * (40 + d$x1 + 0.05 * d$x2 + as.numeric(d$f) + c(filter(rnorm(n, sd = 2), 0.6, "recursive"))), 5)
#> run
options(contrasts = c("contr.sum", "contr.poly"))
m <- lm(y ~ f * g + x2, data = d)
Anova(m, type = 3)
dwtest(m, alternative = "less", exact = NULL)
coeftest(m)
b <- boxcox(m, lambda = c(-2, -0.5, 0, 1, 1.2, 3), plotit = FALSE, interp = TRUE)
b$y[c(2, 20, 50, 99)]
lrtest(m)
lrtest(lm(y ~ 1, data = d), m)
set.seed(22)
durbinWatsonTest(m, alternative = "positive" , reps = 200)

#> case unbalanced-24
set.seed(5023); n <- 120
d <- data.frame(x1 = round(rnorm(n, 5, 2), 2), x2 = round(runif(n, 1, 90), 1), z = round(rexp(n) + 0.1, 3), w = sample(5, n, TRUE))
d$f <- factor(sample(rep_len(c("a", "b", "b", "c", "c"), n))); d$g <- factor(sample(rep_len(c("u", "v", "v"), n)))
d$y <- signif(1 * (40 + d$x1 + 0 * d$x2 + as.numeric(d$f) + c(filter(rnorm(n, sd = 1), 0.6, "recursive"))), 5)
#> run
m <- lm(y ~ x1 + f, data = d, weights = w)
coefci(m, level = 0.999)
vif(m)
lrtest(m)
outlierTest(m)
vcovHC(m, "HC5")
ncvTest(m)
ncvTest(m, ~ z * g)

