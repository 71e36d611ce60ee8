"""Leverages, scaled residuals and deletion diagnostics (Belsley, Kuh and Welsch 1980; Cook 1977).

Each result has an element for each row of positive weight, and `na_exclude` restores the omitted rows.
`infl` takes the result of `lm_influence`, to spare a pass over the rows. `res`, `sd` and `hat` replace the
weighted residuals, the residual standard error and the leverages.
"""

from typing import Any

import numpy as np

from pylm.errors import PylmError, match_choice
from pylm.linear.checks import linear_model
from pylm.linear.influence.rows import Influence
from pylm.linear.model import LinearModel
from pylm.models.model import method_of
from pylm.values.matrix import Matrix
from pylm.values.missing import NAN, undefined_as_nan
from pylm.values.vector import Vector


def influence_of(model: Any, function: str, infl: Any, needs_changes: bool = False) -> Influence:
    """Return `infl` if it holds what `function` needs of `model`, or else work that out."""
    fit = linear_model(model, function, one_response=needs_changes)
    if infl is not None and not (isinstance(infl, Influence) and np.array_equal(infl.fit.errors, fit.errors)):
        raise PylmError(
            f"'infl' must be what lm_influence() returns for the model that {function}() is given"
        )
    return Influence(fit, needs_changes) if infl is None or needs_changes > infl.has_changes else infl


def _defined(values: np.ndarray) -> np.ndarray:
    values[~np.isfinite(values)] = NAN
    return values


def scaled_changes(infl: Influence, out: np.ndarray | None = None) -> np.ndarray:
    """Return DFBETAS on the rows of the frame."""
    with np.errstate(all="ignore"):
        scaled = np.divide(infl.changes, np.hypot.reduce(infl.fit.inverse, axis=1, initial=0.0), out=out)
        scaled /= infl.scales
    return scaled


def fit_changes(infl: Influence, errors: np.ndarray) -> np.ndarray:
    """Return DFFITS on the rows of the frame."""
    with np.errstate(all="ignore"):
        return _defined(errors / infl.scales * (np.sqrt(infl.hats) / (1 - infl.hats))[:, None])


def volume_ratios(infl: Influence, errors: np.ndarray) -> np.ndarray:
    """Return COVRATIO on the rows of the frame."""
    rest, df = 1 - infl.hats[:, None], infl.fit.df_residual
    with np.errstate(all="ignore"):
        squares = np.square(errors / infl.scales) / rest
        return _defined((df / (df - 1 + squares)) ** infl.fit.triangle.rank / rest)


def distances(errors: np.ndarray, scales: np.ndarray, hats: np.ndarray, rank: int) -> np.ndarray:
    """Return Cook's distances on the rows of the frame."""
    with np.errstate(all="ignore"):
        return _defined(np.square(errors / scales / (1 - hats)) * hats / rank)


@method_of(LinearModel)
def lm_influence(model: Any, do_coef: bool = True) -> Influence:
    """Return the leverages, the weighted residuals, and what leaving out each row does to the fit.

    `sigma` is the residual standard error without the row. With `do_coef`, `coefficients` holds the changes.

    >>> from pylm import lm, lm_influence
    >>> lm_influence(lm("y ~ 1", {"y": [1, 2, 3, 7]}))["sigma"]
           1        2        3        4
    2.645751 3.055050 3.214550 1.000000
    """
    return influence_of(model, "lm_influence", None, bool(do_coef))


@method_of(LinearModel)
def influence(model: Any, do_coef: bool = True) -> Influence:
    """Return `lm_influence`, under the name of R's generic.

    >>> from pylm import influence, lm
    >>> list(influence(lm("y ~ 1", {"y": [1, 2, 3, 7]})))
    ['hat', 'coefficients', 'sigma', 'wt.res']
    """
    return influence_of(model, "influence", None, bool(do_coef))


@method_of(LinearModel)
def hatvalues(model: Any, infl: Any = None) -> Vector:
    """Return the leverages: the diagonal of the matrix that turns the response into the fitted values.

    >>> from pylm import hatvalues, lm
    >>> hatvalues(lm("y ~ x", {"x": [1, 2, 3, 4], "y": [1, 3, 2, 7]}))
      1   2   3   4
    0.7 0.3 0.3 0.7
    """
    return influence_of(model, "hatvalues", infl).leverages()


@method_of(LinearModel)
def rstandard(model: Any, infl: Any = None, sd: Any = None, type: str = "sd.1") -> Any:
    """Return the residuals over their standard errors; or, if `type` is "predictive", the leave-one-out ones.

    >>> from pylm import lm, rstandard
    >>> rstandard(lm("y ~ 1", {"y": [1, 2, 3, 10]}), type="predictive")
            1         2         3         4
    -4.000000 -2.666667 -1.333333  8.000000
    """
    infl = influence_of(model, "rstandard", infl)
    divisors = 1 - infl.hats[:, None]
    if match_choice("type", type, ("sd.1", "predictive")) == "sd.1":
        divisors = np.sqrt(divisors) * infl.given("sd", sd, infl.whole_scales())
    with np.errstate(all="ignore"):
        return infl.by_row(_defined(infl.errors / divisors))


@method_of(LinearModel)
def rstudent(model: Any, infl: Any = None, res: Any = None) -> Any:
    """Return the studentised residuals: each is scaled by the fit that leaves its row out.

    >>> from pylm import lm, rstudent
    >>> from pylm.datasets import cars
    >>> round(rstudent(lm("dist ~ speed", data=cars))["49"], 4)
    3.185
    """
    infl = influence_of(model, "rstudent", infl)
    with np.errstate(all="ignore"):
        scaled = infl.given("res", res, infl.errors) / infl.scales
        return infl.by_row(_defined(scaled / np.sqrt(1 - infl.hats[:, None])))


@method_of(LinearModel)
def cooks_distance(model: Any, infl: Any = None, res: Any = None, sd: Any = None, hat: Any = None) -> Any:
    """Return how far leaving out each row moves the estimates, on the scale of an F statistic.

    >>> from pylm import cooks_distance, lm
    >>> from pylm.datasets import cars
    >>> round(cooks_distance(lm("dist ~ speed", data=cars))["49"], 4)
    0.3404
    """
    infl = influence_of(model, "cooks_distance", infl)
    errors, scales = infl.given("res", res, infl.errors), infl.given("sd", sd, infl.whole_scales())
    values = distances(errors, scales, infl.given("hat", hat, infl.hats[:, None]), model.triangle.rank)
    return infl.by_row(np.broadcast_to(values, infl.errors.shape).copy(), names_excluded=res is not None)


@method_of(LinearModel)
def dffits(model: Any, infl: Any = None, res: Any = None) -> Any:
    """Return how far leaving out each row moves its own fitted value, in standard errors.

    >>> from pylm import dffits, lm
    >>> from pylm.datasets import cars
    >>> round(dffits(lm("dist ~ speed", data=cars))["49"], 4)
    0.9003
    """
    infl = influence_of(model, "dffits", infl)
    return infl.by_row(fit_changes(infl, infl.given("res", res, infl.errors)), names_excluded=res is not None)


@method_of(LinearModel)
def covratio(model: Any, infl: Any = None, res: Any = None) -> Any:
    """Return the determinant of the estimates' covariance without each row, over that with every row.

    >>> from pylm import covratio, lm
    >>> from pylm.datasets import cars
    >>> round(covratio(lm("dist ~ speed", data=cars))["49"], 4)
    0.7619
    """
    infl = influence_of(model, "covratio", infl)
    return infl.by_row(volume_ratios(infl, infl.given("res", res, infl.errors)))


@method_of(LinearModel)
def dfbeta(model: Any, infl: Any = None) -> Matrix:
    """Return the estimates less those of the fit without each row. Aliased coefficients have no column.

    >>> from pylm import dfbeta, lm
    >>> from pylm.datasets import cars
    >>> round(dfbeta(lm("dist ~ speed", data=cars))["49", :], 3)
    (Intercept)       speed
         -3.577       0.293
    """
    return influence_of(model, "dfbeta", infl, needs_changes=True)["coefficients"]


@method_of(LinearModel)
def dfbetas(model: Any, infl: Any = None) -> Matrix:
    """Return `dfbeta` in standard errors, with the residual variance of the fit without the row.

    >>> from pylm import dfbetas, lm
    >>> from pylm.datasets import cars
    >>> round(dfbetas(lm("dist ~ speed", data=cars))["49", :], 3)
    (Intercept)       speed
         -0.577       0.769
    """
    infl = influence_of(model, "dfbetas", infl, needs_changes=True)
    return infl.by_coefficient(undefined_as_nan(scaled_changes(infl)))
