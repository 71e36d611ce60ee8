"""The frame around a plot: limits, axes, box and titles, in R's look."""

from typing import TYPE_CHECKING, Any

import numpy as np

from pylm.base.inputs import as_numbers
from pylm.errors import PylmError, warn
from pylm.plots.colours import colour
from pylm.plots.device import current_panel, new_panel
from pylm.plots.marks import FONT_SIZE, draw, text_style
from pylm.plots.parameters import Style

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MARGIN = 0.04
_LARGEST = 1e307  # matplotlib overflows beyond this
_BOXES = {
    "n": (),
    "l": ("left", "bottom"),
    "7": ("top", "right"),
    "u": ("left", "bottom", "right"),
    "c": ("top", "left", "bottom"),
}


def open_frame(x: Any, y: Any, style: Style) -> "Axes":
    """Return a framed panel whose limits hold the points `x` and `y`; with `add`, the current panel."""
    if style["add"]:
        return current_panel(style["ax"])
    limits = {name: _limits(np.asarray(values), name, style) for name, values in (("x", x), ("y", y))}
    ax = new_panel() if style["ax"] is None else style["ax"]
    for name, axis in (("x", ax.xaxis), ("y", ax.yaxis)):
        ax.set(**{f"{name}scale": "log" if name in style["log"] else "linear"})
        ax.set(**{f"{name}lim": limits[name]})
        _set_ticks(axis, name, limits[name], style)
    if style["asp"]:
        ax.set_aspect(style["asp"])
    _set_box(ax, style)
    if style["ann"]:
        annotate(ax, style)
    return ax


def draw_framed(x: np.ndarray, y: np.ndarray, style: Style) -> "Axes":
    """Draw points or lines in a frame that holds them."""
    ax = open_frame(x, y, style)
    draw(ax, x, y, style)
    return ax


def data_limits(ax: "Axes") -> np.ndarray:
    """Return the horizontal limits, less the margins."""
    scale = ax.xaxis.get_transform()
    left, right = scale.transform(np.array(ax.get_xlim()))
    margin = (right - left) * _MARGIN / (1 + 2 * _MARGIN)
    return scale.inverted().transform(np.array([left + margin, right - margin]))


def _limits(values: np.ndarray, name: str, style: Style) -> tuple[Any, Any]:
    given, is_log = style[f"{name}lim"], name in style["log"]
    if values.dtype.kind == "M":
        low, high = (np.nanmin(values), np.nanmax(values)) if given is None else np.array(given, values.dtype)
        return low - (high - low) * _MARGIN, high + (high - low) * _MARGIN
    if is_log and (dropped := int(np.sum(values <= 0))):
        warn(f"{dropped} {name} value{'s' * (dropped > 1)} <= 0 omitted from logarithmic plot")
    if given is None:
        usable = values[np.isfinite(values) & ((values > 0) | (not is_log))]
        given = (usable.min(), usable.max()) if usable.size else ()
    ends = np.asarray(as_numbers(given, f"{name}lim"))
    if ends.shape != (2,) or not (np.abs(ends) < _LARGEST).all() or (is_log and ends.min() <= 0):
        raise PylmError(f"need finite '{name}lim' values: two numbers{', both positive' * is_log}")
    low, high = np.log10(ends) if is_log else ends
    if abs(high - low) <= 1e-13 * abs(low):
        low, high = low - (0.4 * abs(low) or 1), high + (0.4 * abs(low) or 1)
    low, high = low - _MARGIN * (high - low), high + _MARGIN * (high - low)
    return (10**low, 10**high) if is_log else (low, high)


def _set_ticks(axis: Any, name: str, limits: tuple[Any, Any], style: Style) -> None:
    from matplotlib import dates, ticker

    from pylm.plots.artists import RoundTicks

    if isinstance(limits[0], np.datetime64):
        axis.set_major_formatter(dates.ConciseDateFormatter(axis.get_major_locator()))
    elif name in style["log"] and max(limits) > 5 * min(limits):
        axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5) if max(limits) < 1e3 * min(limits) else (1,)))
        axis.set_major_formatter("{x:g}")
    else:
        axis.set_major_locator(RoundTicks())
        axis.set_major_formatter(ticker.ScalarFormatter(useOffset=False))
    axis.set_minor_locator(ticker.NullLocator())
    is_upright = style["las"] in ((2, 3) if name == "x" else (0, 3))
    axis.set_tick_params(labelsize=0.9 * FONT_SIZE * style["cex_axis"], labelrotation=90 * is_upright)
    axis.set_tick_params(labelcolor=colour(style["col_axis"]))
    if is_upright and name == "y":
        for label in axis.get_ticklabels():
            label.set_verticalalignment("center")
    if not style["axes"] or style[f"{name}axt"] == "n":
        axis.set_major_locator(ticker.NullLocator())


def _set_box(ax: "Axes", style: Style) -> None:
    is_framed = style["axes"] if style["frame_plot"] is None else style["frame_plot"]
    sides = _BOXES.get(style["bty"].lower(), tuple(ax.spines)) if is_framed else ()
    for side, spine in ax.spines.items():
        spine.set_visible(side in sides or (bool(style["axes"]) and side in ("left", "bottom")))


def annotate(ax: "Axes", style: Style) -> None:
    """Write those of `main`, `sub`, `xlab` and `ylab` that are given."""
    if style["main"] is not None:
        ax.set_title(
            _lines(style["main"]), **text_style(style["cex_main"], style["col_main"], style["font_main"])
        )
    for name, axis in (("xlab", ax.xaxis), ("ylab", ax.yaxis)):
        if style[name] is not None:
            axis.set_label_text(
                _lines(style[name]), **text_style(style["cex_lab"], style["col_lab"], style["font_lab"])
            )
    if style["sub"]:
        below: Any = {"xycoords": ax.xaxis.label, "xytext": (0, -4), "textcoords": "offset points"}
        ax.annotate(
            _lines(style["sub"]), (0.5, 0), ha="center", va="top", **below, **text_style(style["cex_sub"])
        )


def _lines(text: Any) -> str:
    return "\n".join(map(str, text)) if isinstance(text, list | tuple) else str(text)
