"""The summary of a linear model: its numbers."""

import math
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy import special

from pylm.design.terms import Code
from pylm.errors import PylmError, warn
from pylm.language.syntax import Call
from pylm.linalg.triangle import norm
from pylm.linear.text import format_summary
from pylm.models.model import Result
from pylm.models.wald import T_COLUMNS, coefficient_tests
from pylm.settings import shown_digits
from pylm.values.anova_table import coefficient_table
from pylm.values.export import Exportable, TextTable
from pylm.values.matrix import Matrix
from pylm.values.missing import NA, NAN, undefined_as_nan
from pylm.values.vector import Vector

if TYPE_CHECKING:
    from pylm.linear.model import LinearModel

# R warns under 1e-15. Its residuals are then rounding error, and so differ from these by a small factor.
_PERFECT_FIT = 3e-15


def summary_lm(object: "LinearModel", correlation: bool = False, symbolic_cor: bool = False) -> Any:
    """Summarise a linear model. `correlation` adds that of the estimates, as symbols if `symbolic_cor`.

    >>> from pylm import lm, summary_lm
    >>> from pylm.datasets import cars
    >>> summary_lm(lm("dist ~ speed", data=cars))["fstatistic"]
       value    numdf    dendf
    89.56711  1.00000 48.00000
    """
    if not hasattr(object, "triangle"):
        raise PylmError(f"invalid 'lm' object: summary_lm() got a {type(object).__name__}")
    return LinearSummary(object, 0, object.request.call, correlation, symbolic_cor)


class LinearSummary(Result, Exportable):
    """What `summary` gives for one response of a linear model."""

    makers = {  # noqa: RUF012
        "call": lambda s: Code(s.typed_call),
        "terms": lambda s: s.fit.terms(),
        "weights": lambda s: s.fit.weights,
        "residuals": lambda s: s.fit.frame.rows.named(s.weighted_errors()),
        "coefficients": lambda s: s.coef(),
        "aliased": lambda s: Vector(np.isnan(s.fit.completed(s.tests[:, 0])), s.fit.coefficient_names()),
        "sigma": lambda s: s.sigma,
        "df": lambda s: Vector(np.array([s.fit.triangle.rank, s.fit.df_residual, len(s.fit.estimates)])),
        "r.squared": lambda s: s.r_squared,
        "adj.r.squared": lambda s: s.adj_r_squared,
        "fstatistic": lambda s: Vector(
            np.array([s.f_value, s.df_model, s.fit.df_residual]), ("value", "numdf", "dendf")
        ),
        "cov.unscaled": lambda s: s.by_pair(s.fit.inverse @ s.fit.inverse.T),
        "correlation": lambda s: s.by_pair(s.correlations()),
        "symbolic.cor": lambda s: s.is_symbolic,
        "na.action": lambda s: s.fit.frame.rows.na_action(),
    }

    def __init__(
        self, fit: "LinearModel", response: int, call: Call, correlation: bool, is_symbolic: bool
    ) -> None:
        self.fit, self.response, self.typed_call = fit, response, call
        self.has_correlation, self.is_symbolic = correlation, is_symbolic
        triangle, df = fit.triangle, fit.df_residual
        estimates = fit.estimates[:, response]
        self.sigma = fit.scale(response)
        kept = estimates if triangle.rank == len(estimates) else estimates[triangle.kept]
        self.tests = coefficient_tests(kept, fit.standard_errors(response), df)

        effects, has_intercept = triangle.effects[:, response], fit.frame.terms.has_intercept
        self.df_model = triangle.rank - has_intercept
        self.r_squared = self.adj_r_squared = 0.0
        self.f_value = self.f_pvalue = NA
        if self.df_model > 0:
            self._compare_with_null(norm(effects[int(has_intercept) :]), triangle.residual_norm(response))
        if self.sigma * math.sqrt(df + triangle.rank) < _PERFECT_FIT * norm(effects):
            warn("essentially perfect fit: summary may be unreliable")

    def _compare_with_null(self, explained: float, unexplained: float) -> None:
        """The two are roots of sums of squares."""
        df, total = self.fit.df_residual, math.hypot(explained, unexplained)
        self.r_squared = (explained / total) ** 2 if total else NAN
        self.adj_r_squared = self.f_value = NAN
        if df and total:
            self.adj_r_squared = 1 - (unexplained / total) ** 2 * (df + self.df_model) / df
            ratio = explained / self.sigma if self.sigma else math.inf
            self.f_value = ratio * ratio / self.df_model
            self.f_pvalue = float(special.fdtrc(self.df_model, df, self.f_value))

    def absent(self) -> Collection[str]:
        """Return the components that R leaves out of such a summary."""
        frame = self.fit.frame
        return (
            *("weights",) * (frame.weights is None),
            *("fstatistic",) * (self.df_model <= 0),
            *("correlation", "symbolic.cor") * (not self.has_correlation),
            *("na.action",) * (not len(frame.rows.omitted)),
        )

    def weighted_errors(self) -> np.ndarray:
        """Return the weighted residuals as a bare array."""
        return self.fit.weighted_errors()[:, self.response]

    def by_pair(self, values: np.ndarray) -> Matrix:
        """Label a matrix with a row and a column for each kept coefficient."""
        names = self.fit.coefficient_names(complete=False)
        return Matrix(values, names, names)

    def correlations(self) -> np.ndarray:
        """Return the correlations of the estimates as a bare array."""
        with np.errstate(invalid="ignore", divide="ignore"):
            directions = self.fit.inverse * self.sigma / self.tests[:, 1:2]
        return undefined_as_nan(directions @ directions.T)

    def coef(self, complete: bool = False) -> Matrix:
        """Return the table of coefficients; `complete` gives each aliased one a row of NA."""
        return Matrix(
            self.fit.completed(self.tests, complete), self.fit.coefficient_names(complete), T_COLUMNS
        )

    def vcov(self, complete: bool = True) -> Matrix:
        """Return the covariance matrix of the estimates."""
        return self.fit.covariance(self.response, complete)

    def _export_table(self, digits: int | None) -> TextTable:
        return coefficient_table(self.coef(complete=True), shown_digits(digits))

    format = format_summary
