#> case poly
poly(women$height[1:6], 3)
poly(c(1.5, 2, 7, 3.2), degree = 2, raw = TRUE)
poly(c(1, NA, 3), 2, raw = TRUE)
poly(c(1, NA, 3), 1)
poly(c(1, 1, 2, 2), 2)
poly(1:5, 0)
poly(c(0.5, 9), 2, coefs = list(alpha = c(3, 3), norm2 = c(1, 5, 10, 14)))
poly(mtcars$hp, 8)[1:3, ]

#> case several-variables
u <- c(1, 2.5, 3, 4, 8)
v <- c(1, 3, 2, 7, 4.5)
m <- cbind(u, v)
#> run
polym(u, v, degree = 2)
poly(u, v, degree = 2, raw = TRUE)
poly(m, degree = 2)[1:2, ]
poly(u, v, u * v, degree = 3, raw = TRUE)[2, ]
polym(u, c(1, 2), degree = 1)

#> case natural-splines
x <- c(1.2, 2, 3.5, NA, 4, 7, 8.1, 10)
#> run
ns(x, df = 3)
ns(x)
ns(x, df = 4, intercept = TRUE)
ns(x, knots = c(5, 3), Boundary.knots = c(2, 8))
ns(x, df = 3, Boundary.knots = c(2, 8))
ns(x, df = 1, intercept = TRUE)
ns(c(0, 0, 0, 0, 1, 2, 3, 3, 3, 3), df = 5)
ns(c(0, 0, 0, 0, 0, 0, 1), df = 3)
ns(4)

#> case b-splines
x <- c(1.2, 2, 3.5, NA, 4, 7, 8.1, 10)
#> run
bs(x, df = 5)
bs(x)
bs(x, degree = 1, knots = 4.5)
bs(x, df = 5, degree = 2, intercept = TRUE)
bs(x, knots = 5, Boundary.knots = c(2.5, 8))
bs(x, df = 2)
bs(c(0, 0, 0, 0, 0, 0, 1), df = 4)
bs(x, degree = 0)

#> case scale
d <- data.frame(a = c(1, 2.5, NA, 7), b = c(10, 20, 40, 45), k = 3)
#> run
scale(d)
scale(d, center = FALSE)
scale(d, scale = FALSE)
scale(d, center = c(1, 2, 3), scale = c(2, 4, 8))
scale(d, center = c(1, 2))
scale(c(a = 1, b = 2, c = 6))
head(scale(mtcars$wt))
head(scale(mtcars), 2)
scale(iris)
