"""A linear and a nonlinear fit, printed as R prints them."""

from pylm import *
from pylm.datasets import Puromycin, mtcars

model = lm("mpg ~ wt", data=mtcars)
print(summary(model))
print(confint(model))

curve = nls(
    "rate ~ Vm * conc/(K + conc)", data=Puromycin, start={"Vm": 200, "K": 0.1}, subset='state == "treated"'
)
print(summary(curve))
