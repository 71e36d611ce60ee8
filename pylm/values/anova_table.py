"""Tables of tests: analysis of variance, and coefficients with their stars."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pylm.errors import PylmError
from pylm.printing.coefficients import STAR_LIMITS, coefficient_cells, format_coefmat, significance_stars
from pylm.printing.numbers import EPSILON
from pylm.settings import current
from pylm.values.conversion import as_matrix, numbers_with_na
from pylm.values.export import TextTable
from pylm.values.labels import Labels
from pylm.values.matrix import Matrix
from pylm.values.table import Table


class AnovaTable(Table):
    """A table that prints as R's `anova` objects do: under a heading, with stars and with blanks for NA.

    Each string of `heading` is followed by a newline.

    >>> columns = {"Df": [1, 8], "F value": [4.5, None], "Pr(>F)": [0.2, None]}
    >>> AnovaTable(columns, ["x", "Residuals"], ["Tests"])
    Tests
              Df F value Pr(>F)
    x          1     4.5    0.2
    Residuals  8
    """

    def __init__(
        self, columns: Mapping[str, Any], rownames: Labels = None, heading: Sequence[str] | str = ()
    ) -> None:
        super().__init__(columns, rownames)
        self.heading = (heading,) if isinstance(heading, str) else tuple(heading)

    def _roles(self) -> dict[str, Any]:
        """What each column holds, which R too tells by its name."""
        names = self.colnames
        has_p = bool(names) and names[-1].startswith(("P(", "Pr("))
        tests = [j for j, name in enumerate(names) if name[1:7] == " value"]
        tests += [j for j, name in enumerate(names) if name in ("F", "Cp", "Chisq")]
        zapped = [j for j in range(len(names) - has_p) if j not in tests and not names[j].endswith("Df")]
        return {"has_Pvalue": has_p, "cs_ind": (), "tst_ind": tests, "zap_ind": zapped, "na_print": ""}

    def _numbers(self) -> np.ndarray:
        columns = [numbers_with_na(column) for column in self._arrays()]
        return np.array(columns, dtype=np.float64).reshape(self.shape[::-1])

    def format(self, digits: int | None = None, signif_stars: bool | None = None, **arguments: Any) -> str:
        """R's printed text. Further arguments, such as `signif_legend`, are those of `printCoefmat`."""
        roles = self._roles()
        arguments = {**roles, "P_values": roles["has_Pvalue"], **arguments}
        text = format_coefmat(
            self._numbers().T, self.rownames, self.colnames, digits, signif_stars, **arguments
        )
        return "\n".join([*self.heading, text])

    def _export_table(self, digits: int | None) -> TextTable:
        return coefficient_table(
            Matrix(self._numbers().T, self.rownames, self.colnames), digits, **self._roles()
        )


def coefficient_table(
    matrix: Matrix, digits: int | None = None, has_Pvalue: bool = True, **roles: Any
) -> TextTable:
    """The cells and stars of a coefficient table: what a summary's `_export_table` returns.

    >>> coefficient_table(Matrix([[1.5, 0.5, 3, 0.02]], ["x"], ["b", "se", "t", "p"])).columns
    [['1.5'], ['0.5'], ['3'], ['0.02'], ['*']]
    """
    columns = np.asarray(matrix, dtype=np.float64).T.tolist()
    cells = coefficient_cells(columns, has_Pvalue, digits, **roles)
    colnames, numeric = list(matrix.colnames or [""] * len(cells)), [True] * len(cells)
    if has_Pvalue and current.show_signif_stars and any(p < STAR_LIMITS[-1] for p in columns[-1]):
        colnames, cells, numeric = (
            [*colnames, ""],
            [*cells, significance_stars(columns[-1])],
            [*numeric, False],
        )
    return TextTable(colnames, cells, matrix.rownames, numeric)


def printCoefmat(
    x: Any,
    digits: int | None = None,
    signif_stars: bool | None = None,
    signif_legend: bool | None = None,
    dig_tst: int | None = None,
    cs_ind: Any = ...,
    tst_ind: Any = ...,
    zap_ind: Any = None,
    P_values: bool | None = None,
    has_Pvalue: bool | None = None,
    eps_Pvalue: float = EPSILON,
    na_print: str = "NA",
    **arguments: Any,
) -> None:
    """Print a matrix of estimates, standard errors, statistics and p-values as a summary does.

    `cs_ind` (estimates and standard errors), `tst_ind` (statistics) and `zap_ind` number the columns from 1,
    as in R; None means no column.

    >>> printCoefmat(Matrix([[1.5, 0.5, 3, 0.02]], ["x"], ["b", "se", "t", "Pr(>|t|)"]), signif_legend=False)
        b  se t Pr(>|t|)
    x 1.5 0.5 3     0.02 *
    """
    matrix = as_matrix(x)
    values = numbers_with_na(np.asarray(matrix))
    if (not isinstance(x, Table) and np.ndim(x) != 2) or values.dtype.kind not in "fiub":
        raise PylmError("'x' must be coefficient matrix/data frame")
    estimates, tests, zapped = (
        None if numbers is ... else [] if numbers is None else [int(j) - 1 for j in np.ravel(numbers)]
        for numbers in (cs_ind, tst_ind, zap_ind)
    )
    layout = digits, signif_stars, signif_legend, dig_tst, estimates, tests, zapped or ()
    p_values = P_values, has_Pvalue, eps_Pvalue
    print(format_coefmat(values, matrix.rownames, matrix.colnames, *layout, *p_values, na_print, **arguments))
