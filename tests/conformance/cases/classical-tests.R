#> case shapiro
shapiro.test(c(1, 2, 4))
shapiro.test(c(1, 2, 4, 9.5))
shapiro.test(BOD$demand)
shapiro.test(women$weight[1:11])
shapiro.test(airquality$Ozone)
shapiro.test(faithful$eruptions)$p.value
shapiro.test(residuals(lm(mpg ~ wt, data = mtcars)))
shapiro.test(c(1, 2))
shapiro.test(c(1, 1, 1))

#> case t-of-vectors
before <- c(12.1, 14.3, 9.8, NA, 11.4, 13.9)
after <- c(13.0, 14.1, 11.9, 12.2, 12.8, 15.5)
#> run
t.test(before)
t.test(before, mu = 12.25, alternative = "less", conf.level = 0.9)
t.test(before, after)
t.test(before, after, var.equal = TRUE, alternative = "g")
t.test(x = before, y = after, paired = TRUE)
t.test(before, 3, var.equal = TRUE)
result <- t.test(before, after)
result$conf.int
result$statistic
result$stderr
result$method
names(result)
print(result, digits = 4)
t.test(1)
t.test(c(2, 2, 2))
t.test(before, paired = TRUE)
t.test(before, conf.level = 2)

#> case t-of-formulas
pairs <- data.frame(u = c(1.2, 3.4, 2.2, 5.1), v = c(1.9, 3.3, 3.8, 6.4))
#> run
t.test(mpg ~ am, data = mtcars)
t.test(log(len) ~ supp, ToothGrowth, var.equal = TRUE)
t.test(Ozone ~ Month > 7, data = airquality)
t.test(mtcars$mpg ~ mtcars$vs)
t.test(mpg ~ 1, data = mtcars, mu = 20)
t.test(Pair(u, v) ~ 1, data = pairs)
t.test(mpg ~ cyl, data = mtcars)
t.test(mpg ~ am + vs, data = mtcars)
t.test(len ~ supp, data = ToothGrowth, paired = TRUE)

#> case variances
var.test(mtcars$mpg, mtcars$qsec)
var.test(len ~ supp, data = ToothGrowth, alternative = "less")
var.test(women$height, BOD$demand, ratio = 2, alternative = "greater", conf.level = 0.99)
m1 <- lm(mpg ~ wt, data = mtcars)
m2 <- lm(mpg ~ wt + hp, data = mtcars)
var.test(m1, m2)
var.test(1, c(1, 2))

#> case pearson
cor.test(mtcars$mpg, mtcars$wt)
cor.test(airquality$Ozone, airquality$Wind, alternative = "less", conf.level = 0.8)
cor.test(~ log(mpg) + qsec, data = mtcars, alternative = "greater")
cor.test(c(1, 2, 4), c(2, 1, 7))
cor.test(c(1, 2), c(2, 1))
cor.test(c(1, 2, 3, 4), c(1, 1, 1, 1))
cor.test(1:4, 1:5)

#> case ranks
set.seed(1)
u <- round(rnorm(60), 4)
v <- round(u + rnorm(60, sd = 3), 4)
#> run
cor.test(u[1:8], v[1:8], method = "spearman")
cor.test(u[1:20], v[1:20], method = "spearman", alternative = "greater")
cor.test(u, v, method = "spearman", alternative = "less")
cor.test(u, v, method = "spearman", exact = FALSE, continuity = TRUE)
cor.test(mtcars$mpg, mtcars$hp, method = "spearman")
cor.test(u[1:20], v[1:20], method = "kendall")
cor.test(u[1:20], v[1:20], method = "kendall", alternative = "less")
cor.test(u, v, method = "kendall")
cor.test(u, v, method = "kendall", exact = TRUE)
cor.test(mtcars$mpg, mtcars$cyl, method = "kendall")
cor.test(mtcars$mpg, mtcars$gear, method = "kendall", exact = FALSE, continuity = TRUE)
cor.test(c(1, 2, 3, 4), c(1, 1, 1, 1), method = "kendall")
