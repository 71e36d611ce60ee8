"""The Bonferroni test of each row as an outlier."""

from typing import Any

import numpy as np
from scipy import special

from pylm.base.inputs import as_number
from pylm.errors import PylmError
from pylm.inference.regression.fits import check_residuals, linear_fit
from pylm.linear.influence.measures import rstudent
from pylm.printing.numbers import format_number
from pylm.printing.rounding import signif
from pylm.values.export import Exportable, TextTable
from pylm.values.labels import label_text, select
from pylm.values.missing import NA
from pylm.values.record import Record
from pylm.values.table import Table
from pylm.values.vector import Vector


class Outliers(Record, Exportable):
    """What `outlierTest` returns."""

    def _table(self, digits: int | None) -> Table:
        digits, adjusted = 5 if digits is None else digits, np.asarray(self["bonf.p"])
        columns = {
            "rstudent": np.asarray(self["rstudent"]),
            "unadjusted p-value": signif(self["p"], digits),
            "Bonferroni p": np.where(adjusted > 1, NA, signif(adjusted, digits)),
        }
        return Table(columns, self["rstudent"].names)

    def _export_table(self, digits: int | None) -> TextTable:
        return self._table(digits)._export_table(None)

    def format(self, digits: int | None = None) -> str:
        """Return R's printed text, with p-values to `digits`, by default 5."""
        table = self._table(digits).format()
        if self["signif"]:
            return table
        cutoff = format_number(self["cutoff"])
        return f"No Studentized residuals with Bonferroni p < {cutoff}\nLargest |rstudent|:\n{table}"


def outlierTest(
    model: Any, cutoff: float = 0.05, n_max: float = 10, order: bool = True, labels: Any = None
) -> Outliers:
    """Report up to `n_max` rows whose Bonferroni p-value is at most `cutoff`, or else the most extreme row.

    With `order` the largest studentised residuals come first. `labels` renames the rows of `rstudent`.

    >>> from pylm import lm, outlierTest
    >>> from pylm.datasets import cars
    >>> outlierTest(lm("dist ~ speed", data=cars))
    No Studentized residuals with Bonferroni p < 0.05
    Largest |rstudent|:
       rstudent unadjusted p-value Bonferroni p
    49 3.184993          0.0025707      0.12853
    """
    fit = linear_fit("outlierTest", model)
    cutoff, n_max = as_number(cutoff, "cutoff"), as_number(n_max, "n_max")
    if not (cutoff >= 0 and n_max >= 1):
        raise PylmError("'cutoff' must be 0 or more, and 'n_max' 1 or more")
    check_residuals(fit)
    if (df := fit.df_residual - 1) < 1:
        raise PylmError("residual df = 1: the fit without a row has none left to judge that row by")
    residuals = rstudent(fit)
    values, names = np.asarray(residuals), residuals.names
    if labels is not None:
        names = [label_text(label) for label in np.ravel(np.asarray(labels, dtype=object))]
        if len(names) != len(values):
            raise PylmError(
                f"Number of labels ({len(names)}) does not correspond to the {len(values)} residuals"
            )
    sizes = np.abs(values)
    count = np.count_nonzero(is_known := sizes == sizes)
    rows = np.array([np.where(is_known, sizes, -1.0).argmax()])
    p_values = 2 * special.stdtr(df, -sizes[rows])
    if is_significant := bool(count * p_values[0] <= cutoff):
        rows = _significant(sizes, df, cutoff / count)
        rows = rows[np.argsort(-sizes[rows], kind="stable")] if order else rows
        rows = rows[: int(min(n_max, len(rows)))]
        p_values = 2 * special.stdtr(df, -sizes[rows])
    shown = list(select(names, rows) or ())
    return Outliers(
        {
            "rstudent": Vector(values[rows], shown),
            "p": Vector(p_values, shown),
            "bonf.p": Vector(count * p_values, shown),
            "signif": is_significant,
            "cutoff": cutoff,
        }
    )


def _significant(sizes: np.ndarray, df: int, level: float) -> np.ndarray:
    """Return the rows whose p-value is at most `level`. Tail areas are slow, so most rows get none."""
    critical = -special.stdtrit(df, min(max(level / 2, 1e-30), 0.5))
    rows = np.flatnonzero(sizes >= 0.999 * critical - 1e-9)
    return rows[2 * special.stdtr(df, -sizes[rows]) <= level * (1 + 1e-15)]
