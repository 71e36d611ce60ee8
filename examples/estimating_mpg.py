"""Five ways to estimate mpg ~ wt and its uncertainty. estimating_mpg.R is the same script in R."""

import numpy as np

from pylm import *
from pylm.datasets import mtcars

pdf("estimating_mpg.pdf")

# 1. lm.
model = lm("mpg ~ wt", data=mtcars)
print(summary(model))
print(coef(model))
print(confint(model))
plot("mpg ~ wt", data=mtcars)
abline(model, col="red")
par(mfrow=[2, 2])
plot(model)

# 2. The normal equations.
wt = mtcars["wt"].to_numpy()
mpg = mtcars["mpg"].to_numpy()
X = cbind(1, wt=wt)
print(solve(t(X) @ X) @ t(X) @ mpg)


# 3. Minimising the sum of squares.
def least_squares(y):
    y = np.asarray(y)  # names would only slow the objective down
    return optim([0, 0], lambda b: ((y - b[1] * wt - b[0]) ** 2).sum())


print(least_squares(mpg))

# 4. Refitting with the residuals permuted.
set_seed(123)
rounds = np.array([least_squares(fitted(model) + sample(residuals(model), 32))["par"] for _ in range(10000)])
rprint({"intercept": sd(rounds[:, 0]), "slope": sd(rounds[:, 1])})
print(quantile(rounds[:, 0], [0.025, 0.975]))
print(quantile(rounds[:, 1], [0.025, 0.975]))

# 5. The bootstrap, on the same stream.
boot = Boot(model, R=10000)
print(summary(boot))
print(confint(boot))

hist(rounds[:, 0], main="Permuted residuals", xlab="intercept")
hist(rounds[:, 1], main="Permuted residuals", xlab="slope")
densityPlot(boot.t[:, 0], main="Resampled cases", xlab="intercept")
densityPlot(boot.t[:, 1], main="Resampled cases", xlab="slope")
dev_off()
