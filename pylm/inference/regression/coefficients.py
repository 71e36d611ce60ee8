"""Tests and intervals for each coefficient, under any covariance matrix."""

from typing import Any

import numpy as np

from pylm.base.inputs import as_number
from pylm.errors import PylmError, suggestion
from pylm.inference.regression.estimates import Estimates, either_vcov, estimates_of
from pylm.inference.regression.fits import any_fit
from pylm.inference.regression.serial import AuxiliaryTest
from pylm.models.generics import df_residual
from pylm.models.intervals import wald_intervals
from pylm.models.wald import T_COLUMNS, Z_COLUMNS, coefficient_tests
from pylm.printing.coefficients import format_coefmat
from pylm.values.anova_table import coefficient_table
from pylm.values.export import TextTable
from pylm.values.matrix import Matrix
from pylm.values.vector import Vector


class CoefficientTests(Matrix):
    """What `coeftest` returns: a matrix that prints with stars. `object` is the model, if it was saved."""

    df: float = np.inf
    object: Any = None

    def format(self, digits: int | None = None, **arguments: Any) -> str:
        """Return R's printed text. The arguments are those of `printCoefmat`."""
        if self.colnames is None:  # numpy has reshaped it
            return super().format(digits, **arguments)
        table = format_coefmat(self, self.rownames, self.colnames, digits, **arguments)
        return f"\n{self.colnames[2][0]} test of coefficients:\n\n{table}\n"

    def _export_table(self, digits: int | None) -> TextTable:
        return coefficient_table(self, digits)

    def df_residual(self) -> float:
        """Return the degrees of freedom of the tests."""
        return self.df

    def coef(self) -> Vector:
        """Return the estimates."""
        return self[:, 0]

    def confint(self, parm: Any = None, level: float = 0.95) -> Matrix:
        """Return the confidence intervals that go with the tests."""
        values, errors = np.asarray(self).T[:2]
        return _intervals(values, errors, self.rownames or (), self.df, parm, level)


def coeftest(
    x: Any,
    vcov_: Any = None,
    df: float | None = None,
    *,
    save: bool = False,
    vcov: Any = None,
    **arguments: Any,
) -> CoefficientTests:
    """Test each coefficient of a fit from `lm` or `nls`.

    `vcov_`, or `vcov`, is a covariance matrix, or a function that makes one from the model and any further
    `arguments`. `df` is by default the model's; with 0 or infinity the tests are z tests.

    >>> from pylm import coeftest, lm, vcovHC
    >>> from pylm.datasets import cars
    >>> coeftest(lm("dist ~ speed", data=cars), vcovHC, type="HC1")
    <BLANKLINE>
    t test of coefficients:
    <BLANKLINE>
                Estimate Std. Error t value  Pr(>|t|)
    (Intercept) -17.5791     5.6562 -3.1080  0.003163 **
    speed         3.9324     0.4069  9.6643 7.654e-13 ***
    ---
    Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
    <BLANKLINE>
    """
    estimates, df = _estimates("coeftest", x, either_vcov(vcov_, vcov), df, arguments)
    values = coefficient_tests(estimates.values, estimates.errors(), df)
    values[np.isnan(estimates.values)] = estimates.values[np.isnan(estimates.values), None]
    tests = CoefficientTests(values, estimates.names, T_COLUMNS if df < np.inf else Z_COLUMNS)
    tests.df, tests.object = df, x if save else None
    return tests


def coefci(
    x: Any,
    parm: Any = None,
    level: float = 0.95,
    vcov_: Any = None,
    df: float | None = None,
    *,
    vcov: Any = None,
    **arguments: Any,
) -> Matrix:
    """Return the intervals that go with `coeftest`, for `parm`: names, or positions from 0.

    >>> from pylm import coefci, lm, vcovHC
    >>> from pylm.datasets import cars
    >>> coefci(lm("dist ~ speed", data=cars), "speed", vcov_=vcovHC)
             2.5 %   97.5 %
    speed 3.072788 4.79203
    """
    estimates, df = _estimates("coefci", x, either_vcov(vcov_, vcov), df, arguments)
    return _intervals(estimates.values, estimates.errors(), estimates.names, df, parm, level)


def _estimates(
    function: str, model: Any, vcov: Any, df: float | None, arguments: dict[str, Any]
) -> tuple[Estimates, float]:
    model = model if isinstance(model, AuxiliaryTest) else any_fit(function, model)
    df = df_residual(model) if df is None else as_number(df, "df")
    return estimates_of(model, vcov, True, **arguments), df if df > 0 else np.inf


def _intervals(
    values: np.ndarray, errors: np.ndarray, names: Any, df: float, parm: Any, level: float
) -> Matrix:
    if parm is not None and (wanted := np.atleast_1d(np.asarray(parm))).dtype.kind in "UOT":
        for name in wanted.tolist():
            if name not in names:
                raise PylmError(f"the model has no coefficient {name!r}.{suggestion(str(name), names)}")
        parm = np.isin(names, wanted)  # lmtest keeps the model's order
    return wald_intervals(values, errors, names, df, parm, level)
