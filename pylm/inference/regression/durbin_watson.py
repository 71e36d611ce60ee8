"""car's Durbin-Watson test: several lags, with p-values from a bootstrap on R's random stream."""

from typing import Any

import numpy as np

from pylm.base.inputs import as_count, numbers_or_none
from pylm.errors import PylmError, match_choice
from pylm.inference.regression.fits import check_residuals, linear_fit, refusal
from pylm.inference.regression.rows import WeightedRows
from pylm.linalg.triangle import norm
from pylm.models.model import Model
from pylm.random import rnorm
from pylm.random.indices import indices_with_replacement
from pylm.values.record import Record
from pylm.values.table import Table
from pylm.values.vector import Vector

_RELATIONS = {"two.sided": " != ", "positive": " > ", "negative": " < "}
_BATCH_CELLS = 2**16


class DurbinWatson(Record):
    """What `durbinWatsonTest` returns for a model."""

    def format(self, digits: int | None = None) -> str:
        """Return R's printed text. As in car, `digits` has no effect."""
        lags = len(self["dw"])
        columns = {"lag": np.arange(1, lags + 1), "Autocorrelation": self["r"], "D-W Statistic": self["dw"]}
        if "p" in self:
            columns["p-value"] = self["p"]
        claim = f"rho{'[lag]' * (lags > 1)}{_RELATIONS[self['alternative']] if 'p' in self else ''}0"
        return f"{Table(columns).format(row_names=False)}\n Alternative hypothesis: {claim}"


def durbinWatsonTest(
    model: Any,
    max_lag: int = 1,
    simulate: bool = True,
    reps: int = 1000,
    method: str = "resample",
    alternative: str = "two.sided",
) -> DurbinWatson | Vector:
    """Return the autocorrelations of a linear fit's residuals up to `max_lag`, with Durbin-Watson tests.

    The p-values come from `reps` sets of errors, resampled from the residuals or, with `method="normal"`,
    normal. For one lag `alternative` may be "positive" or "negative". A vector of residuals gets the
    statistics alone.

    >>> from pylm import durbinWatsonTest, lm, set_seed
    >>> from pylm.datasets import mtcars
    >>> set_seed(1)
    >>> durbinWatsonTest(lm("mpg ~ wt + hp", data=mtcars))
     lag Autocorrelation D-W Statistic p-value
       1       0.2954091      1.362399   0.062
     Alternative hypothesis: rho != 0
    """
    if not isinstance(model, Model):
        return _of_vector(model, max_lag)
    method = match_choice("method", method, ("resample", "normal"))
    spelled = alternative.replace("_", ".") if isinstance(alternative, str) else alternative
    alternative = match_choice("alternative", spelled, tuple(_RELATIONS))
    rows = WeightedRows(linear_fit("durbinWatsonTest", model))
    check_residuals(rows.fit)
    lags, errors = _lags(max_lag, rows.count), rows.unit_errors()
    alternative = alternative if len(lags) == 1 else "two.sided"
    statistics = _statistics(errors[None], lags)[0]
    parts = {"r": Vector([errors[lag:] @ errors[:-lag] for lag in lags]), "dw": Vector(statistics)}
    if simulate:
        if (reps := as_count(reps, "reps")) < 1:
            raise PylmError("'reps' must be 1 or more; for no p-values pass simulate=False")
        differences = _simulated(rows, lags, reps, method) - statistics
        smaller, larger = (differences < 0).mean(axis=0), (differences > 0).mean(axis=0)
        sides = {"positive": smaller, "negative": larger, "two.sided": 2 * np.minimum(larger, 1 - larger)}
        parts["p"] = Vector(sides[alternative])
    return DurbinWatson(parts | {"alternative": alternative})


dwt = durbinWatsonTest


def _of_vector(given: Any, max_lag: Any) -> Vector:
    errors = None if isinstance(given, Record | str) else numbers_or_none(given)
    if errors is None or errors.ndim != 1 or not len(errors):
        raise refusal("durbinWatsonTest", given, "a fit from lm() or aov(), or a vector of residuals")
    if not np.isfinite(errors).all():
        raise PylmError("residuals include missing values: leave them out, as with na_omit(residuals)")
    return Vector(_statistics(errors[None] / (norm(errors) or 1.0), _lags(max_lag, len(errors)))[0])


def _lags(max_lag: Any, count: int) -> range:
    if not 0 < (max_lag := as_count(max_lag, "max_lag")) < count:
        raise PylmError(f"'max_lag' must be 1 or more, and less than the number of residuals, {count}")
    return range(1, max_lag + 1)


def _statistics(errors: np.ndarray, lags: range) -> np.ndarray:
    """Return the statistic of each row of `errors`, at each lag."""
    steps = (errors[:, lag:] - errors[:, :-lag] for lag in lags)
    with np.errstate(invalid="ignore"):
        return (np.array([np.vecdot(step, step) for step in steps]) / np.vecdot(errors, errors)).T


def _simulated(rows: WeightedRows, lags: range, reps: int, method: str) -> np.ndarray:
    """Return the statistics of `reps` refits. Their residuals are the new errors less their projection."""
    basis, errors, count = rows.basis(), rows.unit_errors(), rows.count
    batch, statistics = max(_BATCH_CELLS // count, min(len(basis), 8), 1), []
    for start in range(0, reps, batch):
        size = count * min(batch, reps - start)
        drawn = errors.take(indices_with_replacement(count, size)) if method == "resample" else rnorm(size)
        drawn = np.asarray(drawn).reshape(-1, count)
        drawn -= (drawn @ basis.T) @ basis
        statistics.append(_statistics(drawn, lags))
    return np.vstack(statistics)
