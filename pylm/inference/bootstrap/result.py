"""What `Boot` returns, and its summary, covariance and confidence limits."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from pylm import settings
from pylm.base.covariance import cov, sd
from pylm.base.inputs import as_numbers
from pylm.errors import PylmError, match_choice, warn
from pylm.files.names import make_names
from pylm.inference.bootstrap import intervals
from pylm.inference.bootstrap.resamples import Resamples
from pylm.printing.numbers import number_text
from pylm.printing.rounding import round_number
from pylm.values.labels import locate
from pylm.values.matrix import Matrix
from pylm.values.missing import NA, undefined_as_nan
from pylm.values.record import Record
from pylm.values.table import Table

_LIMITS = {
    "bca": ("bca", intervals.percentile_limits),
    "norm": ("normal", intervals.normal_limits),
    "basic": ("basic", intervals.basic_limits),
    "perc": ("percent", intervals.percentile_limits),
}


class Bootstrap(Record):
    """Replicates of a statistic: `t0` is its value on the data, and `t` has a row for each of `R` resamples.

    A replicate that could not be fitted is a row of NA, which the methods leave out.

    >>> from pylm import Boot, lm, set_seed
    >>> from pylm.datasets import mtcars
    >>> set_seed(1)
    >>> Boot(lm("mpg ~ wt", data=mtcars), R=99).t[:2]
         (Intercept)        wt
    [1,]    31.19842 -3.636271
    [2,]    34.49727 -4.346406
    """

    def __init__(self, t0: Any, t: Matrix, resamples: Resamples, call: str) -> None:
        t.flags.writeable = False
        super().__init__({"t0": t0, "t": t, "R": len(t), "sim": "ordinary", "stype": "i"})
        self._estimates = as_numbers(t0).ravel(order="F").copy()
        self._replicates = t.view(np.ndarray)
        self._labels = list(t.colnames or ())
        self._call = call
        strata = resamples.strata.max() + 1
        self._title = "STRATIFIED BOOTSTRAP" if strata > 1 else "ORDINARY NONPARAMETRIC BOOTSTRAP"
        # BCa limits regress the replicates on the rows drawn, which takes more replicates than rows.
        self._resamples = resamples if resamples.count > resamples.size - strata else None

    def format(self, digits: int | None = None, *args: Any, **arguments: Any) -> str:
        """R's printed text."""
        lines = ["", self._title, "", "", "Call:", self._call, "", "", "Bootstrap Statistics :"]
        lost = np.isnan(self._replicates).all(axis=0)
        if (shown := np.flatnonzero(~lost)).size:
            described = [self._describe(column) for column in shown]
            values = [[each[key] for key in ("original", "bootBias", "bootSE")] for each in described]
            rownames = [f"t{column + 1}*" for column in shown]
            table = Matrix(values, rownames, ["original", " bias  ", " std. error"])
            lines.append(table.format(digits, *args, **arguments))
        lines += [f"WARNING: All values of t{column + 1}* are NA" for column in np.flatnonzero(lost)]
        return "\n".join(lines)

    def summary(self, parm: Any = None, high_moments: bool = False, extremes: bool = False) -> "BootSummary":
        """Each statistic's bias, standard error and median, and if asked its range, skewness and kurtosis."""
        columns = np.flatnonzero(~np.isnan(self._estimates))
        labels = [self._labels[column] for column in columns]
        if len(set(labels)) < len(labels):
            labels = make_names(labels, unique=True)
        chosen = np.arange(len(columns)) if parm is None else _positions(labels, parm)
        keys = ["R", "original", "bootBias", "bootSE", "bootMed"]
        keys += ["bootMin", "bootMax", "bootRange"] * bool(extremes)
        keys += ["bootSkew", "bootKurtosis"] * bool(high_moments)
        described = [self._describe(column) for column in columns[chosen]]
        table = {key: np.array([each[key] for each in described]) for key in keys}
        return BootSummary(table, [labels[position] for position in chosen])

    def vcov(self, use: str = "complete.obs") -> Matrix:
        """The covariance of the replicates; `use` is as for `cov`."""
        incomplete = np.isnan(self._replicates).any(axis=1).sum()
        if incomplete and use == "complete.obs":
            warn(f"{incomplete} bootstrap samples returned NA and were omitted")
        return cov(self["t"], use=use)

    def confint(self, parm: Any = None, level: Any = 0.95, type: str = "bca") -> "BootLimits":
        """Confidence limits of `type` "bca", "norm", "basic" or "perc", for one `level` or several.

        With fewer replicates than rows, or all on one side of the estimate, "bca" falls back to "perc".
        """
        type = match_choice("type", type, tuple(_LIMITS))
        tails = _tails(level)
        columns = (
            np.flatnonzero(~np.isnan(self._estimates)) if parm is None else _positions(self._labels, parm)
        )
        samples = [(self._varying(column), self._estimates[column]) for column in columns]
        areas = [tails] * len(columns)
        if type == "bca":
            skews = self._accelerations[columns]
            adjusted = [
                intervals.adjusted_tails(*sample, tails, skew) for sample, skew in zip(samples, skews)
            ]
            if np.isnan(adjusted).any():
                warn("BCa method fails for this problem.  Using 'perc' instead")
                type = "perc"
            else:
                areas = adjusted
        kind, limits_of = _LIMITS[type]
        values = np.reshape(
            [limits_of(*sample, area) for sample, area in zip(samples, areas)], (-1, len(tails))
        )
        percents = [f"{number_text(round_number(100 * tail, 1))} %" for tail in tails.tolist()]
        limits = BootLimits(values, [self._labels[column] for column in columns], percents)
        limits.kind = kind
        return limits

    @cached_property
    def _accelerations(self) -> np.ndarray:
        if self._resamples is None:
            return np.full(len(self._labels), np.nan)
        return intervals.accelerations(self._resamples, self._replicates)

    def _varying(self, column: Any) -> np.ndarray:
        """The finite replicates of one statistic, if they are enough for an interval."""
        values = self._replicates[:, column]
        values = values[np.isfinite(values)]
        if len(values) and np.ptp(values) > 1e-13 * np.abs(values).max():
            return values
        state = f"equal to {values[0]:.7g}" if len(values) else "missing"
        raise PylmError(
            f"All values of t are {state} for '{self._labels[column]}': cannot calculate confidence "
            "intervals. Choose the other statistics with 'parm', or raise R."
        )

    def _describe(self, column: Any) -> dict[str, float]:
        values = self._replicates[:, column]
        values, original = values[~np.isnan(values)], self._estimates[column]
        with np.errstate(all="ignore"):
            mean, spread = np.divide(values.sum(), len(values)), sd(values)
            scores = (values - mean) / spread
            low, high = values.min(initial=np.inf), values.max(initial=-np.inf)
            skewness, kurtosis = (np.divide(np.sum(scores**power), len(values)) for power in (3, 4))
            computed = {
                "bootBias": mean - original,
                "bootSE": spread,
                "bootMed": np.median(values) if len(values) else NA,
                "bootMin": low,
                "bootMax": high,
                "bootRange": high - low,
                "bootSkew": skewness,
                "bootKurtosis": kurtosis - 3,
            }
        marked = undefined_as_nan(list(computed.values())).tolist()
        return {"R": len(values), "original": original, **dict(zip(computed, marked))}


class BootSummary(Table):
    """The table that `summary` makes of a bootstrap."""

    def format(self, digits: int | None = None, *args: Any, **arguments: Any) -> str:
        """R's printed text: a number of replicates that all the statistics share goes above the table."""
        digits = max(settings.current.digits - 2, 3) if digits is None else digits
        if "R" not in self or len(self.rownames) < 2 or np.ptp(self["R"]):
            return super().format(digits, *args, **arguments)
        rest = self.with_columns({name: column for name, column in self.items() if name != "R"})
        heading = f"\nNumber of bootstrap replications R = {number_text(float(self['R'][0]))} \n"
        return heading + rest.format(digits, *args, **arguments)


class BootLimits(Matrix):
    """Confidence limits that print under the name of their `kind`."""

    kind: str | None = None

    def format(self, digits: int | None = None, **arguments: Any) -> str:
        """R's printed text."""
        heading = f"Bootstrap {self.kind} confidence intervals\n\n" if self.kind else ""
        return heading + super().format(digits, **arguments)


def _positions(labels: Sequence[str], parm: Any) -> np.ndarray:
    try:
        return np.atleast_1d(np.arange(len(labels))[locate(labels, parm)])
    except IndexError:
        raise PylmError(
            f"subscript out of bounds: 'parm' must give names, or positions from 0 to {len(labels) - 1}"
        ) from None


def _tails(level: Any) -> np.ndarray:
    """The areas below the limits, in increasing order."""
    levels = np.sort(as_numbers(level, "level").ravel())
    if not levels.size or not ((levels > 0) & (levels < 1)).all():
        raise PylmError("'level' must be between 0 and 1, such as 0.95")
    lower = (1 - levels) / 2
    return np.concatenate([lower[::-1], 1 - lower])
