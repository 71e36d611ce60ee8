"""`plot` of a nonlinear model, which R lacks: the data, the fitted curve and its band."""

import contextlib
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from pylm.errors import PylmError, match_choice
from pylm.language import kinds
from pylm.language.deparse import deparse
from pylm.nonlinear.curves.variables import sources_of
from pylm.nonlinear.model import NonlinearModel
from pylm.plots.additions import abline
from pylm.plots.colours import each
from pylm.plots.coordinates import grid_size
from pylm.plots.device import styled
from pylm.plots.frames import draw_framed, open_frame
from pylm.plots.legends import legend
from pylm.plots.marks import draw, draw_band
from pylm.plots.parameters import Style

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_CURVES = 24


def plot_nls(
    fit: NonlinearModel, interval: str = "confidence", level: float = 0.95, *, n: int = 201, **style: Any
) -> "Figure":
    """Draw a curve through `n` points for each group. Without one numeric predictor, plot against the fit.

    `col`, `pch`, `lty` and `lwd` are recycled over the groups. With `add`, the data are not drawn again.
    """
    interval, n = match_choice("interval", interval, ("none", "confidence", "prediction")), grid_size(n)
    formula = fit.request.arguments["formula"]
    if formula.left is None:
        raise PylmError("the formula has no response to plot: plot the residuals")
    read = {source.key for source in sources_of(formula) if not source.is_on_left}
    values = {name: fit.seen.inputs[name] for name in fit.frame.names if name in read}
    along = [name for name, value in values.items() if kinds.kind_name(value) == "numeric"]
    factors = [name for name, value in values.items() if kinds.kind_name(value) != "numeric"]
    y, response = fit.problem.response, deparse(formula.left)
    groups = {}
    if len(along) == 1 and all(np.ndim(value) == 1 for value in values.values()):
        table = pd.DataFrame({name: kinds.to_python(value) for name, value in values.items()})
        groups = table.groupby(factors or np.zeros(len(y)), observed=True).indices
    if 0 < len(groups) <= _MOST_CURVES:
        curves = [_curve(fit, table, rows, along[0], interval, level, n) for rows in groups.values()]
        style = styled(style, xlab=along[0], ylab=response, col=range(1, 9), lwd=2)
        ax = _draw_curves(table[along[0]].to_numpy(), y, list(groups.values()), curves, style)
        if factors:
            corner = "bottomright" if curves[0][-1, 1] > curves[0][0, 1] else "topright"
            labels = [":".join(map(str, np.ravel(key))) for key in groups]
            keys: Style = {name: style[name] for name in ("col", "pch", "lty", "lwd")}
            legend(corner, labels, title=":".join(factors), bty="n", ax=ax, **keys)
    else:
        ax = draw_framed(fit.means, y, styled(style, type="p", xlab="Fitted values", ylab=response))
        abline(0, 1, lty=2, ax=ax)
    figure: Any = ax.figure
    return figure


def _curve(
    fit: NonlinearModel,
    table: pd.DataFrame,
    rows: np.ndarray,
    along: str,
    interval: str,
    level: float,
    n: int,
) -> np.ndarray:
    """Return the columns x and fit, then the limits of the band, across the range of one group."""
    x = table[along].to_numpy()[rows]
    # Quantiles join the even grid, which alone is too coarse where the data crowd, as on a log axis.
    grid = np.union1d(np.linspace(x.min(), x.max(), n), np.quantile(x, np.linspace(0, 1, n)))
    newdata = table.iloc[[rows[0]] * len(grid)].assign(**{along: grid}).reset_index(drop=True)
    # Where a row's value depends on the other rows, only the fitted rows have one. Any other fault recurs.
    with contextlib.suppress(PylmError):
        return np.column_stack([grid, np.asarray(fit.predict(newdata, interval=interval, level=level))])
    heights = np.asarray(fit.predict(interval=interval, level=level))
    if fit.frame.rows.is_padded:
        heights = np.delete(heights, fit.frame.rows.omitted, axis=0)
    return np.column_stack([x, heights[rows]])[np.argsort(x)]


def _draw_curves(
    x: np.ndarray, y: np.ndarray, groups: list[Any], curves: list[np.ndarray], style: Style
) -> Any:
    ax = open_frame(x, np.concatenate([y, *(curve[:, 1:].ravel() for curve in curves)]), style)
    looks = {name: each(style[name], len(groups)) for name in ("col", "pch", "lty", "lwd")}
    for number, (rows, curve) in enumerate(zip(groups, curves)):
        look = style | {name: choices[number] for name, choices in looks.items()}
        if not style["add"]:
            draw(ax, x[rows], y[rows], look | {"type": "p", "lwd": 1})
        draw(ax, curve[:, 0], curve[:, 1], look | {"type": "l"})
        if curve.shape[1] > 2:
            draw_band(ax, curve[:, 0], curve[:, 2], curve[:, 3], look["col"])
    return ax
