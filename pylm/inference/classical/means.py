"""Student's and Welch's t tests."""

import math
import sys
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from pylm.base.covariance import variance
from pylm.base.inputs import as_number
from pylm.base.means import mean
from pylm.errors import PylmError
from pylm.inference.classical.result import HypothesisTest, confidence_interval
from pylm.inference.classical.samples import (
    Samples,
    complete_pairs,
    formula_call,
    given_samples,
    grouped_samples,
)
from pylm.inference.classical.sides import checked_alternative, checked_level, limits, p_value


class _Comparison(NamedTuple):
    """What one kind of t test estimates, and how precisely."""

    method: str
    quantity: str
    means: dict[str, float]
    value: float
    error: float
    df: float


def t_test(
    x: Any = None,
    y: Any = None,
    alternative: str = "two.sided",
    mu: float = 0,
    paired: bool = False,
    var_equal: bool = False,
    conf_level: float = 0.95,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
) -> HypothesisTest:
    """Test whether a mean, or the difference of two means, is `mu`; NAs are dropped.

    Give one or two vectors, or a formula with `data`: "response ~ group", "response ~ 1" or
    "Pair(x, y) ~ 1". Unless `var_equal`, two samples get Welch's degrees of freedom.

    >>> from pylm import t_test
    >>> from pylm.datasets import ToothGrowth
    >>> round(t_test("len ~ supp", data=ToothGrowth).p_value, 5)
    0.06063
    """
    alternative, level, mu = checked_alternative(alternative), checked_level(conf_level), as_number(mu, "mu")
    if math.isnan(mu):
        raise PylmError("'mu' must be a single number")
    call = formula_call(x, y, formula, data, subset)
    samples = given_samples("t_test", x, y) if call is None else grouped_samples(call)
    if paired and samples.groups:
        raise PylmError("cannot use 'paired' in formula method: give two vectors, or \"Pair(x, y) ~ 1\"")
    found = _compared(samples, paired or samples.is_paired, var_equal)
    if not math.isfinite(found.error):
        raise PylmError("the data hold infinite values, or values too large to square")
    if found.error <= 10 * sys.float_info.epsilon * max(map(abs, found.means.values())):
        raise PylmError("data are essentially constant")
    t = (found.value - mu) / found.error
    ends = limits(alternative, level, lambda p: found.value + found.error * _t_quantile(p, found.df))
    return HypothesisTest(
        {
            "statistic": {"t": t},
            "parameter": {"df": float(found.df)},
            "p.value": p_value(alternative, special.stdtr(found.df, t), special.stdtr(found.df, -t)),
            "conf.int": confidence_interval(*ends, level),
            "estimate": found.means,
            "null.value": {found.quantity: mu},
            "stderr": found.error,
            "alternative": alternative,
            "method": found.method,
            "data.name": samples.name,
        }
    )


def _t_quantile(p: float, df: float) -> float:
    return float(special.stdtrit(df, p)) if 0 < p < 1 else math.copysign(math.inf, p - 0.5)


def _compared(samples: Samples, paired: bool, var_equal: bool) -> _Comparison:
    x, y = samples.x, samples.y
    if y is None:
        if paired:
            raise PylmError("'y' is missing for paired test")
        return _one_sample(x[x == x], "One Sample t-test", "mean", "mean of x")
    if paired:
        with np.errstate(all="ignore"):
            differences = np.subtract(*complete_pairs(x, y))
        return _one_sample(differences, "Paired t-test", "mean difference", "mean difference")
    return _two_samples(x[x == x], y[y == y], samples.groups, var_equal)


def _one_sample(x: np.ndarray, method: str, quantity: str, label: str) -> _Comparison:
    if len(x) < 2:
        raise PylmError("not enough 'x' observations: the test needs two")
    centre = mean(x)
    return _Comparison(method, quantity, {label: centre}, centre, math.sqrt(variance(x) / len(x)), len(x) - 1)


def _two_samples(
    x: np.ndarray, y: np.ndarray, groups: tuple[str, ...] | None, var_equal: bool
) -> _Comparison:
    for name, sample in (("x", x), ("y", y)):
        if len(sample) < (1 if var_equal else 2) or len(x) + len(y) < 3:
            raise PylmError(f"not enough '{name}' observations: the samples have {len(x)} and {len(y)}")
    if var_equal:
        df: float = len(x) + len(y) - 2
        pooled = sum((len(sample) - 1) * variance(sample) for sample in (x, y) if len(sample) > 1) / df
        spread = pooled * (1 / len(x) + 1 / len(y))
    else:
        from_x, from_y = variance(x) / len(x), variance(y) / len(y)
        spread = from_x + from_y
        share = from_x / spread if spread else 0.5
        df = 1 / (share**2 / (len(x) - 1) + (1 - share) ** 2 / (len(y) - 1))
    labels = [f"mean in group {group}" for group in groups] if groups else ["mean of x", "mean of y"]
    between = f" between group {groups[0]} and group {groups[1]}" if groups else ""
    means = mean(x), mean(y)
    return _Comparison(
        f"{'' if var_equal else 'Welch'} Two Sample t-test",
        f"difference in means{between}",
        dict(zip(labels, means)),
        means[0] - means[1],
        math.sqrt(spread),
        df,
    )
