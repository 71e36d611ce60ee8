"""Leverages, scaled residuals and deletion diagnostics (Belsley, Kuh and Welsch 1980; Cook 1977).

Each result has an element for each row of positive weight, and `na_exclude` restores the omitted rows.
"""

from collections.abc import Collection
from functools import cached_property
from typing import Any

import numpy as np

from pylm.errors import PylmError, match_choice
from pylm.linear.deletion import coefficient_changes, deleted_scales, leverages_and_residuals
from pylm.linear.model import LinearModel
from pylm.models.model import Result, method_of
from pylm.values.labels import select
from pylm.values.matrix import Matrix
from pylm.values.missing import NA, NAN
from pylm.values.vector import Vector

__all__ = ["leverages_and_residuals"]


def linear_model(model: Any, function: str, one_response: bool = False) -> LinearModel:
    """Return `model` if `function` can serve it, or else refuse."""
    if not isinstance(model, LinearModel):
        raise PylmError(
            f"no applicable method for '{function}' applied to an object of class "
            f'"{type(model).__name__}": pass a linear model, as from lm() or aov()'
        )
    if one_response and model.errors.shape[1] > 1:
        raise PylmError(
            f"{function}() does not support multiple responses: fit each column of {model.frame.names[0]} alone"
        )
    return model


class Influence(Result):
    """What `lm_influence` returns. Its attributes are bare arrays, with a row for each row of the frame."""

    makers = {  # noqa: RUF012
        "hat": lambda infl: infl.by_row(infl.hats, 0.0),
        "coefficients": lambda infl: infl.by_coefficient(infl.changes.copy()),
        "sigma": lambda infl: infl.by_row(infl.scales.copy(), infl.whole_scales()),
        "wt.res": lambda infl: infl.by_row(infl.errors.copy()),
    }

    def __init__(self, fit: LinearModel, has_changes: bool = False) -> None:
        self.fit, self.has_changes, columns = fit, has_changes, fit.columns()
        self.hats, self.errors = leverages_and_residuals(fit, columns)
        if has_changes:
            self.changes = coefficient_changes(fit, columns, self.hats, self.errors)

    def absent(self) -> Collection[str]:
        """Return the components that were not asked for."""
        return () if self.has_changes else ("coefficients",)

    @cached_property
    def scales(self) -> np.ndarray:
        """The residual standard errors without each row."""
        return deleted_scales(self.fit, self.hats, self.errors)

    def whole_scales(self) -> np.ndarray:
        """Return the residual standard errors with every row."""
        return np.array([self.fit.scale(j) for j in range(self.errors.shape[1])])

    def shown(self, values: np.ndarray, filler: Any = NA) -> tuple[np.ndarray, Any]:
        """Return `values` less the rows of weight 0, with `filler` in the excluded rows, and their labels."""
        rows, weights = self.fit.frame.rows, self.fit.frame.weights
        labels = rows.labels
        if rows.is_padded:
            values, labels = rows.padded(values, filler), rows.subset_labels
        if weights is None or weights.all():
            return values, labels
        has_weight = (rows.padded(weights, 1.0) if rows.is_padded else weights) > 0
        return values[has_weight], select(labels, has_weight)

    def by_row(self, values: np.ndarray, filler: Any = NA) -> Any:
        """Label an array with a column for each response."""
        values, labels = self.shown(values, filler)
        if values.ndim == 2 and values.shape[1] > 1:
            return Matrix(values, labels, getattr(self.fit, "response_names", None))
        return Vector(values.ravel(), labels)

    def by_coefficient(self, values: np.ndarray) -> Matrix:
        """Label an array with a column for each kept coefficient."""
        return Matrix(*self.shown(values, 0.0), self.fit.coefficient_names(complete=False))


def _finite(values: np.ndarray) -> np.ndarray:
    values[~np.isfinite(values)] = NAN
    return values


@method_of(LinearModel)
def hatvalues(model: Any) -> Any:
    """Return the leverages."""
    infl = Influence(linear_model(model, "hatvalues"))
    return infl.by_row(infl.hats, 0.0)


@method_of(LinearModel)
def rstandard(model: Any, type: str = "sd.1") -> Any:
    """Return the standardised residuals."""
    infl, type = (
        Influence(linear_model(model, "rstandard")),
        match_choice("type", type, ("sd.1", "predictive")),
    )
    rest = 1 - infl.hats[:, None]
    with np.errstate(all="ignore"):
        return infl.by_row(
            _finite(infl.errors / (infl.whole_scales() * np.sqrt(rest) if type == "sd.1" else rest))
        )


@method_of(LinearModel)
def rstudent(model: Any) -> Any:
    """Return the studentised residuals."""
    infl = Influence(linear_model(model, "rstudent"))
    with np.errstate(all="ignore"):
        return infl.by_row(_finite(infl.errors / infl.scales / np.sqrt(1 - infl.hats[:, None])))


@method_of(LinearModel)
def cooks_distance(model: Any) -> Any:
    """Return Cook's distances."""
    infl = Influence(linear_model(model, "cooks_distance"))
    hats = infl.hats[:, None]
    with np.errstate(all="ignore"):
        return infl.by_row(
            _finite((infl.errors / infl.whole_scales() / (1 - hats)) ** 2 * hats / model.triangle.rank)
        )
