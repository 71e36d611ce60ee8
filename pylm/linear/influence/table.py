"""All the deletion diagnostics in one table, with the rows that stand out marked."""

import math
from typing import Any

import numpy as np
from scipy import special

from pylm.design.terms import Code
from pylm.errors import PylmError
from pylm.files.names import make_names
from pylm.language.deparse import deparse_lines
from pylm.linear.abbreviation import abbreviate
from pylm.linear.influence.measures import distances, fit_changes, influence_of, scaled_changes, volume_ratios
from pylm.linear.influence.rows import Influence
from pylm.linear.model import LinearModel
from pylm.models.model import Result, method_of
from pylm.printing.matrices import format_matrix
from pylm.printing.numbers import format_numbers
from pylm.printing.rounding import round_numbers
from pylm.settings import checked_digits, current, shown_digits
from pylm.values.export import Exportable, TextTable
from pylm.values.labels import select
from pylm.values.matrix import Matrix
from pylm.values.missing import NA
from pylm.values.table import Table
from pylm.values.vector import Vector

_MEASURES = ("dffit", "cov.r", "cook.d", "hat")


@method_of(LinearModel)
def influence_measures(model: Any, infl: Any = None) -> "InfluenceMeasures":
    """Return `dfbetas`, `dffits`, `covratio`, `cooks_distance` and `hatvalues`, side by side in `infmat`.

    `is.inf` marks the values past the usual cut-offs, and `summary` prints only the rows that have any.

    >>> from pylm import influence_measures, lm
    >>> influence_measures(lm("y ~ x", {"x": [1, 2, 3, 4, 9], "y": [1, 3, 2, 7, 4]}))["is.inf"]["5", :]
    dfb.1_  dfb.x  dffit  cov.r cook.d    hat
      TRUE   TRUE   TRUE  FALSE   TRUE  FALSE
    """
    return InfluenceMeasures(influence_of(model, "influence_measures", infl, needs_changes=True))


class InfluenceMeasures(Result, Exportable):
    """What `influence_measures` returns."""

    makers = {  # noqa: RUF012
        "infmat": lambda table: Matrix(table.values.copy(order="K"), table.labels, table.colnames),
        "is.inf": lambda table: Matrix(table.flags_with_na(), table.labels, table.colnames),
        "call": lambda table: Code(table.typed_call),
    }

    def __init__(self, infl: Influence) -> None:
        fit, rank, hats = infl.fit, infl.fit.triangle.rank, infl.hats[:, None]
        count = int(np.count_nonzero(hats))
        if not rank or count <= rank:
            raise PylmError(
                "too few cases i with h_ii > 0: influence_measures() needs a coefficient, and more rows "
                f"than coefficients; the model has {rank} for {count} such rows"
            )
        values = np.empty((len(hats), rank + len(_MEASURES)), order="F")
        scaled_changes(infl, out=values[:, :rank])
        values[:, -4:-3] = fit_changes(infl, infl.errors)
        values[:, -3:-2] = volume_ratios(infl, infl.errors)
        values[:, -2:-1] = distances(infl.errors, infl.whole_scales(), hats, rank)
        values[:, -1:] = hats
        self.values, self.labels = infl.shown(values, [*[0.0] * rank, NA, 1.0, NA, 0.0])
        self.flags = _past_cutoffs(self.values, rank, count)
        names = ["1_" if name == "(Intercept)" else name for name in fit.coefficient_names(False) or ()]
        self.colnames = [*(f"dfb.{name}" for name in abbreviate(names)), *_MEASURES]
        self.typed_call = fit.request.call

    def flags_with_na(self) -> np.ndarray:
        """Return which values are past their cut-offs, with None where a value is undefined."""
        is_missing = np.isnan(self.values)
        return np.where(is_missing, np.array(None), self.flags) if is_missing.any() else self.flags.copy()

    def _heading(self, title: str) -> str:
        return f"{title} of\n\t {' '.join(deparse_lines(self.typed_call))} :"

    def _table(self) -> Table:
        columns = dict(zip(make_names(self.colnames, unique=True), self.values.T))
        marks = np.array([" ", "*"], dtype=object)[self.flags.any(axis=1).view(np.int8)]
        return Table({**columns, "inf": marks}, self.labels)

    def _export_table(self, digits: int | None) -> TextTable:
        return self._table()._export_table(shown_digits(digits, 4))

    def format(self, digits: int | None = None, *args: Any, **arguments: Any) -> str:
        """Return R's printed text. Further arguments are those of a data frame."""
        digits = shown_digits(digits, 4)
        table = self._table().format(digits, *args, **arguments)
        return f"{self._heading('Influence measures')}\n\n{table}"

    def summary(self, digits: int | None = None) -> Any:
        """Print the marked rows, with `digits` decimals, and return their values. R's too prints at once."""
        rows = np.flatnonzero(self.flags.any(axis=1))
        print(self._heading("Potentially influential observations"))
        if not len(rows):
            print("NONE")
            return Vector(np.empty(0))
        values, labels = self.values[rows], select(self.labels, rows)
        decimals = max(2, current.digits - 5) if digits is None else checked_digits(digits)
        cells = np.array(format_numbers(round_numbers(values, decimals).ravel()), dtype=object)
        cells = (
            cells.reshape(values.shape) + np.array(["", "_*"], dtype=object)[self.flags[rows].view(np.int8)]
        )
        print("\n" + format_matrix(cells, labels, self.colnames, quote=False))
        return Matrix(values, labels, self.colnames)


def _past_cutoffs(values: np.ndarray, rank: int, count: int) -> np.ndarray:
    """Apply the cut-offs of Belsley, Kuh and Welsch (1980); for Cook's distance, the median of F."""
    df = count - rank
    limits = [3 * math.sqrt(rank / df), np.inf, special.fdtri(rank, df, 0.5), 3 * rank / count]
    bounds = np.array([*[1.0] * rank, *limits])
    flags = (values > bounds) | (values < -bounds)
    flags[:, -3] = np.abs(1 - values[:, -3]) > 3 * rank / df
    return flags
