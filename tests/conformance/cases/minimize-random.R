#> case 000-ss-sann
set.seed(2472)
x <- round(runif(22, 0, 3), 2)
y <- round(1 + 2 * x + rnorm(length(x)), 2)
#> run
f <- function(p) sum((y - p[1] - p[2] * x)^2)
set.seed(0)
optim(c(1.37, 0.27), f, hessian = TRUE, method = "SANN", control = list(maxit = 300))

#> case 001-poisson-bfgs
set.seed(3518)
x <- round(runif(11, 0, 3), 2)
y <- rpois(length(x), exp(0.3 + 0.5 * x))
#> run
f <- function(p) sum(exp(p[1] + p[2] * x) - y * (p[1] + p[2] * x))
g <- function(p) c(sum(exp(p[1] + p[2] * x) - y), sum(x * (exp(p[1] + p[2] * x) - y)))
optim(c(a = 0.35, b = 0.62), f, g, hessian = TRUE, method = "BFGS")

#> case 002-rosen-cg
f <- function(p) 8.81 * (p[2] - p[1]^2)^2 + (0.38 - p[1])^2 + 7.87 * (p[3] - p[2]^2)^2 + (0.79 - p[2])^2 + 2.15 * (p[4] - p[3]^2)^2 + (0.5 - p[3])^2 + 1
optim(c(a = 0.51, b = 1.79, c = 0.31, d = -0.41), f, method = "CG", control = list(type = 3))

#> case 003-poisson-nelder-mead
set.seed(9359)
x <- round(runif(16, 0, 3), 2)
y <- rpois(length(x), exp(0.3 + 0.5 * x))
#> run
f <- function(p) sum(exp(p[1] + p[2] * x) - y * (p[1] + p[2] * x))
optim(c(0.87, 0.75), f, method = "Nelder-Mead")

#> case 004-poisson-cg
set.seed(7006)
x <- round(runif(20, 0, 3), 2)
y <- rpois(length(x), exp(0.3 + 0.5 * x))
#> run
f <- function(p) sum(exp(p[1] + p[2] * x) - y * (p[1] + p[2] * x))
optim(c(1.04, 1.12), f, hessian = TRUE, method = "CG", control = list(type = 3))

#> case 005-quad-nlm
f <- function(p) 0.76 * (p[1] - 1.58)^2 + 1.08 * (p[2] - 1.09)^2 + 3.77 * (p[3] - 1.32)^2 + 3.87 * (p[4] - 0.33)^2 + 2.45 * (p[5] - 2.39)^2 + p[1] * p[5]/4 + 3
nlm(f, c(-0.8, -0.02, -0.63, -0.2, 0.44))

#> case 006-poisson-cg
set.seed(8138)
x <- round(runif(24, 0, 3), 2)
y <- rpois(length(x), exp(0.3 + 0.5 * x))
#> run
f <- function(p) sum(exp(p[1] + p[2] * x) - y * (p[1] + p[2] * x))
optim(c(0.32, 0.29), f, method = "CG", control = list(type = 1))

#> case 007-ss-nlm
set.seed(9470)
x <- round(runif(24, 0, 3), 2)
y <- round(1 + 2 * x + rnorm(length(x)), 2)
#> run
f <- function(p) sum((y - p[1] - p[2] * x)^2)
nlm(f, c(0.71, 0.59))

#> case 008-ss-cg
set.seed(2754)
x <- round(runif(13, 0, 3), 2)
y <- round(1 + 2 * x + rnorm(length(x)), 2)
#> run
f <- function(p) sum((y - p[1] - p[2] * x)^2)
g <- function(p) c(-2 * sum(y - p[1] - p[2] * x), -2 * sum(x * (y - p[1] - p[2] * x)))
optim(c(1.09, 0.42), f, g, hessian = TRUE, method = "CG", control = list(type = 2))

#> case 009-normal-bfgs
set.seed(1321)
x <- round(runif(15, 0, 3), 2)
y <- round(rnorm(length(x), 2, 0.7), 2)
#> run
f <- function(p) sum(log(p[2]) + (y - p[1])^2/(2 * p[2]^2))
optim(c(a = 1.01, b = 0.75), f, method = "BFGS")

#> case 010-normal-bfgs
set.seed(5879)
x <- round(runif(22, 0, 3), 2)
y <- round(rnorm(length(x), 2, 0.7), 2)
#> run
f <- function(p) sum(log(p[2]) + (y - p[1])^2/(2 * p[2]^2))
optim(c(a = 1.92, b = 0.35), f, hessian = TRUE, method = "BFGS")

#> case 011-logit-l-bfgs-b
set.seed(9653)
x <- round(runif(15, 0, 3), 2)
y <- rbinom(length(x), 1, plogis(x - 1.5))
#> run
f <- function(p) sum(log(1 + exp(p[1] + p[2] * x)) - y * (p[1] + p[2] * x))
optim(c(0.67, 0.2), f, method = "L-BFGS-B", lower = c(0.65, 0.05), upper = 2.64)

#> case 012-normal-l-bfgs-b
set.seed(6561)
x <- round(runif(11, 0, 3), 2)
y <- round(rnorm(length(x), 2, 0.7), 2)
#> run
f <- function(p) sum(log(p[2]) + (y - p[1])^2/(2 * p[2]^2))
optim(c(a = 0.54, b = 1.18), f, hessian = TRUE, method = "L-BFGS-B", lower = c(0.05, 0.05), upper = 2.84)

#> case 013-rosen-bfgs
f <- function(p) 4.79 * (p[2] - p[1]^2)^2 + (0.5 - p[1])^2 + 4.9 * (p[3] - p[2]^2)^2 + (1.96 - p[2])^2 + 4.84 * (p[4] - p[3]^2)^2 + (0.83 - p[3])^2 + 1
optim(c(a = -0.5, b = 0.54, c = 1.82, d = 0.41), f, hessian = TRUE, method = "BFGS")

#> case 014-logit-cg
set.seed(2646)
x <- round(runif(10, 0, 3), 2)
y <- rbinom(length(x), 1, plogis(x - 1.5))
#> run
f <- function(p) sum(log(1 + exp(p[1] + p[2] * x)) - y * (p[1] + p[2] * x))
optim(c(0.57, 1.15), f, hessian = TRUE, method = "CG", control = list(type = 3))

#> case 015-logit-nlm
set.seed(8653)
x <- round(runif(19, 0, 3), 2)
y <- rbinom(length(x), 1, plogis(x - 1.5))
#> run
f <- function(p) sum(log(1 + exp(p[1] + p[2] * x)) - y * (p[1] + p[2] * x))
nlm(f, c(1.96, 1.06))

#> case 016-rosen-nlm
f <- function(p) 3.64 * (p[2] - p[1]^2)^2 + (0.68 - p[1])^2 + 7.49 * (p[3] - p[2]^2)^2 + (1.97 - p[2])^2 + 1
nlm(f, c(1.09, 0.13, 1.12), hessian = TRUE, gradtol = 1e-12)

#> case 017-curve-nelder-mead
set.seed(3715)
x <- round(runif(16, 0, 3), 2)
y <- round(3 * exp(-0.8 * x) + rnorm(length(x), 0, 0.1), 3)
#> run
f <- function(p) sum((y - p[1] * exp(-p[2] * x))^2)
optim(c(1.13, 0.56), f, method = "Nelder-Mead")

#> case 018-rosen-l-bfgs-b
f <- function(p) 3.8 * (p[2] - p[1]^2)^2 + (1.96 - p[1])^2 + 1.64 * (p[3] - p[2]^2)^2 + (0.47 - p[2])^2 + 4.76 * (p[4] - p[3]^2)^2 + (0.87 - p[3])^2 + 1
optim(c(a = 0.42, b = -0.62, c = 1.23, d = 0.89), f, method = "L-BFGS-B", lower = c(0.05, 0.53, 0.05, 0.05), upper = Inf)

#> case 019-logit-l-bfgs-b
set.seed(5448)
x <- round(runif(12, 0, 3), 2)
y <- rbinom(length(x), 1, plogis(x - 1.5))
#> run
f <- function(p) sum(log(1 + exp(p[1] + p[2] * x)) - y * (p[1] + p[2] * x))
optim(c(1.64, 1.17), f, method = "L-BFGS-B", lower = c(0.05, 0.05), upper = Inf, control = list(maxit = 8))

#> case 020-poisson-nelder-mead
set.seed(7772)
x <- round(runif(21, 0, 3), 2)
y <- rpois(length(x), exp(0.3 + 0.5 * x))
#> run
f <- function(p) sum(exp(p[1] + p[2] * x) - y * (p[1] + p[2] * x))
optim(c(0.48, 0.75), f, hessian = TRUE, method = "Nelder-Mead")

#> case 021-poisson-nlm
set.seed(2282)
x <- round(runif(23, 0, 3), 2)
y <- rpois(length(x), exp(0.3 + 0.5 * x))
#> run
f <- function(p) sum(exp(p[1] + p[2] * x) - y * (p[1] + p[2] * x))
nlm(f, c(1.98, 0.39), hessian = TRUE, steptol = 0.01)

#> case 022-poisson-bfgs
set.seed(3941)
x <- round(runif(20, 0, 3), 2)
y <- rpois(length(x), exp(0.3 + 0.5 * x))
#> run
f <- function(p) sum(exp(p[1] + p[2] * x) - y * (p[1] + p[2] * x))
optim(c(0.67, 0.62), f, hessian = TRUE, method = "BFGS")

#> case 023-logit-bfgs
set.seed(8467)
x <- round(runif(23, 0, 3), 2)
y <- rbinom(length(x), 1, plogis(x - 1.5))
#> run
f <- function(p) sum(log(1 + exp(p[1] + p[2] * x)) - y * (p[1] + p[2] * x))
optim(c(a = 1.69, b = 1.08), f, method = "BFGS")

#> case 024-normal-bfgs
set.seed(3001)
x <- round(runif(10, 0, 3), 2)
y <- round(rnorm(length(x), 2, 0.7), 2)
#> run
f <- function(p) sum(log(p[2]) + (y - p[1])^2/(2 * p[2]^2))
optim(c(1.6, 0.35), f, method = "BFGS")

#> case 025-ss-sann
set.seed(8493)
x <- round(runif(25, 0, 3), 2)
y <- round(1 + 2 * x + rnorm(length(x)), 2)
#> run
f <- function(p) sum((y - p[1] - p[2] * x)^2)
set.seed(25)
optim(c(a = 1.61, b = 0.31), f, hessian = TRUE, method = "SANN", control = list(maxit = 300))

#> case 026-quad-bfgs
f <- function(p) 2.47 * (p[1] - 2.3)^2 + p[1] * p[1]/4 + 3
optim(c(0.03), f, method = "BFGS")

#> case 027-curve-sann
set.seed(4542)
x <- round(runif(24, 0, 3), 2)
y <- round(3 * exp(-0.8 * x) + rnorm(length(x), 0, 0.1), 3)
#> run
f <- function(p) sum((y - p[1] * exp(-p[2] * x))^2)
set.seed(27)
optim(c(1.11, 1.01), f, method = "SANN", control = list(maxit = 300))

#> case 028-ss-nelder-mead
set.seed(9168)
x <- round(runif(16, 0, 3), 2)
y <- round(1 + 2 * x + rnorm(length(x)), 2)
#> run
f <- function(p) sum((y - p[1] - p[2] * x)^2)
optim(c(1.71, 0.34), f, method = "Nelder-Mead")

#> case 029-normal-nlm
set.seed(1199)
x <- round(runif(16, 0, 3), 2)
y <- round(rnorm(length(x), 2, 0.7), 2)
#> run
f <- function(p) sum(log(p[2]) + (y - p[1])^2/(2 * p[2]^2))
nlm(f, c(1.41, 0.98), hessian = TRUE)

#> case 030-curve-l-bfgs-b
set.seed(6000)
x <- round(runif(14, 0, 3), 2)
y <- round(3 * exp(-0.8 * x) + rnorm(length(x), 0, 0.1), 3)
#> run
f <- function(p) sum((y - p[1] * exp(-p[2] * x))^2)
optim(c(0.66, 0.34), f, hessian = TRUE, method = "L-BFGS-B", lower = c(0.96, 0.05), upper = Inf, control = list(fnscale = 3))

#> case 031-ss-sann
set.seed(5219)
x <- round(runif(12, 0, 3), 2)
y <- round(1 + 2 * x + rnorm(length(x)), 2)
#> run
f <- function(p) sum((y - p[1] - p[2] * x)^2)
set.seed(31)
optim(c(1.5, 0.22), f, method = "SANN", control = list(maxit = 300))

#> case 032-normal-nlm
set.seed(5432)
x <- round(runif(19, 0, 3), 2)
y <- round(rnorm(length(x), 2, 0.7), 2)
#> run
f <- function(p) sum(log(p[2]) + (y - p[1])^2/(2 * p[2]^2))
nlm(f, c(1.12, 0.26), hessian = TRUE)

#> case 033-quad-sann
f <- function(p) 3.15 * (p[1] - 2.48)^2 + 3.47 * (p[2] - 2.06)^2 + 3.81 * (p[3] - 1.28)^2 + p[1] * p[3]/4 + 3
set.seed(33)
optim(c(-0.91, 1.62, -1.27), f, method = "SANN", control = list(maxit = 300))

#> case 034-curve-bfgs
set.seed(5359)
x <- round(runif(12, 0, 3), 2)
y <- round(3 * exp(-0.8 * x) + rnorm(length(x), 0, 0.1), 3)
#> run
f <- function(p) sum((y - p[1] * exp(-p[2] * x))^2)
optim(c(a = 0.7, b = 1.0), f, method = "BFGS", control = list(fnscale = 3))

#> case 035-logit-nelder-mead
set.seed(3644)
x <- round(runif(12, 0, 3), 2)
y <- rbinom(length(x), 1, plogis(x - 1.5))
#> run
f <- function(p) sum(log(1 + exp(p[1] + p[2] * x)) - y * (p[1] + p[2] * x))
optim(c(0.68, 0.32), f, method = "Nelder-Mead")

#> case 036-ss-nelder-mead
set.seed(2118)
x <- round(runif(11, 0, 3), 2)
y <- round(1 + 2 * x + rnorm(length(x)), 2)
#> run
f <- function(p) sum((y - p[1] - p[2] * x)^2)
optim(c(1.15, 0.44), f, method = "Nelder-Mead", control = list(parscale = c(0.95, 2.83)))

#> case 037-logit-cg
set.seed(3373)
x <- round(runif(19, 0, 3), 2)
y <- rbinom(length(x), 1, plogis(x - 1.5))
#> run
f <- function(p) sum(log(1 + exp(p[1] + p[2] * x)) - y * (p[1] + p[2] * x))
optim(c(1.0, 0.87), f, method = "CG", control = list(type = 1))

#> case 038-quad-brent
f <- function(p) 2.27 * (p[1] - 2.94)^2 + p[1] * p[1]/4 + 3
optim(c(a = -1.93), f, method = "Brent", lower = -3, upper = 5)

#> case 039-logit-sann
set.seed(7081)
x <- round(runif(25, 0, 3), 2)
y <- rbinom(length(x), 1, plogis(x - 1.5))
#> run
f <- function(p) sum(log(1 + exp(p[1] + p[2] * x)) - y * (p[1] + p[2] * x))
set.seed(39)
optim(c(a = 1.18, b = 1.09), f, method = "SANN", control = list(maxit = 300))

#> case 040-rosen-nelder-mead
f <- function(p) 2.12 * (p[2] - p[1]^2)^2 + (1.98 - p[1])^2 + 8.86 * (p[3] - p[2]^2)^2 + (1.72 - p[2])^2 + 1
optim(c(a = -1.21, b = 1.53, c = 0.92), f, hessian = TRUE, method = "Nelder-Mead")

#> case 041-rosen-cg
f <- function(p) 7.96 * (p[2] - p[1]^2)^2 + (1.44 - p[1])^2 + 1
optim(c(a = -1.66, b = 1.37), f, method = "CG", control = list(type = 3))

#> case 042-normal-cg
set.seed(3037)
x <- round(runif(15, 0, 3), 2)
y <- round(rnorm(length(x), 2, 0.7), 2)
#> run
f <- function(p) sum(log(p[2]) + (y - p[1])^2/(2 * p[2]^2))
optim(c(0.68, 0.2), f, method = "CG", control = list(type = 3))

#> case 043-quad-nlm
f <- function(p) 0.79 * (p[1] - 0.91)^2 + 2.8 * (p[2] - 0.82)^2 + 3.22 * (p[3] - 0.36)^2 + p[1] * p[3]/4 + 3
nlm(f, c(-1.13, -1.27, -0.66), hessian = TRUE, iterlim = 3)

#> case 044-normal-sann
set.seed(369)
x <- round(runif(19, 0, 3), 2)
y <- round(rnorm(length(x), 2, 0.7), 2)
#> run
f <- function(p) sum(log(p[2]) + (y - p[1])^2/(2 * p[2]^2))
set.seed(44)
optim(c(0.75, 0.43), f, method = "SANN", control = list(maxit = 300))

#> case 045-rosen-nlm
f <- function(p) 6.77 * (p[2] - p[1]^2)^2 + (1.14 - p[1])^2 + 3.27 * (p[3] - p[2]^2)^2 + (1.35 - p[2])^2 + 2.16 * (p[4] - p[3]^2)^2 + (1.7 - p[3])^2 + 1
nlm(f, c(1.57, 1.14, 0.39, 1.06))

#> case 046-curve-sann
set.seed(8283)
x <- round(runif(14, 0, 3), 2)
y <- round(3 * exp(-0.8 * x) + rnorm(length(x), 0, 0.1), 3)
#> run
f <- function(p) sum((y - p[1] * exp(-p[2] * x))^2)
set.seed(46)
optim(c(1.84, 0.95), f, method = "SANN", control = list(maxit = 300))

#> case 047-logit-nlm
set.seed(9570)
x <- round(runif(17, 0, 3), 2)
y <- rbinom(length(x), 1, plogis(x - 1.5))
#> run
f <- function(p) sum(log(1 + exp(p[1] + p[2] * x)) - y * (p[1] + p[2] * x))
nlm(f, c(0.35, 0.24), gradtol = 1e-12)
