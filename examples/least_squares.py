"""Least squares, linear and nonlinear. least_squares.R is the same script in R."""

import numpy as np

from pylm import *

pdf("least_squares.pdf")

# A curve with noise.
set_seed(1)
n = 100
X = rnorm(n)
Y = 2 * np.sin(X) + X**2 + rnorm(n, 0, 0.64)

# A straight line, by hand.
slope = np.sum((X - mean(X)) * (Y - mean(Y))) / np.sum((X - mean(X)) ** 2)
intercept = mean(Y) - slope * mean(X)
line = intercept + slope * X
rprint({"intercept": intercept, "slope": slope})

total = np.sum((Y - mean(Y)) ** 2)
explained = np.sum((line - mean(Y)) ** 2)
residual = np.sum((Y - line) ** 2)
rprint({"total": total, "explained": explained, "residual": residual, "r_squared": explained / total})

variance = residual / (n - 2)
t_value = slope / np.sqrt(variance / np.sum((X - mean(X)) ** 2))
f_value = explained / variance
rprint({"t": t_value, "F": f_value})
rprint({"t": 2 * pt(-abs(t_value), n - 2), "F": pf(f_value, 1, n - 2, lower_tail=False)})

# lm gives the same numbers.
straight = lm("Y ~ X")
print(summary(straight))

# The true curve, by a general minimiser and by nls.
minimised = nlm(lambda p: np.sum((Y - p[0] * np.sin(X) - p[1] * X**2) ** 2), [1, 1])
curved = nls("Y ~ a * sin(X) + b * X^2", start={"a": 1, "b": 1})
print(round(rbind(nlm=minimised["estimate"], nls=coef(curved)), 4))
rprint({"line": deviance(straight), "nlm": minimised["minimum"], "nls": deviance(curved)})

a, b = coef(curved)
plot(X, Y, main="A line and the true curve")
abline(straight, col="red", lty=2)
curve(lambda x: a * np.sin(x) + b * x**2, add=True, col="blue")
legend("topleft", legend=["lm", "nls"], col=["red", "blue"], lty=[2, 1])

# Two predictors: the residuals are uncorrelated with both, and look normal.
X1 = rnorm(n)
X2 = rnorm(n)
Y = 1 + 2 * X1 - 3 * X2 + rnorm(n)
plane = lm("Y ~ X1 + X2")
print(summary(plane))
rprint({"X1": round(cor(residuals(plane), X1), 10), "X2": round(cor(residuals(plane), X2), 10)})
print(shapiro_test(residuals(plane)))

par(mfrow=[2, 2])
plot(X1, residuals(plane))
plot(X2, residuals(plane))
hist(residuals(plane))
qqnorm(residuals(plane))
qqline(residuals(plane))
dev_off()
