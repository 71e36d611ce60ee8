#> case simplex-trace
f <- function(p) 100 * (p[2] - p[1]^2)^2 + (1 - p[1])^2
optim(c(-1.2, 1), f, control = list(trace = 1, maxit = 40))

#> case simplex-factors
f <- function(p) abs(p[1] - 1) + 2 * abs(p[2] + 0.5) + 1
optim(c(3, 2), f, control = list(alpha = 1.2, beta = 0.4, gamma = 2.5, reltol = 1e-4))
optim(c(3, 2), f, control = list(abstol = 1.5))

#> case simplex-degenerates
f <- function(p) min(c(1, 1000 * abs(p[1] - 1) + 1000 * abs(p[2] - 1)))
optim(c(1, 1), f, control = list(beta = 1, trace = 1))

#> case simplex-of-twelve
target <- (1:12) / 4
#> run
f <- function(p) sum((p - target)^2) + 1
optim(target * 0, f, control = list(maxit = 300))

#> case simplex-in-one-dimension
f <- function(x) (x - 2.3)^2 + 1
optim(1, f)
optim(1, f, control = list(warn.1d.NelderMead = FALSE))$counts

#> case variable-metric-trace
f <- function(p) 100 * (p[2] - p[1]^2)^2 + (1 - p[1])^2
g <- function(p) c(-400 * p[1] * (p[2] - p[1]^2) - 2 * (1 - p[1]), 200 * (p[2] - p[1]^2))
optim(c(-1.2, 1), f, g, method = "BFGS", control = list(trace = 1, REPORT = 5))
optim(c(-1.2, 1), f, method = "BFGS", control = list(trace = 1, REPORT = 1, maxit = 3))
optim(c(-1.2, 1), f, method = "BFGS", control = list(maxit = 0))
optimHess(c(a = 1, b = 1), f, g)
optimHess(c(1, 1), f, control = list(ndeps = c(1e-4, 1e-2)))

#> case conjugate-gradients-trace
f <- function(p) (p[1] - 1)^2 + 3 * (p[2] + 2)^2 + p[1] * p[2] + 9
optim(c(-1.2, 1), f, method = "CG", control = list(trace = 1, type = 2, reltol = 0.01))
optim(c(-1.2, 1), f, method = "CG", control = list(trace = 1, type = 3, maxit = 3))
optim(c(-1.2, 1), f, method = "CG", control = list(type = 4))

#> case bounds
f <- function(p) 100 * (p[2] - p[1]^2)^2 + (1 - p[1])^2
optim(c(-1.2, 1), f, method = "L-BFGS-B", upper = c(0.5, 2), control = list(trace = 1, pgtol = 1e-8))
optim(c(-1.2, 1), f, method = "L-BFGS-B", upper = c(0.5, 2), control = list(maxit = 3, lmm = 2))
optim(c(3, 3), f, lower = 1.5, control = list(pgtol = 1e-6))
optim(c(3, 3), f, method = "L-BFGS-B", lower = 1.5, control = list(reltol = 0.001, factr = 1e10, pgtol = 0.1))
optim(c(1, 2), f, method = "L-BFGS-B", lower = 2, upper = c(2, 5))
optim(c(1, 2), f, function(p) -p, method = "L-BFGS-B")$message

#> case annealing
f <- function(x) 10 * sin(0.3 * x) * sin(1.3 * x^2) + 0.00001 * x^4 + 0.2 * x + 80
set.seed(1)
optim(50, f, method = "SANN", control = list(maxit = 900, temp = 20, tmax = 7, parscale = 20, trace = 1, REPORT = 40))
runif(1)

#> case annealing-with-own-candidates
f <- function(p) abs(p[1] - 1) + 2 * abs(p[2] + 0.5)
set.seed(2)
optim(c(a = 3, b = 2), f, function(p) p + runif(2, -1, 1), method = "SANN", control = list(maxit = 200))
runif(1)

#> case further-arguments
f <- function(p, x, y) sum((y - p[1] - p[2] * x)^2)
optim(c(0, 1), f, x = cars$speed, y = cars$dist)
optimize(function(x, a) (x - a)^2 + 1, c(0, 1), a = 1/3)
round(nlm(f, c(0, 1), x = cars$speed, y = cars$dist)$estimate, 2)

#> case objective-as-a-matrix
X <- cbind(1, women$height / 10)
y <- women$weight
#> run
f <- function(b) t(y - X %*% b) %*% (y - X %*% b)
optim(c(0, 0), f)

#> case likelihood-strays-out-of-range
y <- c(0.11, 0.13, 0.1, 0.16, 0.12)
#> run
f <- function(p) sum(log(p[2]) + (y - p[1])^2 / (2 * p[2]^2))
optim(c(1, 1), f)
round(nlm(f, c(1, 1))$estimate, 3)
optim(c(1, -1), f)
optim(c(1, -1), f, method = "BFGS")
optim(c(1, 1), f, method = "L-BFGS-B")

#> case bad-settings
f <- function(p) (p[1] - 1)^2 + (p[2] - 2)^2 + 1
optim(c(0, 0), f, control = list(maxiter = 5))$counts
optim(c(0, 0), f, control = list(parscale = 2))
optim(c(0, 0), f, method = "Newton")
optim(c(0, 0), f, method = "Brent", lower = 0, upper = 1)
optim(c(0, NA), f)
optim(c(0, 0), function(p) p)

#> case one-dimension
f <- function(x) x * exp(-x)
optimise(f, lower = 0, upper = 5, maximum = TRUE)
optimize(f, c(5, 0), maximum = TRUE, tol = 0.1)
optimize(function(x) x - log(x), c(-3, 4))
optim(c(a = 1), f, method = "Brent", lower = 0, upper = 5, control = list(fnscale = -1), hessian = TRUE)
optim(1, f, method = "Brent")
optimize(f, c(2, 2))

#> case nlm-exit-codes
f <- function(p) 100 * (p[2] - p[1]^2)^2 + (1 - p[1])^2
nlm(f, c(-1.2, 1), print.level = 1)
nlm(f, c(-1.2, 1), steptol = 0.01, print.level = 1)
nlm(f, c(1, 2), print.level = 1)
nlm(f, c(-1.2, 1), iterlim = 2, print.level = 2, hessian = TRUE)
nlm(function(p) p, 3, stepmax = 0.1, print.level = 1)

#> case nlm-scales
f <- function(p) (p[1] / 100 - 1)^2 + 3 * (p[2] + 2)^4 + 9
nlm(f, c(10, 1), typsize = c(100, 1), fscale = 9, ndigit = 10, gradtol = 1e-4)
nlm(f, c(10, 1), typsize = 1)
nlm(f, c(10, 1), iterlim = 0)
nlm(f, c(10, NA))
