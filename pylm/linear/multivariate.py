"""A linear model with several responses: R's `mlm`."""

from collections.abc import Sequence
from typing import Any, NoReturn

import numpy as np

from pylm.language.deparse import deparse
from pylm.language.formula import Formula
from pylm.language.syntax import Argument, Call, Name
from pylm.linear.checks import multiple_responses
from pylm.linear.manova import anova_mlm
from pylm.linear.model import LinearModel
from pylm.linear.prediction import predicted
from pylm.linear.summaries import LinearSummary
from pylm.models.intervals import wald_intervals
from pylm.values.display import format_value
from pylm.values.export import Exportable, TextTable, stacked
from pylm.values.matrix import Matrix
from pylm.values.missing import NAN, undefined_as_nan
from pylm.values.record import Record
from pylm.values.vector import Vector


class ByResponse(Record, Exportable):
    """A result for each response, printed one under the other."""

    def format(self, digits: int | None = None, *args: Any, **arguments: Any) -> str:
        """Return R's printed text."""
        return "\n".join(
            f"{name} :\n{format_value(part, digits, **arguments)}\n" for name, part in self.items()
        )

    def _export_table(self, digits: int | None) -> TextTable:
        parts = {name.removeprefix("Response "): part._export_table(digits) for name, part in self.items()}
        return stacked(parts)

    def coef(self) -> "ByResponse":
        """Return the table of coefficients of each summary."""
        return ByResponse({name: part.coef() for name, part in self.items()})


class MultivariateModel(LinearModel):
    """What `lm` returns for a matrix response, such as `cbind(y1, y2)`."""

    @property
    def response_names(self) -> Sequence[str] | None:
        """The names of the response's columns, if it has any."""
        return getattr(self.frame.values[0], "colnames", None)

    def _each(self) -> range:
        return range(self.errors.shape[1])

    def by_row(self, values: np.ndarray, pad: bool = False) -> Any:
        """Label a copy of an n by responses array."""
        return self.frame.rows.named(values, self.response_names, pad)

    def by_coefficient(self, values: np.ndarray, complete: bool = True) -> Any:
        """Label a copy of an array with a row for each kept column."""
        return Matrix(self.completed(values, complete), self.coefficient_names(complete), self.response_names)

    def _stacked_names(self, complete: bool = True) -> list[str]:
        responses = self.response_names or [""] * len(self._each())
        return [
            f"{response}:{name}" for response in responses for name in self.coefficient_names(complete) or ()
        ]

    def sigma(self) -> Vector:
        """Return the residual standard error of each response."""
        return Vector(np.array([self.scale(j) for j in self._each()]), self.response_names)

    def deviance(self) -> Vector:
        """Return the weighted residual sum of squares of each response."""
        return Vector(np.square(self.triangle.remainder).sum(axis=0), self.response_names)

    def vcov(self, complete: bool = True) -> Matrix:
        """Return the covariance matrix of all the estimates, response after response."""
        remainder, names = self.triangle.remainder, self._stacked_names(complete)
        between = remainder.T @ remainder / (self.df_residual or NAN)
        within = self.completed(self.completed(self.inverse @ self.inverse.T, complete).T, complete)
        return Matrix(undefined_as_nan(np.kron(between, within)), names, names)

    def confint(self, parm: Any = None, level: float = 0.95) -> Matrix:
        """Return confidence intervals, named as "response:coefficient"."""
        errors = np.concatenate([self.completed(self.standard_errors(j)) for j in self._each()])
        estimates = np.asarray(self.coef()).ravel(order="F")
        return wald_intervals(estimates, errors, self._stacked_names(), self.df_residual, parm, level)

    def logLik(self, REML: bool = False) -> NoReturn:
        """Refuse, as R does."""
        raise multiple_responses(self, "logLik()")

    def summary(self, correlation: bool = False, symbolic_cor: bool = False) -> ByResponse:
        """Return the summary of each response."""
        call, written = self.request.call, self.frame.terms.expressions[0]
        names = [
            name or f"Y{j + 1}" for j, name in enumerate(self.response_names or [""] * len(self._each()))
        ]
        if self.response_names is None and isinstance(written, Call) and written.function == "cbind":
            typed = [deparse(value) for _, value in written.arguments if value is not None]
            names = typed if len(typed) == len(names) else names
        summaries = {}
        for j, name in enumerate(names):
            formula = Argument("formula", Formula(Name(name), self.formula().right).expr)
            own_call, key = Call(call.function, (formula, *call.arguments[1:])), f"Response {name}"
            key += f".{j}" * (key in summaries)
            summaries[key] = LinearSummary(self, j, own_call, correlation, symbolic_cor)
        return ByResponse(summaries)

    def predict(  # type: ignore[override]
        self, newdata: Any = None, se_fit: bool = False, na_action: Any = "na.pass", **arguments: Any
    ) -> Matrix:
        """Predict each response, for `newdata` or else for the fitted rows."""
        if se_fit or arguments:
            raise multiple_responses(self, f"predict() with '{next(iter(arguments), 'se_fit')}'")
        if newdata is None:
            return self.fitted()
        new = self.design.for_new_data(newdata, na_action)
        with np.errstate(all="ignore"):
            return Matrix(predicted(self, new), new.labels, self.response_names)

    anova = anova_mlm  # type: ignore[assignment]
