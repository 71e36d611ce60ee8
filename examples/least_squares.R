# Least squares, linear and nonlinear. least_squares.py is the same script in Python.

pdf("least_squares.pdf")

# A curve with noise.
set.seed(1)
n <- 100
X <- rnorm(n)
Y <- 2 * sin(X) + X^2 + rnorm(n, 0, 0.64)

# A straight line, by hand.
slope <- sum((X - mean(X)) * (Y - mean(Y))) / sum((X - mean(X))^2)
intercept <- mean(Y) - slope * mean(X)
line <- intercept + slope * X
print(c(intercept = intercept, slope = slope))

total <- sum((Y - mean(Y))^2)
explained <- sum((line - mean(Y))^2)
residual <- sum((Y - line)^2)
print(c(total = total, explained = explained, residual = residual, r_squared = explained / total))

variance <- residual / (n - 2)
t_value <- slope / sqrt(variance / sum((X - mean(X))^2))
f_value <- explained / variance
print(c(t = t_value, F = f_value))
print(c(t = 2 * pt(-abs(t_value), n - 2), F = pf(f_value, 1, n - 2, lower.tail = FALSE)))

# lm gives the same numbers.
straight <- lm(Y ~ X)
print(summary(straight))

# The true curve, by a general minimiser and by nls.
minimised <- nlm(function(p) sum((Y - p[1] * sin(X) - p[2] * X^2)^2), c(1, 1))
curved <- nls(Y ~ a * sin(X) + b * X^2, start = list(a = 1, b = 1))
print(round(rbind(nlm = minimised$estimate, nls = coef(curved)), 4))
print(c(line = deviance(straight), nlm = minimised$minimum, nls = deviance(curved)))

a <- coef(curved)[["a"]]
b <- coef(curved)[["b"]]
plot(X, Y, main = "A line and the true curve")
abline(straight, col = "red", lty = 2)
curve(a * sin(x) + b * x^2, add = TRUE, col = "blue")
legend("topleft", legend = c("lm", "nls"), col = c("red", "blue"), lty = c(2, 1))

# Two predictors: the residuals are uncorrelated with both, and look normal.
X1 <- rnorm(n)
X2 <- rnorm(n)
Y <- 1 + 2 * X1 - 3 * X2 + rnorm(n)
plane <- lm(Y ~ X1 + X2)
print(summary(plane))
print(round(c(X1 = cor(residuals(plane), X1), X2 = cor(residuals(plane), X2)), 10))
print(shapiro.test(residuals(plane)))

par(mfrow = c(2, 2))
plot(X1, residuals(plane))
plot(X2, residuals(plane))
hist(residuals(plane))
qqnorm(residuals(plane))
qqline(residuals(plane))
invisible(dev.off())
