"""A fitted nonlinear model."""

import math
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from pylm.design.terms import Code, with_dots_replaced
from pylm.errors import PylmError, match_choice
from pylm.language.formula import Formula
from pylm.models.criteria import LogLik, normal_log_likelihood
from pylm.models.model import Model
from pylm.models.request import Request
from pylm.nonlinear import analysis, components, prediction, profiling, summaries
from pylm.nonlinear.curves.new_rows import Replay
from pylm.nonlinear.curves.reading import two_sided
from pylm.nonlinear.failures import dependence
from pylm.nonlinear.solvers.outcome import Outcome
from pylm.nonlinear.solvers.problem import Problem
from pylm.nonlinear.starts.starting import Started
from pylm.nonlinear.text import format_fit
from pylm.values.matrix import Matrix
from pylm.values.missing import NAN, undefined_as_nan
from pylm.values.record import Record
from pylm.values.vector import Vector


class Solution(NamedTuple):
    """A problem, and how the search for its minimum went."""

    problem: Problem
    outcome: Outcome
    labels: Sequence[str]
    algorithm: str
    settings: Mapping[str, Any]


class NonlinearModel(Model):
    """What `nls` and `nlsLM` return. R's components are there by name: `m["convInfo"]["finIter"]`.

    For pylm's own use, `estimates` and `means` (the fitted values) are bare arrays, and `outcome` holds the
    triangular factor of the gradient.
    """

    makers = {  # noqa: RUF012
        "m": components.accessors,
        "convInfo": components.convergence,
        "data": lambda fit: Code(components.typed_data(fit)),
        "call": lambda fit: Code(components.completed_call(fit)),
        "convergence": lambda fit: int(not fit.outcome.is_converged),
        "message": lambda fit: fit["convInfo"]["stopMessage"],
        "na.action": lambda fit: fit.frame.rows.na_action(),
        "dataClasses": components.data_classes,
        "model": lambda fit: Record(dict(fit.model_frame().items())),
        "weights": lambda fit: fit.weights,
        "control": components.control_list,
    }

    def __init__(self, request: Request, started: Started, solution: Solution, source: Any) -> None:
        super().__init__(request, started.seen.frame, source)
        self.started, self.seen = started, started.seen
        self.problem, self.outcome, self.labels, self.algorithm, self.settings = solution
        self.estimates = self.outcome.tangent.point
        self.df_residual = self.nobs() - len(self.labels)
        if self.problem.curve.parts:  # the user's function may give other values later
            self.means = self.problem.curve.values(self.estimates)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__getstate__().items() if name != "replay"}

    def absent(self) -> Collection[str]:
        """Return the components that R leaves out of such a fit."""
        return (
            *("convergence", "message") * (self.algorithm != "port"),
            *("na.action",) * (not len(self.frame.rows.omitted)),
            *("model",) * (not self.request.arguments["model"]),
            *("weights",) * (self.frame.weights is None),
        )

    @cached_property
    def means(self) -> np.ndarray:
        """The fitted values."""
        with np.errstate(all="ignore"):
            return self.problem.curve.values(self.estimates)

    @cached_property
    def replay(self) -> Replay:
        """The fitted model, ready for other rows."""
        return Replay(self.problem.curve, self.seen, self.estimates, self.means)

    @cached_property
    def inverse(self) -> np.ndarray:
        """The inverse of the gradient's triangular factor."""
        if (inverse := self.outcome.tangent.inverse()) is None:
            cause = dependence(self.outcome.tangent, self.labels)
            raise PylmError(f"singular gradient, so there are no standard errors: at the estimates, {cause}")
        return inverse

    @property
    def weights(self) -> Vector | None:
        """The weights of the rows used; None for an unweighted fit."""
        return None if self.frame.weights is None else Vector(self.frame.weights.copy())

    def formula(self) -> Formula:
        """Return the formula. A one-sided one has 0 on its left."""
        return two_sided(self.request.arguments["formula"])

    def updated_formula(self, new: Formula) -> Formula:
        """Return `new`, with each `.` standing for that side of the formula. It is arithmetic, not terms."""
        return with_dots_replaced(self.formula(), new)

    def as_start(self) -> dict[str, Any]:
        """Return the estimates in the form that `start` takes."""
        return self.problem.curve.plan.layout.named(self.estimates, len(self.started.parameters))

    def response_values(self) -> np.ndarray:
        """Return the response on the rows used, as one column."""
        return self.problem.response[:, None]

    def weighted_errors(self) -> np.ndarray:
        """Return the residuals times the roots of the weights."""
        errors = self.problem.response - self.means
        return errors if self.problem.roots is None else errors * self.problem.roots + 0.0

    def standard_errors(self) -> np.ndarray:
        """Return those of the estimates. Norms, unlike sums of squares, survive data near 1e300."""
        return np.hypot.reduce(self.inverse, axis=1, initial=0.0) * self.sigma()

    def by_row(self, values: np.ndarray, label: str | None = None) -> Vector:
        """Return a copy of a value for each row, with NA where `na_exclude` left a row out."""
        labelled = self.frame.rows.named(values, pad=True)
        return components.RowValues.of(np.asarray(labelled), labelled.names, label and {"label": label})

    def by_pair(self, values: np.ndarray) -> Matrix:
        """Label a matrix with a row and a column for each coefficient."""
        return Matrix(undefined_as_nan(values), self.labels, self.labels)

    def coef(self, complete: bool = True) -> Vector:
        """Return the estimates."""
        return Vector(self.estimates.copy(), self.labels)

    def vcov(self, complete: bool = True) -> Matrix:
        """Return the covariance matrix of the estimates, from the linear approximation."""
        with np.errstate(all="ignore"):
            root = self.inverse * self.sigma()
            return self.by_pair(root @ root.T)

    def fitted(self) -> Vector:
        """Return the fitted values."""
        return self.by_row(self.means, "Fitted values")

    def residuals(self, type: str = "response") -> Vector:
        """Return the residuals: plain, or weighted and divided by the residual standard error ("pearson")."""
        if match_choice("type", type, ("response", "pearson")) == "response":
            return self.by_row(self.problem.response - self.means, "Residuals")
        with np.errstate(all="ignore"):
            scaled = undefined_as_nan(self.weighted_errors() / self.sigma())
        return self.by_row(scaled, "Standardized residuals")

    def weighted_residuals(self, drop0: bool = True) -> Vector:
        """Return the residuals times the roots of the weights; with `drop0`, less those of weight 0."""
        residuals, weights = self.by_row(self.weighted_errors()), self.padded_weights()
        return residuals[np.asarray(weights) != 0] if drop0 and weights is not None else residuals

    def sigma(self) -> float:
        """Return the residual standard error."""
        return self.outcome.tangent.length / math.sqrt(self.df_residual) if self.df_residual > 0 else NAN

    def deviance(self) -> float:
        """Return the weighted residual sum of squares."""
        return (length := self.outcome.tangent.length) * length

    def logLik(self, REML: bool = False) -> LogLik:
        """Return the log-likelihood under normal errors."""
        if REML:
            raise PylmError('cannot calculate REML log-likelihood for "nls" objects: leave REML out')
        value = normal_log_likelihood(self.outcome.tangent.length, self.nobs(), self.frame.weights)
        return LogLik(value, len(self.labels) + 1, self.nobs())

    format = format_fit
    summary = summaries.summary_nls
    predict = prediction.predict_nls
    anova = analysis.anova_nls
    profile = profiling.profile_nls
    confint = profiling.confint_nls
