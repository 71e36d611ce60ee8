"""R's legend."""

from typing import Any

import numpy as np

from pylm.base.coding import as_labels
from pylm.errors import PylmError, match_choice
from pylm.plots.colours import colour, each
from pylm.plots.device import current_panel, styled
from pylm.plots.marks import FONT_SIZE, PLAIN, line_styles, symbol_style

_PLACES = {
    "bottomright": "lower right",
    "bottom": "lower center",
    "bottomleft": "lower left",
    "left": "center left",
    "topleft": "upper left",
    "top": "upper center",
    "topright": "upper right",
    "right": "center right",
    "center": "center",
}


def legend(
    x: Any,
    y: Any = None,
    legend: Any = None,
    fill: Any = None,
    *,
    title: str | None = None,
    horiz: bool = False,
    ncol: int = 1,
    inset: Any = 0,
    pt_bg: Any = None,
    pt_cex: Any = None,
    text_col: Any = 1,
    **style: Any,
) -> None:
    """Add a legend at a place such as "topleft", or with its top left corner at `x` and `y`.

    It shows lines if `lty` or `lwd` is given, symbols if `pch` is, and boxes if `fill` is.

    >>> from pylm import legend, plot
    >>> ax = plot([1, 4, 9], type="b")
    >>> legend("topleft", legend=["squares"], lty=1, pch=1)
    """
    has_lines = style.get("lty") is not None or style.get("lwd") is not None
    style = styled(style, pch=None, bg="white")
    ax = current_panel(style["ax"])
    if legend is None:
        legend, y = y, None
    if legend is None or (y is None and not isinstance(x, str)):
        raise PylmError('a legend needs a place and labels, as in legend("topleft", legend=["a", "b"])')
    labels = as_labels(legend)
    keys = _keys(len(labels), style, has_lines, fill, pt_bg, style["cex"] if pt_cex is None else pt_cex)
    place: dict[str, Any]
    if isinstance(x, str):
        across, up = np.resize(inset, 2)
        place = {"loc": _PLACES[match_choice("x", x, list(_PLACES))]}
        place["bbox_to_anchor"] = (across, up, 1 - 2 * across, 1 - 2 * up)
    else:
        place = {"loc": "upper left", "bbox_to_anchor": (x, y), "bbox_transform": ax.transData}
    look: dict[str, Any] = {
        "frameon": style["bty"] != "n",
        "facecolor": colour(style["bg"]),
        "edgecolor": "black",
    }
    look |= {"fancybox": False, "framealpha": None, "borderaxespad": 0, "fontsize": FONT_SIZE * style["cex"]}
    if earlier := ax.get_legend():  # matplotlib would replace it
        ax.add_artist(earlier)
    # The labels go in afterwards, since matplotlib drops those that start with an underscore.
    box = ax.legend(keys, [" "] * len(keys), title=title, ncols=len(keys) if horiz else ncol, **place, **look)
    box.get_title().set(**PLAIN)
    for entry, label, col in zip(box.get_texts(), labels, each(text_col, len(labels))):
        entry.set(text=label, color=colour(col), **PLAIN)


def _keys(count: int, style: dict[str, Any], has_lines: bool, fill: Any, bg: Any, cex: Any) -> list[Any]:
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch

    if fill is not None:
        return [Patch(facecolor=colour(col), edgecolor="black") for col in each(fill, count)]
    symbols = zip(*(each(spec, count) for spec in (style["pch"], style["col"], bg, cex)))
    lines = line_styles(style if has_lines else style | {"lty": 0}, count)
    return [
        Line2D([], [], **line, **symbol_style(pch, col, bg, cex, 1))
        for line, (pch, col, bg, cex) in zip(lines, symbols)
    ]
