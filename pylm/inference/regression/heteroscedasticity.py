"""Score tests of constant error variance (Breusch and Pagan 1979; Koenker 1981; Cook and Weisberg 1983)."""

from typing import Any

import numpy as np
from scipy import special

from pylm.errors import PylmError
from pylm.inference.classical.result import HypothesisTest
from pylm.inference.regression.fits import (
    check_residuals,
    fit_or_formula,
    linear_fit,
    typed_model,
)
from pylm.inference.regression.rows import WeightedRows, chosen_rows, regress, widened
from pylm.inference.regression.side_variables import side_columns
from pylm.language.deparse import deparse
from pylm.language.formula import Formula, as_formula, is_formula
from pylm.language.syntax import Name
from pylm.linalg.triangle import norm
from pylm.printing.numbers import format_number, format_pvalue
from pylm.settings import current
from pylm.values.record import Record

_ROUNDING_ERROR = 1e-12


class ScoreTest(Record):
    """What `ncvTest` returns."""

    def format(self, digits: int | None = None) -> str:
        """Return R's printed text."""
        p_value = format_pvalue(self["p"], current.digits - 2 if digits is None else max(1, digits - 2))
        return (
            f"{self['test']} \nVariance formula: ~ {deparse(self['formula'].right)} \n"
            f"Chisquare = {format_number(self['ChiSquare'], digits)}, Df = {self['Df']}, p = {p_value}"
        )


def bptest(
    formula: Any, varformula: Any = None, studentize: bool = True, data: Any = None, weights: Any = None
) -> HypothesisTest:
    """Test whether the error variance depends on the regressors, or on the terms of `varformula`.

    `formula` is a linear fit, or a formula to fit to `data` with `weights`. A weighted fit is tested on its
    weighted residuals. Unless `studentize`, the test assumes normal errors.

    >>> from pylm import bptest, lm
    >>> from pylm.datasets import cars
    >>> model = lm("dist ~ speed", data=cars)
    >>> bptest(model)
    <BLANKLINE>
        studentized Breusch-Pagan test
    <BLANKLINE>
    data:  model
    BP = 3.2149, df = 1, p-value = 0.07297
    <BLANKLINE>
    """
    if weights is not None and not is_formula(formula):
        raise PylmError("'weights' go with a formula: a fitted model has its own; pass them to lm()")
    rows = WeightedRows(fit_or_formula("bptest", formula, data, weights=weights))
    squares = _squares(rows)
    if varformula is None:
        explained, df = _on_regressors(rows, squares)
    else:
        explained, df, squares = _on_formula(rows, squares, varformula, data, "varformula")
    if not df:
        raise PylmError(
            "the auxiliary variance regression requires at least an intercept and a regressor: "
            "name one that varies in 'varformula'"
        )
    variance = squares.var() if studentize else 2.0
    if variance < _ROUNDING_ERROR**2:
        raise PylmError("the residuals are all of one size, so the test is undefined: pass studentize=False")
    statistic = explained / variance
    return HypothesisTest(
        {
            "statistic": {"BP": statistic},
            "parameter": {"df": float(df)},
            "method": "studentized " * bool(studentize) + "Breusch-Pagan test",
            "p.value": {"BP": special.chdtrc(df, statistic)},
            "data.name": typed_model("bptest", formula),
        }
    )


def ncvTest(model: Any, var_formula: Any = None, *, data: Any = None) -> ScoreTest:
    """Test whether the error variance depends on the fitted values, or on the terms of `var_formula`.

    Those are looked up in `data`, which is by default the model's.

    >>> from pylm import lm, ncvTest
    >>> from pylm.datasets import cars
    >>> ncvTest(lm("dist ~ speed", data=cars))
    Non-constant Variance Score Test
    Variance formula: ~ fitted.values
    Chisquare = 4.650233, Df = 1, p = 0.031049
    """
    rows = WeightedRows(linear_fit("ncvTest", model))
    squares = _squares(rows)
    if var_formula is None:
        var_formula, df = Formula(None, Name("fitted.values")), 1
        means = rows.take(rows.fit.means[:, 0])
        spread = norm(centred := means - means.mean())
        explained = float(squares @ centred / spread) ** 2 if spread > _ROUNDING_ERROR * norm(means) else 0.0
    else:
        explained, df, _ = _on_formula(rows, squares, var_formula, data, "var_formula")
    return ScoreTest(
        {
            "formula": as_formula(var_formula),
            "formula.name": "Variance",
            "ChiSquare": explained / 2,
            "Df": df,
            "p": float(special.chdtrc(df, explained / 2)) if df else 1.0,
            "test": "Non-constant Variance Score Test",
        }
    )


def _squares(rows: WeightedRows) -> np.ndarray:
    """Return the squares of the weighted residuals, as shares of their mean, less 1."""
    check_residuals(rows.fit)
    return np.square(rows.unit_errors()) * rows.count - 1


def _on_regressors(rows: WeightedRows, squares: np.ndarray) -> tuple[float, int]:
    """Return the sum of squares that the model's columns and a constant explain, and its df."""
    if rows.weights is None and rows.fit.frame.terms.has_intercept:
        effects = np.sum([basis @ squares[span] for span, basis in rows.bases()], axis=0)
        return norm(effects) ** 2, len(effects) - 1
    has_constant = rows.fit.frame.terms.has_intercept
    columns = rows.columns if has_constant else widened(rows.columns, [np.ones(rows.count)])
    triangle = regress(squares, columns).triangle
    return norm(triangle.effects[:, 0]) ** 2, triangle.rank - 1


def _on_formula(
    rows: WeightedRows, squares: np.ndarray, formula: Any, data: Any, argument: str
) -> tuple[float, int, np.ndarray]:
    """As `_on_regressors`; also return the `squares` of the rows that are complete in the formula."""
    columns, known = side_columns(rows.fit, formula, data, argument)
    if rows.order is not None:
        columns = chosen_rows(columns, np.isin(known, rows.order))
        known = np.isin(rows.order, known)
    squares = squares[known]
    if not len(squares):
        raise PylmError(f"0 (non-NA) cases: '{argument}' is missing in every row of positive weight")
    triangle = regress(squares, columns).triangle
    return norm(triangle.effects[1:, 0]) ** 2, triangle.rank - 1, squares
