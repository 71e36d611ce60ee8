#> case bind-vectors
x <- c(1.5, 2.5, 3.5)
named <- c(a = 1, b = 2, c = 3)
#> run
cbind(1, x, named)
cbind(x + 1, x * 2)
cbind(x, x + 1, deparse.level = 2)
cbind(x, deparse.level = 0)
rbind(x, named, last = 0)
cbind(x, NULL, c(1, 2))
rbind(x, c("p", "q", "r"))
cbind()

#> case bind-matrices
x <- c(1.5, 2.5, 3.5)
bare <- matrix(1:6, 3)
#> run
m <- cbind(first = x, second = c(a = 1, b = 2, c = 3))
cbind(bare, m, x)
rbind(m, bare, total = c(7.5, 6))
cbind(bare, block = bare)
rbind(m, x)
cbind(m, head(bare, 2))

#> case bind-data-frames
d <- data.frame(x = c(1.5, 2.5), g = factor(c("u", "v")))
other <- data.frame(g = factor("a"), x = 9)
e <- c(first = 0.1, second = 0.2)
cars2 <- mtcars[1:2, 1:3]
#> run
cbind(d, e)
cbind(d, e * 2, k = 1)
cbind(cars2, d, fit = cbind(lo = e, hi = e + 1))
cbind(d, c(1, 2, 3))
rbind(d, other)
rbind(d, other)$g
rbind(d, extra = other)
rbind(one = d, two = d)
rbind(d, list(7, "u"))
rbind(cars2, cars2)
rbind(cars2, total = c(1, 2, 3))
rbind(cars2, c(1, 2, 3))
rbind(d, cars2)

#> case head-and-tail
x <- setNames((1:10) / 2, letters[1:10])
m <- matrix(1:36, 12)
#> run
head(x)
tail(x, 2)
head(x, -7)
tail(x, -8)
head(x, 0)
head(m, 2)
tail(m, 4)
tail(m, 2, keepnums = FALSE)
tail(m, c(2, 2))
head(mtcars, c(2, 3))
tail(women, -13)
head(x, c(1, 2))

#> case names-and-shapes
x <- c(a = 1, b = 2)
#> run
m <- rbind(x, y = c(3, 4))
names(x)
names(women)
names(unname(x))
rownames(m)
colnames(m)
rownames(head(women, 2))
unname(m)
dim(m)
dim(x)
nrow(women)
ncol(m)
setNames(c(1, 2, 3), c("p", "q"))
setNames(nm = c("p", "q"))
setNames(head(women, 2), c("h", "w"))
setNames(x, c("p", "q", "r"))

#> case arithmetic-keeps-names
plain <- c(10, 20, 30)
#> run
x <- setNames(c(1.5, 2.25, 4), c("a", "b", "c"))
y <- setNames(c(1, 2, 3), c("c", "b", "a"))
x + y
plain - x
-x^2
x > y
sqrt(x)
round(x / 10, 2)
sum(x)
median(x)
m <- cbind(u = x, v = plain)
m * y
x - m %*% c(1, 2)
x %*% m
m / m
exp(-m)
m[2, ]
m[, "u"]
m[c(1, 3), c("v", "u")]
m %*% m
m + head(m, 2)
