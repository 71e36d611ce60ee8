"""A fitted linear model."""

import math
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from pylm.design.design import Design
from pylm.design.terms import Code, Terms
from pylm.errors import PylmError, match_choice
from pylm.linalg.columns import Columns
from pylm.linalg.least_squares import Solution
from pylm.linear import analysis, decomposition, prediction, summaries
from pylm.linear.text import format_fit
from pylm.models.criteria import LogLik, normal_log_likelihood
from pylm.models.intervals import wald_intervals
from pylm.models.model import Model
from pylm.models.request import Request
from pylm.values.matrix import Matrix
from pylm.values.missing import NA, NAN, undefined_as_nan
from pylm.values.vector import Vector

_RESIDUAL_TYPES = ("working", "response", "deviance", "pearson", "partial")
_WEIGHTED_ORDER = ("coefficients", "residuals", "fitted.values", "effects", "weights")


class LinearModel(Model):
    """What `lm` returns. R's components are there by name: `m["coefficients"]`, `m.df_residual`.

    For pylm's own use, `estimates` (p by responses, 0 where aliased), `errors` (the residuals) and `means`
    (the fitted values, both n by responses) are bare arrays; `triangle` is the factor of the weighted rows.
    """

    makers = {  # noqa: RUF012
        "coefficients": lambda fit: fit.coef(),
        "residuals": lambda fit: fit.by_row(fit.errors),
        "effects": decomposition.effects_of,
        "rank": lambda fit: fit.triangle.rank,
        "fitted.values": lambda fit: fit.by_row(fit.means),
        "weights": lambda fit: fit.weights,
        "assign": lambda fit: Vector(fit.design.plan.assign.copy()),
        "qr": decomposition.qr_of,
        "df.residual": lambda fit: fit.df_residual,
        "na.action": lambda fit: fit.frame.rows.na_action(),
        "offset": lambda fit: Vector(fit.frame.offset.ravel(order="F").copy()),
        "contrasts": lambda fit: fit.design.contrasts(),
        "xlevels": lambda fit: fit.design.xlevels(),
        "call": lambda fit: Code(fit.request.call),
        "terms": lambda fit: fit.terms(),
        "model": lambda fit: fit.model_frame(),
        "x": lambda fit: fit.model_matrix(),
        "y": lambda fit: fit.by_row(fit.response_values()),
    }

    def __init__(
        self, request: Request, design: Design, solution: Solution, responses: np.ndarray, source: Any
    ) -> None:
        super().__init__(request, design.frame, source)
        self.design = design
        self.triangle, self.estimates, self.errors = solution
        self.means = responses - self.errors
        self.df_residual = self.nobs() - self.triangle.rank

    def absent(self) -> Collection[str]:
        """Return the components that R leaves out of such a fit."""
        frame, arguments, is_empty = self.frame, self.request.arguments, not len(self.estimates)
        present = {
            name: arguments.get(name, name in ("model", "qr")) for name in ("model", "x", "y", "qr")
        } | {
            "weights": frame.weights is not None or is_empty,
            "na.action": len(frame.rows.omitted),
            "offset": frame.offset_places,
            "contrasts": self.design.contrast_of,
        }
        empty = ("effects", "assign", "qr", "xlevels") if is_empty else ()
        return {name for name, is_there in present.items() if not is_there}.union(empty)

    def keys(self) -> Collection[str]:
        """The names of the components, in R's order."""
        names = list(super().keys())
        if self.frame.weights is None and len(self.estimates):
            return names
        return [name for name in _WEIGHTED_ORDER if name in names] + [
            n for n in names if n not in _WEIGHTED_ORDER
        ]

    def check_data(self) -> None:
        """Refuse if the table that the fit borrows was changed through an array that shares its memory."""
        if self.frame.lenders and not prediction.reproduces_fit(self):
            raise PylmError(
                "the data have changed since the fit, through an array that shares memory with the table. "
                "Fit the model again, or fit it to a copy of the table"
            )

    def columns(self) -> Columns:
        """Return the model matrix, unweighted, as a recipe that fills blocks of rows."""
        self.check_data()
        return self.design.columns

    def response_values(self) -> np.ndarray:
        """Return the response on the rows used, n by responses."""
        if self.frame.lenders:
            return self.means + self.errors
        return self.frame.numbers(0, "the response").reshape(self.errors.shape)

    def weighted_errors(self) -> np.ndarray:
        """Return the residuals times the roots of the weights, n by responses."""
        weights = self.frame.weights
        return self.errors if weights is None else self.errors * np.sqrt(weights)[:, None] + 0.0

    def by_row(self, values: np.ndarray, pad: bool = False) -> Any:
        """Label a copy of an n by responses array. With `pad`, `na_exclude` restores omitted rows as NA."""
        return self.frame.rows.named(values[:, 0], pad=pad)

    def by_coefficient(self, values: np.ndarray, complete: bool = True) -> Any:
        """Label a copy of an array with a row for each kept column; `complete` gives the aliased ones NA."""
        return Vector(self.completed(values, complete)[:, 0], self.coefficient_names(complete))

    def completed(self, values: np.ndarray, complete: bool = True) -> np.ndarray:
        """Return a copy of `values`, which has a row for each kept column, with NA for each aliased one."""
        return self.triangle.padded(values.copy(), NA) if complete else values.copy()

    def coefficient_names(self, complete: bool = True) -> Sequence[str] | None:
        """Return the names of the columns, or of those that are kept; None if there are none."""
        names = self.design.plan.names
        if not complete and self.triangle.rank < len(names):
            return [names[column] for column in self.triangle.kept]
        return names or None

    @cached_property
    def inverse(self) -> np.ndarray:
        """The inverse of the kept columns' triangular factor."""
        return self.triangle.inverse()

    def scale(self, response: int = 0) -> float:
        """Return the residual standard error of one response."""
        return (
            self.triangle.residual_norm(response) / math.sqrt(self.df_residual) if self.df_residual else NAN
        )

    def standard_errors(self, response: int = 0) -> np.ndarray:
        """Return those of the kept columns. Norms, unlike sums of squares, survive data near 1e300."""
        return np.hypot.reduce(self.inverse, axis=1, initial=0.0) * self.scale(response)

    @property
    def weights(self) -> Vector | None:
        """The weights of the rows used; None for an unweighted fit."""
        return None if self.frame.weights is None else Vector(self.frame.weights.copy())

    def formula(self) -> Any:
        """Return the formula, with any `.` written out."""
        return self.frame.terms.source

    def terms(self) -> Terms:
        """Return the terms."""
        return self.frame.terms

    def model_matrix(self, data: Any = None) -> Matrix:
        """Return the model matrix of the fitted rows, or of the complete rows of `data`."""
        if data is None:
            return self.design.matrix(self.columns())
        new = self.design.for_new_data(data, "na.omit")
        return self.design.matrix(new.columns, new.labels)

    def coef(self, complete: bool = True) -> Any:
        """Return the estimates. The aliased ones are NA, or left out unless `complete`."""
        return self.by_coefficient(self.estimates[self.triangle.kept], complete)

    def fitted(self) -> Any:
        """Return the fitted values."""
        return self.by_row(self.means, pad=True)

    def residuals(self, type: str = "working") -> Any:
        """Return the residuals: plain, weighted ("pearson", "deviance"), or plus each term ("partial")."""
        type = match_choice("type", type, _RESIDUAL_TYPES)
        if type == "partial":
            parts = self.predict(type="terms")
            return parts.like(np.asarray(parts) + np.asarray(self.residuals())[:, None])
        return self.by_row(
            self.weighted_errors() if type in ("pearson", "deviance") else self.errors, pad=True
        )

    def weighted_residuals(self, drop0: bool = True) -> Any:
        """Return the residuals times the roots of the weights; with `drop0`, less those of weight 0."""
        residuals, weights = self.residuals("pearson"), self.padded_weights()
        return residuals[np.asarray(weights) != 0] if drop0 and weights is not None else residuals

    def sigma(self) -> Any:
        """Return the residual standard error."""
        return self.scale()

    def deviance(self) -> Any:
        """Return the weighted residual sum of squares."""
        return (norm := self.triangle.residual_norm()) * norm

    def covariance(self, response: int, complete: bool) -> Matrix:
        """Return the covariance matrix of the estimates for one response."""
        with np.errstate(over="ignore"):
            root = self.inverse * self.scale(response)
            covariance = self.completed(self.completed(undefined_as_nan(root @ root.T), complete).T, complete)
        names = self.coefficient_names(complete)
        return Matrix(covariance, names, names)

    def vcov(self, complete: bool = True) -> Matrix:
        """Return the covariances of the estimates; aliased ones are NA, or left out unless `complete`."""
        return self.covariance(0, complete)

    def confint(self, parm: Any = None, level: float = 0.95) -> Matrix:
        """Return confidence intervals for the coefficients `parm`: names, or positions from 0."""
        estimates = self.coef()  # an aov fit leaves out the aliased ones
        errors = self.completed(self.standard_errors(), len(estimates) > self.triangle.rank)
        return wald_intervals(
            np.asarray(estimates), errors, estimates.names or (), self.df_residual, parm, level
        )

    def logLik(self, REML: bool = False) -> LogLik:
        """Return the log-likelihood, or the restricted one (Harville 1974)."""
        triangle = self.triangle
        count = self.df_residual if REML else self.nobs()
        value = normal_log_likelihood(triangle.residual_norm(), count, self.frame.weights)
        if REML:
            value -= float(np.log(np.abs(triangle.r.diagonal())).sum())
        return LogLik(value, triangle.rank + 1, count)

    format = format_fit
    summary = summaries.summary_lm
    predict = prediction.predict_lm
    anova = analysis.anova_lm
