#> case vectors
day <- as.Date(c("2020-01-01", "2020-03-04", NA))
none <- c(NA_real_, NA_real_)
#> run
summary(mtcars$mpg)
summary(airquality$Ozone)
summary(c(1.5, 2, NA, 123456.789))
summary(c(1e-17, 1, 2, -3, 1e-8))
summary(c(123456, 234567, 1e9))
summary(c(1.23456789, 2, Inf))
summary(mtcars$disp, digits = 2)
summary(mtcars$disp, quantile.type = 6)
print(summary(mtcars$wt), digits = 7)
summary(residuals(lm(mpg ~ wt, data = mtcars)))
summary(mtcars$mpg)[["Mean"]]
summary(none)
summary(c(TRUE, NA, FALSE, TRUE))
summary(c("a", "b"))
summary(day)

#> case factors
summary(iris$Species)
summary(factor(c("a", NA, "b", "a")))
summary(ChickWeight$Chick, maxsum = 4)

#> case frames
mixed <- data.frame(a = c(1.5, NA, 300), a_rather_long_name = c(TRUE, FALSE, NA), s = c("a", "b", "c"),
                    f = factor(c("x", "yyy", NA)), day = as.Date(c("2020-01-01", "2020-03-04", NA)))
chicks <- as.data.frame(ChickWeight)
#> run
summary(mtcars)
summary(iris)
summary(airquality)
summary(chicks)
summary(mixed)
summary(longley, digits = 3)
summary(as.matrix(women))
summary(matrix(1:4, 2))
