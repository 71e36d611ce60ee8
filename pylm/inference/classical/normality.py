"""The Shapiro-Wilk test, with the approximations of Royston (1995, Applied Statistics 44, 547-551)."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from scipy import special

from pylm.base.inputs import as_numbers
from pylm.errors import PylmError
from pylm.inference.classical.result import HypothesisTest
from pylm.inference.classical.samples import typed_names
from pylm.values.missing import NAN

# Royston's polynomials, constant term first: corrections to the two outermost weights, in 1 / sqrt(n);
OUTER_WEIGHTS = (
    (0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056),
    (0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633),
)
# and the mean and log spread of the normalised statistic, in n for up to 11 values and in log(n) for more.
FEW_MEAN, FEW_SPREAD = (0.544, -0.39978, 0.025054, -6.714e-4), (1.3822, -0.77857, 0.062767, -0.0020322)
MANY_MEAN, MANY_SPREAD = (-1.5861, -0.31082, -0.083751, 0.0038915), (-0.4803, -0.082676, 0.0030302)


def _polynomial(coefficients: tuple[float, ...], x: float) -> float:
    return sum(coefficient * x**power for power, coefficient in enumerate(coefficients))


@lru_cache(maxsize=32)
def _weights(n: int) -> np.ndarray:
    """Return the weights, of unit length, of the `n` order statistics."""
    scores = special.ndtri((np.arange(1, n + 1) - 0.375) / (n + 0.25))
    weights = scores / math.sqrt(scores @ scores)
    if n == 3:
        return weights
    count = 2 if n > 5 else 1
    outer = weights[:count] - [_polynomial(each, n**-0.5) for each in OUTER_WEIGHTS[:count]]
    weights *= math.sqrt((1 - 2 * outer @ outer) / (1 - 2 * weights[:count] @ weights[:count]))
    weights[:count], weights[-count:] = outer, -outer[::-1]
    return weights


def _p_value(shortfall: float, n: int) -> float:
    """Return the chance that W falls short of 1 by as much as `shortfall`."""
    if n == 3:
        return max(0.0, 1 - 6 / math.pi * math.asin(math.sqrt(shortfall)))
    if shortfall == 0:
        return 1.0
    score = math.log(shortfall)
    if n > 11:
        centre, spread = (_polynomial(each, math.log(n)) for each in (MANY_MEAN, MANY_SPREAD))
    else:
        score = -math.log(0.459 * n - 2.273 - score)
        centre, spread = _polynomial(FEW_MEAN, n), _polynomial(FEW_SPREAD, n)
    return float(special.ndtr((centre - score) / math.exp(spread)))


def shapiro_test(x: Any) -> HypothesisTest:
    """Test whether 3 to 5000 values come from a normal distribution; NAs are dropped.

    >>> from pylm import shapiro_test
    >>> shapiro_test([1, 2, 4])
    <BLANKLINE>
        Shapiro-Wilk normality test
    <BLANKLINE>
    data:  c(1, 2, 4)
    W = 0.96429, p-value = 0.6369
    <BLANKLINE>
    """
    values = as_numbers(x)
    values = np.sort(values[values == values])
    n = len(values)
    if not 3 <= n <= 5000:
        raise PylmError(f"sample size must be between 3 and 5000, not {n}")
    spread = values.item(-1) - values.item(0)
    if spread == 0:
        raise PylmError("all 'x' values are identical")
    statistic = p_value = NAN
    if math.isfinite(spread):
        centred = (values - values[n // 2]) / spread
        centred -= centred.sum() / n
        # 1 - W, as the share that a line in the weights leaves unexplained, keeps its digits near W = 1.
        rest = centred - (centred @ _weights(n)) * _weights(n)
        shortfall = float(rest @ rest / (centred @ centred))
        statistic, p_value = 1 - shortfall, _p_value(shortfall, n)
    return HypothesisTest(
        {
            "statistic": {"W": statistic},
            "p.value": p_value,
            "method": "Shapiro-Wilk normality test",
            "data.name": typed_names("shapiro_test", x),
        }
    )
