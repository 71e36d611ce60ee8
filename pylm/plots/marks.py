"""R's plotting symbols and line types, drawn on matplotlib's axes."""

import re
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from pylm.errors import PylmError, match_choice
from pylm.plots.colours import colour, each, recycled
from pylm.plots.parameters import Style

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FONT_SIZE = 10
# Users' text is drawn as it is: "$" does not open a formula.
PLAIN: dict[str, Any] = {"parse_math": False, "usetex": False}

_POINTS_PER_LWD = 0.75
_SYMBOL_SIZE = 5.0
# matplotlib's markers for pch 0 to 25; R draws 7 to 14 as two symbols, one over the other.
_SYMBOLS = "s o ^ + x D v sx +x D+ o+ ^v s+ ox s^ s o ^ D o . o s D ^ v".split()  # noqa: SIM905
_RELATIVE_SIZES = {".": 0.2, 2: 1.2, 3: 1.2, 5: 0.9, 6: 1.2, 17: 1.2, 18: 0.75, 20: 1.3}
# The lengths of dashes and gaps, in line widths, for lty 0 to 6.
_DASHES = {
    "blank": "",
    "solid": "",
    "dashed": "44",
    "dotted": "13",
    "dotdash": "1343",
    "longdash": "73",
    "twodash": "2262",
}
_MOST_GROUPS = 64
# More marks than this go into a vector file as one image.
_MOST_VECTORS = 20_000
_STRIPS = 5000
_LONGEST_LINE = 10_000


def text_style(cex: float, col: Any = 1, font: int = 1) -> dict[str, Any]:
    """Return matplotlib's keywords for text. `font` is 1 for plain, 2 for bold, 3 for italic, 4 for both."""
    face = {
        "weight": "bold" if font in (2, 4) else "normal",
        "style": "italic" if font in (3, 4) else "normal",
    }
    return {"size": FONT_SIZE * cex, "color": colour(col), **face, **PLAIN}


def line_style(col: Any, lty: Any, lwd: Any) -> dict[str, Any]:
    """Return matplotlib's keywords for one line."""
    names = list(_DASHES)
    if not isinstance(lty, str) or re.fullmatch(r"\d", lty):
        lty = "blank" if pd.isna(lty) or not int(lty) else names[(int(lty) - 1) % 6 + 1]
    pattern = lty if re.fullmatch(r"([1-9A-F]{2})+", lty) else _DASHES[lty := match_choice("lty", lty, names)]
    dashes = (0, [int(digit, 16) for digit in pattern]) if pattern else "none" if lty == "blank" else "-"
    return {"color": colour(col), "linestyle": dashes, "linewidth": _POINTS_PER_LWD * np.nan_to_num(lwd)}


def line_styles(style: Style, count: int = 1) -> list[dict[str, Any]]:
    """Return matplotlib's keywords for so many lines, recycling `col`, `lty` and `lwd`."""
    return [line_style(*one) for one in zip(*(each(style[name], count) for name in ("col", "lty", "lwd")))]


def symbol_style(pch: Any, col: Any, bg: Any, cex: Any, lwd: Any) -> dict[str, Any]:
    """Return matplotlib's keywords for one symbol."""
    marker, number = _marker(pch)
    size = _SYMBOL_SIZE * np.nan_to_num(cex) * _RELATIVE_SIZES.get(pch, 1)
    return {
        "marker": marker,
        "markersize": size,
        "markeredgecolor": colour(col),
        "markerfacecolor": colour(None if number < 15 else col if number <= 20 else bg),
        "markeredgewidth": 0 if 15 <= number <= 18 else _POINTS_PER_LWD * np.nan_to_num(lwd),
    }


def _marker(pch: Any) -> tuple[Any, int]:
    """Return the marker, and the number of a symbol that is filled as it is."""
    from matplotlib.markers import MarkerStyle
    from matplotlib.path import Path
    from matplotlib.textpath import TextPath

    if pd.isna(pch) or pch in ("", " "):
        return "none", 0
    if isinstance(pch, str) or 32 < pch < 127:
        character = pch[0] if isinstance(pch, str) else chr(int(pch))
        glyph = TextPath((0, 0), character.replace("$", r"\$"))
        box = glyph.get_extents()
        return Path(np.asarray(glyph.vertices) - box.get_points().mean(axis=0), glyph.codes), 16
    if not 0 <= pch < len(_SYMBOLS):
        raise PylmError(f"invalid pch value {pch}: pass a number from 0 to 25, or a character")
    markers = _SYMBOLS[int(pch)]
    if len(markers) == 1:
        return markers, int(pch)
    paths = [part.get_path().transformed(part.get_transform()) for part in map(MarkerStyle, markers)]
    return Path.make_compound_path(*paths), int(pch)


def draw_points(ax: "Axes", x: np.ndarray, y: np.ndarray, style: Style) -> None:
    """Draw symbols, recycling `pch`, `col`, `bg` and `cex` over the points."""
    from matplotlib.lines import Line2D

    from pylm.plots.artists import Crowd

    coded = [recycled(style[name], len(x)) for name in ("pch", "col", "bg", "cex")]
    shape = [len(values) for _, values in coded]
    groups, kinds = pd.factorize(np.ravel_multi_index([codes for codes, _ in coded], shape))
    lwd, rasterized = each(style["lwd"], 1)[0], len(x) > _MOST_VECTORS
    symbols = [
        symbol_style(*[*(values[code] for (_, values), code in zip(coded, kind)), lwd])
        for kind in zip(*np.unravel_index(kinds, shape))
    ]
    if len(symbols) <= _MOST_GROUPS:  # a line's markers are drawn many times as fast as a scatter's
        for group, symbol in enumerate(symbols):
            rows = groups == group
            is_opaque = {symbol[part][3] for part in ("markeredgecolor", "markerfacecolor")} <= {0, 1}
            kind = Crowd if rasterized and is_opaque else Line2D
            ax.add_line(kind(x[rows], y[rows], linestyle="none", rasterized=rasterized, **symbol))
        ax.autoscale_view()  # only where the user's own axes have no limits yet
        return
    for code in np.unique(coded[0][0]):
        rows = coded[0][0] == code
        table = pd.DataFrame(symbols).iloc[groups[rows]]
        ax.scatter(
            x[rows],
            y[rows],
            marker=table["marker"].iloc[0],
            s=table["markersize"] ** 2,
            edgecolors=list(table["markeredgecolor"]),
            facecolors=list(table["markerfacecolor"]),
            linewidths=table["markeredgewidth"].iloc[0],
            rasterized=rasterized,
        )


def draw(ax: "Axes", x: np.ndarray, y: np.ndarray, style: Style) -> None:
    """Draw points, lines, both, steps, spikes or nothing, as `type` says."""
    kind = style["type"][0]
    if kind == "h":
        _draw_spikes(ax, x, y, style)
    elif kind in "lbocsS":
        steps = {"s": "steps-post", "S": "steps-pre"}.get(kind, "default")
        # In one piece, a line that crosses itself very often overflows matplotlib's renderer.
        for start in range(0, max(len(x) - 1, 1), _LONGEST_LINE):
            piece = slice(start, start + _LONGEST_LINE + 1)
            ax.plot(x[piece], y[piece], drawstyle=steps, **line_styles(style)[0])
    if kind in "pbo":
        draw_points(ax, x, y, style)


def _draw_spikes(ax: "Axes", x: np.ndarray, y: np.ndarray, style: Style) -> None:
    if len(x) <= _MOST_VECTORS:
        look: Style = line_styles(style)[0] | {"color": list(map(colour, each(style["col"], len(x))))}
        ax.vlines(x, 0, y, **look)
        return
    # So many spikes hide each other: in each narrow strip, only the longest up and down can be seen.
    strips = pd.DataFrame({"x": x, "y": y}).groupby(pd.cut(x, _STRIPS, labels=False))
    low, high = strips["y"].min().clip(upper=0), strips["y"].max().clip(lower=0)
    ax.vlines(strips["x"].mean(), low, high, **line_styles(style)[0])


def draw_band(ax: "Axes", x: np.ndarray, lower: np.ndarray, upper: np.ndarray, col: Any) -> None:
    """Shade between two curves, behind the points."""
    ax.fill_between(x, lower, upper, color=colour(col), alpha=0.2, linewidth=0, zorder=0.5)
