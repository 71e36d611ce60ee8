"""The summary of a nonlinear model: its numbers."""

from collections.abc import Collection
from typing import TYPE_CHECKING

import numpy as np

from pylm.models.model import Result
from pylm.models.wald import T_COLUMNS, coefficient_tests
from pylm.nonlinear.text import format_summary
from pylm.settings import shown_digits
from pylm.values.anova_table import coefficient_table
from pylm.values.export import Exportable, TextTable
from pylm.values.matrix import Matrix
from pylm.values.vector import Vector

if TYPE_CHECKING:
    from pylm.nonlinear.model import NonlinearModel


def summary_nls(
    object: "NonlinearModel", correlation: bool = False, symbolic_cor: bool = False
) -> "NonlinearSummary":
    """Summarise a nonlinear model. `correlation` adds that of the estimates, as symbols if `symbolic_cor`.

    >>> from pylm import nls
    >>> from pylm.datasets import BOD
    >>> round(nls("demand ~ a * (1 - exp(-k * Time))", BOD, {"a": 20, "k": 0.5}).summary()["sigma"], 3)
    2.549
    """
    return NonlinearSummary(object, correlation, symbolic_cor)


class NonlinearSummary(Result, Exportable):
    """What `summary` gives for a nonlinear model."""

    makers = {  # noqa: RUF012
        "formula": lambda s: s.fit.formula(),
        "residuals": lambda s: Vector(s.fit.weighted_errors()),
        "sigma": lambda s: s.sigma,
        "df": lambda s: Vector(np.array([len(s.tests), s.fit.df_residual])),
        "cov.unscaled": lambda s: s.fit.by_pair(s.fit.inverse @ s.fit.inverse.T),
        "call": lambda s: s.fit["call"],
        "convInfo": lambda s: s.fit["convInfo"],
        "control": lambda s: s.fit["control"],
        "na.action": lambda s: s.fit["na.action"],
        "coefficients": lambda s: s.coef(),
        "parameters": lambda s: s.coef(),
        "correlation": lambda s: s.fit.by_pair(s.correlations()),
        "symbolic.cor": lambda s: s.is_symbolic,
    }

    def __init__(self, fit: "NonlinearModel", correlation: bool, is_symbolic: bool) -> None:
        self.fit, self.is_symbolic = fit, is_symbolic
        self.has_correlation = correlation and fit.df_residual > 0
        self.sigma = fit.sigma()
        self.tests = coefficient_tests(fit.estimates, fit.standard_errors(), fit.df_residual)

    def absent(self) -> Collection[str]:
        """Return the components that R leaves out of such a summary."""
        return ("correlation", "symbolic.cor") * (not self.has_correlation)

    def correlations(self) -> np.ndarray:
        """Return the correlations of the estimates as a bare array."""
        directions = self.fit.inverse / np.hypot.reduce(self.fit.inverse, axis=1, initial=0.0)[:, None]
        return directions @ directions.T

    def coef(self, complete: bool = True) -> Matrix:
        """Return the table of coefficients."""
        return Matrix(self.tests.copy(), self.fit.labels, T_COLUMNS)

    def vcov(self, complete: bool = True) -> Matrix:
        """Return the covariance matrix of the estimates."""
        return self.fit.vcov()

    def _export_table(self, digits: int | None) -> TextTable:
        return coefficient_table(self.coef(), shown_digits(digits))

    format = format_summary
