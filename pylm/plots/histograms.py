"""Histograms, with R's breaks."""

import math
from typing import Any

import numpy as np

from pylm.errors import PylmError, match_choice, warn
from pylm.plots.colours import colour, each
from pylm.plots.coordinates import finite_numbers, numbers, typed
from pylm.plots.device import Drawn, styled
from pylm.plots.frames import open_frame
from pylm.plots.marks import draw
from pylm.plots.parameters import Style
from pylm.plots.ticks import pretty
from pylm.values.record import Record
from pylm.values.vector import Vector

_MOST_CELLS = 10**6
_MOST_BARS = 1000


def histogram(
    x: Any,
    breaks: Any = "Sturges",
    freq: bool | None = None,
    probability: bool | None = None,
    include_lowest: bool = True,
    right: bool = True,
    *,
    prob: bool | None = None,
    border: Any = 1,
    plot: bool = True,
    nclass: int | None = None,
    **style: Any,
) -> Record:
    """Draw a histogram, and return its `breaks`, `counts`, `density` and `mids`."""
    name, values = typed("hist", 0, "x", x), finite_numbers(x, "x")
    edges = _edges(values, breaks if nclass is None else nclass)
    counts, widths = _counts(values, edges, right, include_lowest), np.diff(edges)
    is_even = bool(np.ptp(widths) < 1e-7 * np.ptp(edges))
    parts = {
        "breaks": edges,
        "counts": counts,
        "density": counts / (len(values) * widths),
        "mids": edges[:-1] + widths / 2,
    }
    result = {key: Vector(part) for key, part in parts.items()} | {"xname": name, "equidist": is_even}
    if not plot:
        return Record(result)
    if freq is None:
        as_density = prob if probability is None else probability
        freq = is_even if as_density is None else not as_density
    if freq and not is_even:
        warn("the AREAS in the plot are wrong -- rather use 'freq = FALSE'")
    titles = {"main": f"Histogram of {name}", "xlab": name, "ylab": "Frequency" if freq else "Density"}
    style = styled(style, col="lightgray", bty="n", **titles)
    draw_bars(edges[:-1], widths, parts["counts" if freq else "density"], border, style)
    return Drawn(result)


def draw_bars(lefts: np.ndarray, widths: Any, heights: np.ndarray, border: Any, style: Style) -> Any:
    """Draw bars on a new frame, and return its axes."""
    ax = open_frame(np.append(lefts, lefts + widths), np.append(heights, 0), style)
    if len(heights) <= _MOST_BARS:
        fills = list(map(colour, each(style["col"], len(heights))))
        ax.bar(lefts, heights, widths, align="edge", color=fills, edgecolor=colour(border), linewidth=0.75)
    else:  # matplotlib takes a millisecond for each bar, and these are thinner than their outlines
        draw(ax, lefts + widths / 2, heights, style | {"type": "h", "col": border or style["col"]})
    return ax


def _edges(values: np.ndarray, breaks: Any) -> np.ndarray:
    if isinstance(breaks, str):
        breaks = _cell_count(values, breaks)
    elif callable(breaks):
        breaks = breaks(values)
    breaks = numbers(breaks, "breaks")
    if len(breaks) == 1 and 1 <= breaks[0] <= _MOST_CELLS:
        return pretty(values.min(), values.max(), int(breaks[0]))
    if len(breaks) < 2 or not np.isfinite(breaks).all() or len(np.unique(breaks)) < len(breaks):
        raise PylmError(
            f"invalid number of 'breaks': pass from 1 to {_MOST_CELLS:,} cells, or distinct breaks"
        )
    return np.sort(breaks)


def _cell_count(values: np.ndarray, rule: str) -> int:
    """Apply the rule of Sturges (1926), Scott (1979) or Freedman and Diaconis (1981)."""
    rule, n = (
        match_choice("breaks", rule.lower(), ("sturges", "scott", "fd", "freedman-diaconis")),
        len(values),
    )
    if rule == "sturges" or n == 1:
        return math.ceil(math.log2(n) + 1)
    spread = 3.5 * values.std(ddof=1)
    if rule != "scott":  # where the quartiles coincide, quantiles further out stand in
        tails = 0.5 ** np.arange(2, 10)
        ranges = (np.quantile(values, 1 - tails) - np.quantile(values, tails)) / (1 - 2 * tails)
        spread = next(iter(ranges[ranges > 0]), spread)
    return min(math.ceil(np.ptp(values) / (spread * n ** (-1 / 3))), _MOST_CELLS) if spread else 1


def _counts(values: np.ndarray, edges: np.ndarray, right: bool, include_lowest: bool) -> np.ndarray:
    # The edges move a little, so that rounding cannot carry a value on an edge into the wrong cell.
    widths = np.diff(edges)
    scale = np.median(widths) if len(edges) > 5 else widths.min() if len(edges) > 3 else np.ptp(values)
    shifts = np.full(len(edges), 1e-7 * scale * (1 if right else -1))
    outer = 0 if right else -1
    if include_lowest:
        shifts[outer] *= -1
    cells = np.searchsorted(edges + shifts, values, side="left" if right else "right") - 1
    if include_lowest:
        cells[values == edges[outer]] = outer % len(widths)
    if cells.min() < 0 or cells.max() >= len(widths):
        raise PylmError("some 'x' not counted; maybe 'breaks' do not span range of 'x'")
    return np.bincount(cells, minlength=len(widths))
