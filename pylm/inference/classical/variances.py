"""The F test that compares two variances."""

from typing import Any

import numpy as np

from pylm.base.covariance import variance
from pylm.base.distributions import pf, qf
from pylm.base.inputs import as_number
from pylm.errors import PylmError
from pylm.inference.classical.result import HypothesisTest, confidence_interval
from pylm.inference.classical.samples import formula_call, given_samples, grouped_samples, typed_names
from pylm.inference.classical.sides import checked_alternative, checked_level, limits, p_value
from pylm.values.record import Record


def var_test(
    x: Any = None,
    y: Any = None,
    ratio: float = 1,
    alternative: str = "two.sided",
    conf_level: float = 0.95,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
) -> HypothesisTest:
    """Test whether the variances of two normal samples are in the given `ratio`.

    Give two vectors, two linear models (for their residual variances), or "response ~ group" with `data`.

    >>> from pylm import var_test
    >>> round(var_test([1, 2, 3, 4], [1, 5, 9]).p_value, 4)
    0.0994
    """
    alternative, level = checked_alternative(alternative), checked_level(conf_level)
    ratio = as_number(ratio, "ratio")
    if not 0 < ratio < np.inf:
        raise PylmError("'ratio' must be a single positive number")
    (top, df1), (bottom, df2), name = _variances(x, y, formula, data, subset)
    with np.errstate(all="ignore"):
        estimate = np.float64(top) / bottom
        ends = limits(
            alternative, level, lambda p: estimate / qf(p, df1, df2, lower_tail=False) if p < 1 else np.inf
        )
    f = float(estimate / ratio)
    below = pf(f, df1, df2)
    return HypothesisTest(
        {
            "statistic": {"F": f},
            "parameter": {"num df": df1, "denom df": df2},
            "p.value": p_value(alternative, below, 1 - below),
            "conf.int": confidence_interval(*ends, level),
            "estimate": {"ratio of variances": estimate},
            "null.value": {"ratio of variances": ratio},
            "alternative": alternative,
            "method": "F test to compare two variances",
            "data.name": name,
        }
    )


def _variances(x: Any, y: Any, formula: Any, data: Any, subset: Any) -> tuple[Any, Any, str]:
    """Return each variance with its degrees of freedom, and the name of the data."""
    call = formula_call(x, y, formula, data, subset)
    if all(isinstance(each, Record) and "df.residual" in each for each in (x, y)):
        return _of_residuals(x, "x"), _of_residuals(y, "y"), typed_names("var_test", x, y)
    samples = given_samples("var_test", x, y) if call is None else grouped_samples(call)
    if samples.y is None:
        raise PylmError('argument "y" is missing: give two samples, or a formula "response ~ group"')
    return _of_sample(samples.x, "x"), _of_sample(samples.y, "y"), samples.name


def _of_sample(sample: np.ndarray, name: str) -> tuple[float, int]:
    finite = sample[np.isfinite(sample)]
    if len(finite) < 2:
        raise PylmError(f"not enough '{name}' observations: the test needs two in each sample")
    return variance(finite), len(finite) - 1


def _of_residuals(model: Any, name: str) -> tuple[float, int]:
    df = int(model["df.residual"])
    if df < 1:
        raise PylmError(f"not enough '{name}' observations: the model has no residual degrees of freedom")
    return float(model.deviance()) / df, df
