"""The profile likelihood of a power transformation of the response (Box and Cox 1964)."""

from typing import Any

import numpy as np
from scipy import special
from scipy.linalg import solve_banded

from pylm.base.inputs import as_number, as_numbers
from pylm.errors import PylmError
from pylm.inference.regression.fits import fit_or_formula
from pylm.inference.regression.rows import WeightedRows
from pylm.language.formula import is_formula
from pylm.plots import abline, plot, segments, text
from pylm.plots.device import Drawn, pyplot
from pylm.values.missing import undefined_as_nan
from pylm.values.record import Record
from pylm.values.vector import Vector

_SMOOTH_POINTS = 100
_POWERS_AT_ONCE = 128


def boxcox(
    object: Any,
    lambda_: Any = None,
    plotit: bool = True,
    interp: bool | None = None,
    eps: float = 1 / 50,
    xlab: str = "λ",
    ylab: str = "log-Likelihood",
    **arguments: Any,
) -> Record:
    """Return, as "x" and "y", the powers `lambda_` of a positive response and their log-likelihoods.

    `object` is a linear fit, or a formula to fit with the further `arguments` of `lm`, such as `data`. The
    powers are by default -2 to 2 by 0.1. `plotit` draws the curve with a 95% interval, and needs matplotlib.
    `interp` gives 100 points on a spline, by default if fewer are plotted. Powers near 0 lose no accuracy,
    whatever `eps` is.

    >>> from pylm import boxcox
    >>> from pylm.datasets import cars
    >>> profile = boxcox("dist ~ speed", data=cars, plotit=False)
    >>> round(profile["x"][profile["y"].argmax()], 1)
    0.4
    """
    if arguments and not is_formula(object):
        name = next(iter(arguments))
        if name != "data" or len(arguments) > 1:  # scripts often repeat the fit's data
            raise TypeError(
                f"boxcox() got an unexpected keyword argument '{name}': the model is fitted already"
            )
    rows = WeightedRows(fit_or_formula("boxcox", object, arguments.pop("data", None), **arguments))
    powers = -2 + np.arange(41) * 0.1 if lambda_ is None else as_numbers(lambda_, "lambda_").ravel().copy()
    if not len(powers) or not np.isfinite(powers).all():
        raise PylmError("'lambda_' must hold finite numbers, such as seq(-2, 2, 0.1)")
    as_number(eps, "eps")
    logs = _centred_logs(rows)
    batches = np.split(powers, range(_POWERS_AT_ONCE, len(powers), _POWERS_AT_ONCE))
    with np.errstate(all="ignore"):
        squares = np.concatenate([_residual_squares(rows, logs, batch) for batch in batches])
        heights = undefined_as_nan(-rows.count / 2 * np.log(squares))
    is_smoothed = plotit and len(powers) < _SMOOTH_POINTS if interp is None else interp
    if (plotit or is_smoothed) and not np.isfinite(heights).all():
        raise PylmError(
            f"the log-likelihood is not finite at lambda = {powers[~np.isfinite(heights)][0]:g}: "
            "narrow 'lambda_', or pass plotit=False"
        )
    if is_smoothed:
        powers, heights = _interpolated(powers, heights)
    if plotit:
        _draw(powers, heights, xlab, ylab)
    return (Drawn if plotit else Record)({"x": Vector(powers), "y": Vector(heights)})


def _centred_logs(rows: WeightedRows) -> np.ndarray:
    """Return the logarithms of the response over its geometric mean, which makes the Jacobian 1."""
    fit, frame = rows.fit, rows.fit.frame
    if frame.offset is not None:
        raise PylmError("an offset is on the scale of the response, which boxcox() changes: make it a term")
    if not fit.df_residual:
        raise PylmError("residual df = 0: the model fits every power of the response exactly")
    response = rows.take(frame.numbers(0, "the response").ravel())
    if not response.min() > 0:
        raise PylmError(
            f"response variable must be positive: '{frame.names[0]}' goes down to {response.min():g}; "
            "add a constant to it"
        )
    logs = np.log(response)
    return logs - logs.mean()


def _residual_squares(rows: WeightedRows, logs: np.ndarray, powers: np.ndarray) -> np.ndarray:
    """Return the residual sum of squares for each power. One pass projects, and a second subtracts."""
    is_log = np.abs(powers) < 1e-100

    def transformed(span: slice) -> np.ndarray:
        values = np.multiply.outer(powers, logs[span])
        np.expm1(values, out=values)
        values[is_log] = logs[span]
        if rows.roots is not None:
            values *= rows.roots[span]
        return values

    effects, squares = np.zeros((len(powers), rows.fit.triangle.rank)), np.zeros(len(powers))
    for span, basis in rows.bases(len(powers)):
        effects += transformed(span) @ basis.T
    for span, basis in rows.bases(len(powers)):
        residuals = transformed(span)
        residuals -= effects @ basis
        squares += np.vecdot(residuals, residuals)
    return squares / np.where(is_log, 1.0, powers * powers)


def _interpolated(x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return evenly spaced points on the cubic spline of Forsythe, Malcolm and Moler (1977), R's default.

    At each end its third derivative is that of the cubic through the last four points.
    """
    x, firsts = np.unique(x, return_index=True)
    y, grid = y[firsts], np.linspace(x[0], x[-1], _SMOOTH_POINTS)
    if len(x) < 3:
        return grid, np.interp(grid, x, y)
    gaps = np.diff(x)
    slopes = np.diff(y) / gaps
    thirds = np.diff(np.diff(slopes) / (x[2:] - x[:-2])) / (x[3:] - x[:-3]) if len(x) > 3 else np.zeros(1)
    # The unknowns are a sixth of the second derivative at each point.
    diagonal = np.concatenate(([-gaps[0]], 2 * (gaps[:-1] + gaps[1:]), [-gaps[-1]]))
    right = np.concatenate(([gaps[0] ** 2 * thirds[0]], np.diff(slopes), [-(gaps[-1] ** 2) * thirds[-1]]))
    bends = solve_banded((1, 1), np.array([np.append(0, gaps), diagonal, np.append(gaps, 0)]), right)
    left = np.minimum(np.searchsorted(x, grid, side="right"), len(gaps)) - 1
    after = (grid - x[left]) / gaps[left]
    before = 1 - after
    curved = (before**3 - before) * bends[left] + (after**3 - after) * bends[left + 1]
    return grid, before * y[left] + after * y[left + 1] + gaps[left] ** 2 * curved


def _draw(x: np.ndarray, y: np.ndarray, xlab: str, ylab: str) -> None:
    """Draw the curve, the level that bounds the 95% interval, and lines that mark its ends and the peak."""
    try:
        pyplot()
    except ImportError as fault:
        raise ImportError(f"{fault}; or, for the numbers alone, pass plotit=False") from fault
    order = np.argsort(x)
    x, y = x[order], y[order]
    level, peak = y.max() - special.chdtri(1, 0.05) / 2, int(y.argmax())
    axes = plot(x, y, type="l", xlab=xlab, ylab=ylab, ylim=(min(y.min(), level), y.max()))
    abline(h=level, lty=3)
    text(x[0], level, " 95%", pos=3)
    before = np.flatnonzero(np.diff(y > level))
    ends = x[before] + (level - y[before]) * (x[before + 1] - x[before]) / (y[before + 1] - y[before])
    marks = np.append(ends, x[peak : peak + (0 < peak < len(x) - 1)])
    if len(marks):
        segments(marks, axes.get_ylim()[0], y1=level, lty=3)
