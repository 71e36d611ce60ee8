"""Plots of data and of functions."""

from typing import TYPE_CHECKING, Any

import numpy as np

from pylm.base.coding import as_factor
from pylm.base.inputs import as_number
from pylm.errors import PylmError
from pylm.language.formula import is_formula
from pylm.plots.boxes import draw_boxes, split
from pylm.plots.coordinates import Columns, columns_of, coordinates, grid_size, is_categorical, numbers
from pylm.plots.device import current_panel, new_page, new_panels, styled
from pylm.plots.formulas import formula_columns, text_function
from pylm.plots.frames import data_limits, draw_framed, open_frame
from pylm.plots.histograms import draw_bars
from pylm.plots.marks import FONT_SIZE, PLAIN, draw_points
from pylm.plots.parameters import Style

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_PAIRED = 25


def plot_against(x: Any, y: Any, style: Style, **defaults: Any) -> "Axes":
    """Plot `y` against `x`: as points, or as boxes if `x` is a factor."""
    if y is not None and is_categorical(x) and not is_categorical(y):
        groups = as_factor(x)
        boxes = split(coordinates(groups, y)[1], [groups])
        return draw_boxes(boxes, styled(style, **defaults, col="lightgray"))
    style = styled(style, **{"type": "p"} | defaults)
    return draw_framed(*coordinates(x, y), style)


def plot_counts(x: Any, style: Style) -> "Axes":
    """Draw a bar for the count of each level of a factor."""
    groups = as_factor(x)
    counts, places = (
        np.bincount(groups.codes + 1, minlength=len(groups.levels) + 1)[1:],
        np.arange(len(groups.levels)),
    )
    ax = draw_bars(places - 0.4, 0.8, counts, 1, styled(style, col="gray", bty="n"))
    ax.set_xticks(places, groups.levels, **PLAIN)
    return ax


def plot_columns(columns: Columns, style: Style) -> Any:
    """Plot the first column against each of the others. Return the Axes, or the Figure of several."""
    (response, y), *predictors = columns
    if not predictors:
        return plot_against(y, None, style, xlab="Index", ylab=response)
    if len(predictors) == 1:
        return plot_against(predictors[0][1], y, style, xlab=predictors[0][0], ylab=response)
    for ax, (name, x) in zip(new_panels(len(predictors), style.get("ax")), predictors):
        plot_against(x, y, style | {"ax": ax}, xlab=name, ylab=response)
    return ax.figure


def pairs(x: Any, data: Any = None, *, subset: Any = None, **style: Any) -> "Figure":
    """Plot every column of a table, or every variable of "~ a + b + c", against every other.

    >>> from pylm import pairs
    >>> from pylm.datasets import trees
    >>> len(pairs(trees).axes)
    9
    """
    columns, style = (
        formula_columns(x, data, subset, style) if is_formula(x) else (columns_of(x) or [], style)
    )
    return draw_pairs(columns, style)


def draw_pairs(columns: Columns, style: Style) -> "Figure":
    """Draw a matrix of scatter plots on a page of its own."""
    count, style = len(columns), styled(style, cex=0.8, cex_axis=0.85)
    if not 2 <= count <= _MOST_PAIRED:
        raise PylmError(f"'pairs' plots from 2 to {_MOST_PAIRED} columns, not {count}")
    values = [numbers(as_factor(one) if is_categorical(one) else one, name) for name, one in columns]
    figure = new_page(count, count, panel_inches=max(7 / count, 1))
    # One fixed margin serves; fitting one to each of so many panels takes seconds.
    figure.set_layout_engine("none")
    margins = {"left": 0.06, "bottom": 0.06, "right": 0.97, "top": 0.93 if style["main"] else 0.97}
    panels = figure.subplots(count, count, gridspec_kw=margins | {"wspace": 0.1, "hspace": 0.1})
    for (row, column), ax in np.ndenumerate(panels):
        bare = {
            "ax": ax,
            "ann": False,
            "xaxt": "s" if row == count - 1 else "n",
            "yaxt": "n" if column else "s",
        }
        open_frame(values[column], values[row], style | bare)
        if row == column:
            name = str(columns[row][0])
            ax.text(
                0.5,
                0.5,
                name,
                transform=ax.transAxes,
                ha="center",
                va="center",
                size=1.1 * FONT_SIZE,
                **PLAIN,
            )
        else:
            draw_points(ax, values[column], values[row], style)
    if style["main"]:
        figure.suptitle(str(style["main"]), weight="bold", **PLAIN)
    return figure


def curve(
    expr: Any,
    from_: float | None = None,
    to: float | None = None,
    n: int = 101,
    add: bool = False,
    type: str = "l",
    xname: str = "x",
    **style: Any,
) -> "Axes":
    """Draw a function of an array, or R code in `x`, from `from_` to `to` or across the current plot.

    >>> from pylm import curve, dnorm
    >>> ax = curve(dnorm, -3, 3)
    >>> ax = curve("dt(x, 2)", add=True, lty=2)
    """
    if isinstance(expr, str):
        label, expr = text_function(expr, xname)
    elif callable(expr):
        name = getattr(expr, "__name__", "")
        label = f"{name if name.isidentifier() else 'f'}({xname})"
    else:
        raise PylmError(f"'expr' must be a function, or R code in a string such as \"2 * {xname}^2\"")
    style = styled(style, type=type, add=add, xlab=xname, ylab=label)
    ends, is_log = (0, 1) if style["xlim"] is None else style["xlim"], "x" in style["log"]
    if add:
        ax = current_panel(style["ax"])
        ends, is_log = data_limits(ax), ax.get_xscale() == "log"
    low = as_number(ends[0] if from_ is None else from_, "from_")
    high = as_number(ends[1] if to is None else to, "to")
    if not np.isfinite([low, high]).all() or (is_log and min(low, high) <= 0):
        raise PylmError("'from_' and 'to' must be finite, and > 0 with log=\"x\"")
    x = (np.geomspace if is_log else np.linspace)(low, high, grid_size(n))
    with np.errstate(all="ignore"):  # the curve has a gap where the function has no value
        y = numbers(expr(x), "expr")
    if len(y) != len(x):
        raise PylmError("'expr' did not evaluate to an object of length 'n': it must work on an array")
    return draw_framed(x, y, style)
