#> case plain-values
print(0.1 + 0.2)
print(1e5)
print(123456.789, digits = 3)
print(c(1e-99, 1.5))
print(c(1e-100, -1.5))
print(c(9996, 12), digits = 3)
print(c(1.5, NA, Inf, -Inf))
print(c(TRUE, FALSE))
print("a \"quoted\"\tword\\")
print(c("Zürich", "東京", "a"), quote = FALSE)
print(c(a = "x", long = "yy"))
print(NULL)
print(1:30)
print(pi, digits = 22)

#> case missing-values
flags <- c(TRUE, NA, FALSE)
words <- c("a", NA, "ccc")
x <- c(a = 1.5, b = NA, c = 100)
#> run
flags
words
print(words, quote = FALSE, right = TRUE)
print(x, na.print = "-", print.gap = 3)
cbind(flags, x)
cbind(words, x)

#> case factors
g <- factor(c("b", NA, "a", "b"), levels = c("b", "a", "unused"))
o <- factor(c("lo", "hi"), levels = c("lo", "hi"), ordered = TRUE)
many <- factor(1:40)
#> run
g
o
many
print(g, max.levels = 0)
head(many, 3)
cbind(g, 1)

#> case lists
x <- c(1.23456, 20)
#> run
print(list(a = x, b = "text", `c d` = list(e = x, f = NULL, g = list(x, x))), digits = 3)
list(x, list(a = x), NULL)
list(m = cbind(x, 2), d = head(women, 2))

#> case data-frames
d <- data.frame(x = c(1e-10, 1, NA), g = factor(c("a", NA, "b")), ok = c(TRUE, NA, FALSE), s = c("p", "qq", NA))
none <- d[0, ]
#> run
d
print(d, row.names = FALSE, right = FALSE)
none
head(iris, 3)
tail(iris, 2)
options(width = 40)
print(head(mtcars, 2), digits = 3)

#> case max-print
x <- (1:40) / 8
m <- matrix(c(1:19, 1e4), 10)
wide <- matrix(1:40, 2)
#> run
options(max.print = 5)
x
setNames(x, x)
m
wide
women
list(x[1:2], x[1:2], x[1:2], x[1:2], x[1:2], x[1:2], x[1:2])

#> case long-vectors-share-a-notation
x <- c(rep(c(1, 2.5, 1000), 60), 0.125)
y <- c(rep(1e5, 170), 123456.7)
z <- signif(rnorm(160) * 1e-6, 5)
#> run
x
y
print(z, digits = 3)

#> case coefficient-tables
tab <- data.frame(
  Estimate = c(1234.5678, -0.00012345, NA, 0), `Std. Error` = c(10.5, 0.00002, NA, 1),
  `t value` = c(117.578, -6.1725, NA, 0), `Pr(>|t|)` = c(1e-30, 0.05, NA, 1),
  row.names = c("(Intercept)", "x", "aliased", "zero"), check.names = FALSE)
three <- tab[1:3]
#> run
printCoefmat(tab)
printCoefmat(tab, digits = 3, na.print = "", signif.legend = FALSE)
printCoefmat(tab, eps.Pvalue = 1e-4, dig.tst = 2, signif.stars = FALSE)
printCoefmat(tab, P.values = FALSE, zap.ind = 1)
printCoefmat(tab, cs.ind = NULL, tst.ind = c(2, 3))
printCoefmat(three)
printCoefmat(three, P.values = TRUE)
options(width = 39)
printCoefmat(tab)
options(width = 60, useFancyQuotes = FALSE, scipen = 8)
printCoefmat(tab)
