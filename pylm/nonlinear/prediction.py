"""Predictions, with standard errors by the delta method (Bates and Watts 1988, section 2.3.2)."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from pylm.design.rows import incomplete
from pylm.errors import PylmError, match_choice
from pylm.language.data import Data
from pylm.models.intervals import t_multiplier
from pylm.models.noise import noise_of_new_rows
from pylm.nonlinear.components import RowValues
from pylm.nonlinear.curves.curve import Curve
from pylm.values.matrix import Matrix
from pylm.values.missing import NA, undefined_as_nan
from pylm.values.record import Record
from pylm.values.vector import Vector

if TYPE_CHECKING:
    from pylm.nonlinear.model import NonlinearModel


def predict_nls(
    object: "NonlinearModel",
    newdata: Any = None,
    se_fit: bool = False,
    scale: float | None = None,
    df: float = math.inf,
    interval: str = "none",
    level: float = 0.95,
    *,
    type: str = "response",
    pred_var: Any = None,
    weights: Any = None,
) -> Any:
    """Predict from a nonlinear model, for `newdata` or else for the fitted rows.

    `se_fit` and `interval`, "confidence" or "prediction", work as they do for `lm`, on the linear
    approximation at the estimates; so do `scale`, `df`, `pred_var` and `weights`.

    >>> from pylm import nls
    >>> from pylm.datasets import BOD
    >>> fit = nls("demand ~ a * (1 - exp(-k * Time))", BOD, {"a": 20, "k": 0.5})
    >>> fit.predict({"Time": [6]}, interval="confidence").round(2)
           fit   lwr  upr
    [1,] 18.35 13.77 22.93
    """
    fit, interval = object, match_choice("interval", interval, ("none", "confidence", "prediction"))
    match_choice("type", type, ("response",))
    if newdata is not None or se_fit or interval != "none":
        fit.replay.check_functions()
    with np.errstate(all="ignore"):
        rows = _FittedRows(fit) if newdata is None else _NewRows(fit, Data(newdata, "newdata"))
        values = rows.values
        if not se_fit and interval == "none":
            return rows.labelled(values) if newdata is None else _with_gradient(fit, rows)
        sigma, df = (fit.sigma(), fit.df_residual) if scale is None else (float(scale), df)
        spread = errors = rows.blanked(_gradient_lengths(fit, rows.curve) * sigma)
        result: Any = rows.labelled(values)
        if interval == "prediction":
            spread = np.hypot(errors, noise_of_new_rows(fit, newdata, len(values), sigma, pred_var, weights))
        if interval != "none":
            reach = t_multiplier(level, df) * spread
            ends = (rows.labelled(rows.blanked(end)) for end in (values, values - reach, values + reach))
            result = Matrix(np.array(list(ends)).T, None, ("fit", "lwr", "upr"))
    if se_fit:
        return Record({"fit": result, "se.fit": rows.labelled(errors), "df": df, "residual.scale": sigma})
    return result


def _with_gradient(fit: "NonlinearModel", rows: Any) -> RowValues:
    """As in R, the predictions of a self-starting model carry their gradient."""
    if (names := fit.started.gradient_names) is None or fit.algorithm == "plinear":
        return rows.labelled(rows.values)
    gradient = rows.curve.gradient(fit.estimates)[:, [fit.labels.index(name) for name in names]]
    return rows.labelled(rows.values, {"gradient": Matrix(rows.blanked(gradient), None, names)})


def _gradient_lengths(fit: "NonlinearModel", curve: Curve) -> np.ndarray:
    """Return the standard error of each prediction, for errors of unit variance."""
    lengths = np.empty(curve.count)
    for span, block in curve.sound_slopes(fit.estimates, fit.problem.bounds):
        lengths[span] = np.sqrt(np.square(fit.inverse.T @ block[:-1]).sum(axis=0))
    return lengths


class _FittedRows:
    def __init__(self, fit: "NonlinearModel") -> None:
        self.curve, self.values, self.labelled = fit.problem.curve, fit.means, fit.by_row
        self.blanked = undefined_as_nan


class _NewRows:
    def __init__(self, fit: "NonlinearModel", newdata: Data) -> None:
        replay = fit.replay
        self.curve, self.labels, columns = replay.on(newdata)
        if not replay.is_rowwise and not (columns and replay.is_training(columns)):
            raise PylmError(
                "cannot predict from this model: its value in one row depends on the other rows, or on no "
                "column of newdata. Make that part of it a column of the data, and fit that"
            )
        # As in R, the names of a vector in a list carry over.
        given = [newdata.column(name) for name in columns] if newdata.length is None else []
        named = (each.names for each in given if isinstance(each, Vector) and len(each) == self.curve.count)
        self.names = next(filter(None, named), None)
        self.gaps = [gap for value in columns.values() if (gap := incomplete(value)) is not None]
        self.values = self.blanked(self.curve.values(fit.estimates))

    def blanked(self, values: np.ndarray) -> np.ndarray:
        """Tell R's NA, in a row that lacks a predictor, from its NaN."""
        values = undefined_as_nan(values)
        for gap in self.gaps:
            values[(gap & np.isnan(values.T)).T] = NA
        return values

    def labelled(self, values: np.ndarray, attrs: Any = None) -> RowValues:
        result = RowValues.of(values, self.labels, attrs)
        result.names = self.names
        return result
