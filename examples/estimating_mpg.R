# Five ways to estimate mpg ~ wt and its uncertainty. estimating_mpg.py is the same script in Python.
suppressPackageStartupMessages(library(car))

pdf("estimating_mpg.pdf")

# 1. lm.
model <- lm(mpg ~ wt, data = mtcars)
print(summary(model))
print(coef(model))
print(confint(model))
plot(mpg ~ wt, data = mtcars)
abline(model, col = "red")
par(mfrow = c(2, 2))
plot(model)

# 2. The normal equations.
wt <- mtcars$wt
mpg <- mtcars$mpg
X <- cbind(1, wt)
print(solve(t(X) %*% X) %*% t(X) %*% mpg)

# 3. Minimising the sum of squares.
least_squares <- function(y) optim(c(0, 0), function(b) sum((y - b[2] * wt - b[1])^2))
print(least_squares(mpg))

# 4. Refitting with the residuals permuted.
set.seed(123)
rounds <- t(replicate(10000, least_squares(fitted(model) + sample(residuals(model), 32))$par))
print(c(intercept = sd(rounds[, 1]), slope = sd(rounds[, 2])))
print(quantile(rounds[, 1], c(0.025, 0.975)))
print(quantile(rounds[, 2], c(0.025, 0.975)))

# 5. The bootstrap, on the same stream.
boot <- Boot(model, R = 10000)
print(summary(boot))
print(confint(boot))

hist(rounds[, 1], main = "Permuted residuals", xlab = "intercept")
hist(rounds[, 2], main = "Permuted residuals", xlab = "slope")
densityPlot(boot$t[, 1], main = "Resampled cases", xlab = "intercept")
densityPlot(boot$t[, 2], main = "Resampled cases", xlab = "slope")
invisible(dev.off())
