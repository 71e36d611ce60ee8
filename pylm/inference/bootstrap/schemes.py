"""The two ways to make a resample into data: drawing cases, and drawing residuals.

Davison and Hinkley (1997), "Bootstrap Methods and their Application", algorithms 6.2 and 6.3.
"""

import copy
from functools import cached_property
from typing import Any

import numpy as np

from pylm.errors import PylmError
from pylm.language.environment import Environment
from pylm.language.formula import Formula
from pylm.language.scope import Scope, user_frame
from pylm.language.syntax import Name
from pylm.linear.influence.deletion import leverages_and_residuals
from pylm.linear.model import LinearModel
from pylm.models.refitting import recalled, refit
from pylm.values.factor import Factor

_RESPONSE, _ROWS = ".y.boot", ".boot.indices"


class Scheme:
    """Refits `model` to resamples, each of which is `size` positions among the rows of the fit."""

    def __init__(self, model: Any) -> None:
        self.model, rows = model, model.frame.rows
        self.size, self.is_linear = rows.count, isinstance(model, LinearModel)
        self._places = np.arange(self.size) if rows.kept is None else rows.kept  # in the data
        self._changes: dict[str, Any] = {} if self.is_linear else _restarted(model)

    @cached_property
    def _environment(self) -> Environment:
        return recalled(self.model, Scope(user_frame()))

    def refit(self, rows: np.ndarray) -> Any:
        """The fit to one resample, or None if it fails or has a lower rank."""
        environment = copy.copy(self._environment)
        environment.inputs = self._inputs(rows)
        try:
            fit = refit(self.model, environment, self._changes, {"subset": Name(_ROWS)})
        except PylmError:
            self.check_levels(rows[None])
            return None
        return None if self.is_linear and fit.triangle.rank != self.model.triangle.rank else fit

    def check_levels(self, lost: np.ndarray) -> None:
        """Stop, as car does, if one of these resamples has left a factor with a single level."""

    def _inputs(self, rows: np.ndarray) -> dict[str, Any]:
        """The variables through which the changed arguments read a resample."""
        raise NotImplementedError


class Cases(Scheme):
    """Whole rows are drawn. Bases such as `poly` still come from all the rows."""

    def __init__(self, model: Any) -> None:
        super().__init__(model)
        self._changes["subset"] = Name(_ROWS)

    def _inputs(self, rows: np.ndarray) -> dict[str, Any]:
        return {_ROWS: self._places[rows] + 1}

    def check_levels(self, lost: np.ndarray) -> None:
        frame = self.model.frame
        for place in self.model.design.shapes if self.is_linear and len(lost) else ():
            value = frame.variable(place)
            if isinstance(value, Factor) and not np.ptp(value.codes[lost], axis=1).all():
                raise PylmError(
                    "contrasts can be applied only to factors with 2 or more levels: a resample has only one "
                    f"level of '{frame.names[place]}'. Pass it as strata=, or use method=\"residual\""
                )


class Residuals(Scheme):
    """Weighted residuals are drawn, and added to the fitted values. `errors` is n by responses."""

    def __init__(self, model: Any) -> None:
        super().__init__(model)
        weights = model.frame.weights
        if weights is not None and not weights.all():
            raise PylmError("a row of weight 0 has no residual to resample: leave such rows out with subset=")
        self._roots = np.ones((self.size, 1)) if weights is None else np.sqrt(weights)[:, None]
        self._means = np.asarray(model.fitted()).reshape(self.size, -1)
        if self.is_linear:
            self.errors = _modified_residuals(model)
        else:
            self.errors = np.asarray(model.residuals()).reshape(self.size, 1) * self._roots
        self._changes["formula"] = Formula(Name(_RESPONSE), model.formula().right)

    def _inputs(self, rows: np.ndarray) -> dict[str, Any]:
        if self._repeats_rows:
            raise PylmError("the fit's subset repeats rows: make them a table of their own, and fit that")
        response = np.zeros((len(self.model.frame.values[0]), self.errors.shape[1]))
        response[self._places] = self._means + self.errors[rows] / self._roots
        return {_RESPONSE: response if response.shape[1] > 1 else response[:, 0]}

    @cached_property
    def _repeats_rows(self) -> bool:
        return bool(np.bincount(self._places).max() > 1)


def _modified_residuals(model: LinearModel) -> np.ndarray:
    """The residuals, scaled to one variance and centred."""
    hats, errors = leverages_and_residuals(model)
    if hats.max() == 1:
        raise PylmError(
            f"row {model.frame.rows.labels[int(hats.argmax())]} has leverage 1, and so no residual to "
            'resample: leave it out, or use method="case"'
        )
    scaled = errors / np.sqrt(1 - hats)[:, None]
    return scaled - scaled.mean(axis=0)


def _restarted(model: Any) -> dict[str, Any]:
    """The arguments that start a nonlinear fit from the estimates of `model`."""
    return {"start": model.as_start(), "trace": False}
