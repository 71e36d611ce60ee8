"""Tukey's honest significant differences, with Kramer's standard errors for groups of unequal size."""

import itertools
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from pylm.base.distributions import ptukey, qtukey
from pylm.errors import PylmError, suggestion, warn
from pylm.language.deparse import deparse
from pylm.language.syntax import Call
from pylm.linear.model import LinearModel
from pylm.linear.variance.fit import VarianceModel, variance_model
from pylm.linear.variance.projections import Cells, cell_count, cell_means, factor_terms
from pylm.models.model import method_of
from pylm.printing.numbers import format_number
from pylm.printing.rounding import round_numbers
from pylm.settings import checked_digits
from pylm.values.display import format_list
from pylm.values.export import Exportable, TextTable, stacked
from pylm.values.matrix import Matrix
from pylm.values.missing import NA, NAN, undefined_as_nan
from pylm.values.record import Record

MOST_MEANS = 2000
_COLUMNS = ("diff", "lwr", "upr", "p adj")


class TukeyComparisons(Record, Exportable):
    """What `TukeyHSD` returns: for each term, a matrix with a row for each pair of its levels."""

    def __init__(self, tables: Mapping[str, Matrix], call: Call, level: float, is_ordered: bool) -> None:
        super().__init__(tables)
        self.conf_level, self._call, self._is_ordered = level, call, is_ordered

    def _export_table(self, digits: int | None) -> TextTable:
        return stacked({term: table._export_table(digits) for term, table in self.items()})

    def format(self, digits: int | None = None, *args: Any, **arguments: Any) -> str:
        """Return R's printed text, in which the p-values have `digits` decimals."""
        digits, tables = checked_digits(digits), []
        for name, table in self.items():
            values = np.array(table)
            values[:, -1] = round_numbers(values[:, -1], digits)
            tables.append((name, table.like(values)))
        lines = [
            "  Tukey multiple comparisons of means",
            f"    {format_number(100 * self.conf_level)}% family-wise confidence level",
            *["    factor levels have been ordered"] * self._is_ordered,
            f"\nFit: {deparse(self._call)}\n",
        ]
        return "\n".join([*lines, format_list(tables, "", digits, **arguments)])


@method_of(VarianceModel)
def TukeyHSD(x: Any, which: Any = None, ordered: bool = False, conf_level: float = 0.95) -> TukeyComparisons:
    """Compare each pair of levels of the factors of an `aov` fit, with intervals that all hold at once.

    `which` has the labels of terms, or their numbers from 1. If `ordered`, every difference is positive.
    In a weighted fit the means are weighted, and a level's size is the sum of its weights.

    >>> from pylm import TukeyHSD, aov
    >>> from pylm.datasets import PlantGrowth
    >>> TukeyHSD(aov("weight ~ group", data=PlantGrowth))["group"]
                diff        lwr       upr      p adj
    trt1-ctrl -0.371 -1.0622161 0.3202161 0.39087114
    trt2-ctrl  0.494 -0.1972161 1.1852161 0.19799599
    trt2-trt1  0.865  0.1737839 1.5562161 0.01200642
    """
    fit = variance_model(x, "TukeyHSD")
    if not isinstance(conf_level, Real) or not 0 < float(conf_level) < 1:
        raise PylmError(f"'conf_level' must be one number between 0 and 1, such as 0.95, not {conf_level!r}")
    terms = _chosen(fit, factor_terms(fit), which)
    for label, term in terms.items():
        if (count := cell_count(fit, term)) > MOST_MEANS:
            raise PylmError(
                f"'{label}' has {count:,} means, and TukeyHSD() compares at most {MOST_MEANS:,}: "
                "name other terms in 'which'"
            )
    if fit.df_residual < 2:
        warn(
            f"NaNs produced: intervals need 2 residual degrees of freedom, and the fit has {fit.df_residual}"
        )
    tables = {label: _pairs(fit, cell_means(fit, term), ordered, conf_level) for label, term in terms.items()}
    return TukeyComparisons(tables, fit.request.call, float(conf_level), bool(ordered))


def _chosen(fit: LinearModel, terms: dict[str, int], which: Any) -> dict[str, int]:
    if which is None:
        return terms
    by_number: dict[Any, str] = dict(enumerate(fit.frame.terms.term_labels, 1))
    asked = [
        by_number.get(each, str(each)) if np.isscalar(each) else str(each)
        for each in np.ravel(np.asarray(which, dtype=object))
    ]
    others = [label for label in asked if label not in terms]
    if len(others) == len(asked):
        hint = suggestion(others[0], terms) if others else ""
        raise PylmError(f"'which' specified no factors: choose from {', '.join(terms)}.{hint}")
    if others:
        warn(f"'which' specified some non-factors which will be dropped: {', '.join(others)}")
    return {label: terms[label] for label in asked if label in terms}


def _pairs(fit: LinearModel, cells: Cells, is_ordered: bool, level: float) -> Matrix:
    names = [":".join(each[::-1]) for each in itertools.product(*reversed(cells.levels.values()))]
    count, df = len(names), fit.df_residual
    order = np.argsort(cells.values, kind="stable") if is_ordered else np.arange(count)
    earlier, later = (order[places] for places in np.triu_indices(count, 1))
    table = np.full((len(later), len(_COLUMNS)), NAN)
    table[:, 0] = differences = cells.values[later] - cells.values[earlier]
    if df >= 2:
        with np.errstate(all="ignore"):
            errors = fit.scale() * np.sqrt((1 / cells.sizes[later] + 1 / cells.sizes[earlier]) / 2)
            margins, ranges = qtukey(level, count, df) * errors, np.abs(differences) / errors
        table[:, 1], table[:, 2] = differences - margins, differences + margins
        table[:, 3] = undefined_as_nan(np.asarray(ptukey(ranges, count, df, lower_tail=False)))
    table[np.isnan(differences)] = NA
    return Matrix(
        table, [f"{names[i]}-{names[j]}" for i, j in zip(later.tolist(), earlier.tolist())], _COLUMNS
    )
