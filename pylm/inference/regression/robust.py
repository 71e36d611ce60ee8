"""Covariance matrices that allow each row its own variance (White 1980; Zeileis 2004)."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pylm.base.inputs import as_numbers
from pylm.errors import PylmError, match_choice, warn
from pylm.inference.regression.fits import aliased_error, aliased_names, linear_fit, listed
from pylm.inference.regression.rows import WeightedRows
from pylm.linear.influence.deletion import leverages_and_residuals
from pylm.linear.model import LinearModel
from pylm.values.labels import select
from pylm.values.matrix import Matrix
from pylm.values.missing import undefined_as_nan

_TYPES = ("HC3", "const", "HC", "HC0", "HC1", "HC2", "HC4", "HC4m", "HC5")
_CAR_TYPES = ("hc3", "hc0", "hc1", "hc2", "hc4")
_NEARLY_ONE = 1 - np.sqrt(np.finfo(float).eps)

# The power of 1 - h that divides a squared residual, given the leverages h and their mean.
_POWERS: dict[str, Callable[[np.ndarray, float], Any]] = {
    "HC2": lambda hats, mean: 1,
    "HC3": lambda hats, mean: 2,
    "HC4": lambda hats, mean: np.minimum(hats / mean, 4),
    "HC4m": lambda hats, mean: np.minimum(hats / mean, 1) + np.minimum(hats / mean, 1.5),
    "HC5": lambda hats, mean: np.minimum(hats / mean, max(4, 0.7 * hats.max() / mean)) / 2,
}


def vcovHC(x: Any, type: str = "HC3", omega: Any = None, sandwich: bool = True) -> Matrix:
    """Return a heteroscedasticity-consistent covariance matrix of a linear model's estimable coefficients.

    `type` is "HC0" (or "HC") to "HC5", "HC4m", or "const" for the usual matrix. Instead, `omega` may give
    each row's variance: as a vector, or as a function of the residuals (times the weights), the leverages and
    the residual degrees of freedom. Unless `sandwich`, the result is only the middle factor, X' Omega X / n.

    >>> from pylm import lm, vcovHC
    >>> from pylm.datasets import cars
    >>> vcovHC(lm("dist ~ speed", data=cars), "HC1")
                (Intercept)      speed
    (Intercept)   31.992028 -2.1599931
    speed         -2.159993  0.1655692
    """
    rows = WeightedRows(linear_fit("vcovHC", x, several_responses=True))
    type = match_choice("type", type, _TYPES)
    hats, errors = map(rows.take, leverages_and_residuals(rows.fit, rows.frame_columns))
    if omega is not None:
        return _assembled(rows.fit, _meat(rows, None, _given_variances(rows, omega, hats)), sandwich)
    if type != "const" and (exact := _fitted_exactly(rows, hats)):
        fate = "numerically unstable or undefined" if type in _POWERS else "close to singular"
        warn(f"{type} covariances are {fate}, as hat values are (close to) 1 for observation(s) {exact}")
    return _assembled(rows.fit, _meat_of_type(rows, type, hats, errors), sandwich)


def hccm(model: Any, type: str = "hc3", singular_ok: bool = True) -> Matrix:
    """Return car's form of `vcovHC`, of `type` "hc0" to "hc4". It refuses a row of leverage 1.

    >>> from pylm import hccm, lm
    >>> from pylm.datasets import cars
    >>> round(hccm(lm("dist ~ speed", data=cars), "hc1")["speed", "speed"], 4)
    0.1656
    """
    rows = WeightedRows(linear_fit("hccm", model))
    type = match_choice("type", type, _CAR_TYPES)
    if not singular_ok and (aliased := aliased_names(rows.fit)):
        raise aliased_error(aliased, "leave them out, or pass singular_ok=True")
    hats, errors = map(rows.take, leverages_and_residuals(rows.fit, rows.frame_columns))
    if exact := _fitted_exactly(rows, hats):
        raise PylmError(
            f"hatvalues (leverages) equal to or very close to 1 for the following cases: {exact}. Their "
            "variance cannot be estimated; leave out these rows, or the terms that single them out"
        )
    return _assembled(rows.fit, _meat_of_type(rows, type.upper(), hats, errors), True)


def white_covariance(model: Any, white_adjust: Any) -> Matrix | None:
    """Return the matrix that car's argument `white.adjust` asks for, if any."""
    if isinstance(white_adjust, str):
        return hccm(model, match_choice("white_adjust", white_adjust, _CAR_TYPES))
    return hccm(model) if white_adjust else None


def _fitted_exactly(rows: WeightedRows, hats: np.ndarray) -> str:
    places = np.flatnonzero(hats > _NEARLY_ONE)[:11]
    if not len(places):
        return ""
    labels = select(rows.fit.frame.rows.labels, places if rows.order is None else rows.order[places])
    return listed(list(labels or ()))


def _given_variances(rows: WeightedRows, omega: Any, hats: np.ndarray) -> np.ndarray:
    """Return the variances of the weighted residuals."""
    if rows.fit.errors.shape[1] > 1:
        raise PylmError("'omega' goes with a model of one response: choose a 'type' instead")
    if callable(omega):
        omega = omega(np.array(rows.weighted(rows.errors)), hats, rows.fit.df_residual)
    variances = as_numbers(omega, "omega").ravel()
    if len(variances) == rows.fit.frame.rows.count:
        variances = rows.take(variances)
    if len(variances) not in (1, rows.count) or not ((variances >= 0) & (variances < np.inf)).all():
        raise PylmError(f"'omega' must give a variance, 0 or more, for each of the {rows.count} rows")
    return np.broadcast_to(variances if rows.weights is None else variances / rows.weights, rows.count)


def _meat_of_type(rows: WeightedRows, type: str, hats: np.ndarray, errors: np.ndarray) -> np.ndarray:
    rank, df = rows.fit.triangle.rank, np.float64(rows.fit.df_residual)
    with np.errstate(all="ignore"):
        if type == "const":
            return np.kron(errors.T @ errors / df, np.eye(rank))
        if type in _POWERS and rank:
            return _meat(rows, errors, 1 / (1 - hats) ** _POWERS[type](hats, rank / rows.count))
        return _meat(rows, errors, None) * (rows.count / df if type == "HC1" else 1)


def _meat(rows: WeightedRows, errors: np.ndarray | None, factors: np.ndarray | None) -> np.ndarray:
    """Return Q' Omega Q, for response after response. In this basis no digit is lost to collinearity."""
    multipliers = np.ones((1, rows.count)) if errors is None else errors.T
    if factors is not None:
        multipliers = multipliers * np.sqrt(factors)
    width = len(multipliers) * rows.fit.triangle.rank
    meat = np.zeros((width, width))
    for span, basis in rows.bases():
        scores = (multipliers[:, None, span] * basis).reshape(width, basis.shape[1])
        meat += scores @ scores.T
    return meat


def _assembled(fit: LinearModel, meat: np.ndarray, sandwich: bool) -> Matrix:
    triangle, names = fit.triangle, fit.coefficient_names(complete=False)
    outer = fit.inverse if sandwich else triangle.r[:, : triangle.rank].T / np.sqrt(fit.nobs())
    if (responses := fit.errors.shape[1]) > 1:
        outer, names = np.kron(np.eye(responses), outer), fit.vcov(complete=False).rownames
    with np.errstate(all="ignore"):
        product = outer @ meat @ outer.T
        return Matrix(undefined_as_nan(product / 2 + product.T / 2), names, names)
