"""Additions to the current plot. As in R, they leave its limits alone."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from pylm.errors import PylmError, warn
from pylm.language.formula import is_formula
from pylm.plots.colours import colour, each
from pylm.plots.coordinates import columns_of, coordinates, numbers
from pylm.plots.device import current_panel, styled
from pylm.plots.formulas import formula_points
from pylm.plots.frames import annotate
from pylm.plots.marks import FONT_SIZE, PLAIN, draw, line_styles, text_style
from pylm.plots.parameters import Style
from pylm.values.conversion import as_vector
from pylm.values.labels import label_text
from pylm.values.record import Record

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# For text below, left of, above and right of a point: the direction of its offset, and its alignment.
_SIDES = {
    None: ((0, 0), "center", "center"),
    1: ((0, -1), "center", "top"),
    2: ((-1, 0), "right", "center"),
    3: ((0, 1), "center", "bottom"),
    4: ((1, 0), "left", "center"),
}


def points(
    x: Any, y: Any = None, type: str = "p", *, data: Any = None, subset: Any = None, **style: Any
) -> None:
    """Add points, given as `plot` takes them.

    >>> from pylm import plot, points
    >>> ax = plot([1, 2, 3], [1, 4, 9])
    >>> points(2, 6, pch=19, col="red")
    """
    if is_formula(x):
        x, y, style = formula_points(x, y if data is None else data, subset, style)
    style = styled(style, type=type)
    draw(current_panel(style["ax"]), *coordinates(x, y), style)


def lines(
    x: Any, y: Any = None, type: str = "l", *, data: Any = None, subset: Any = None, **style: Any
) -> None:
    """Add a line through points, in the order given.

    >>> from pylm import lines, lowess, plot
    >>> from pylm.datasets import cars
    >>> ax = plot(cars)
    >>> lines(lowess(cars), col=2, lty="dashed")
    """
    points(x, y, type, data=data, subset=subset, **style)


def matlines(x: Any, y: Any, type: str = "l", **style: Any) -> None:
    """Add a line for each column of `y`, such as a prediction and its bounds.

    >>> from pylm import cbind, matlines, plot
    >>> ax = plot([1, 2, 3], [1, 4, 9])
    >>> matlines([1, 3], cbind([1, 8], [2, 9]), col=1)
    """
    style = styled(style, type=type, lty=range(1, 6), col=range(1, 7))
    columns = columns_of(y) or [("y", y)]
    for (_, column), *line in zip(
        columns, *(each(style[name], len(columns)) for name in ("col", "lty", "lwd"))
    ):
        draw(
            current_panel(style["ax"]),
            *coordinates(x, column),
            style | dict(zip(("col", "lty", "lwd"), line)),
        )


def abline(
    a: Any = None,
    b: Any = None,
    h: Any = None,
    v: Any = None,
    reg: Any = None,
    coef: Any = None,
    untf: bool = False,
    **style: Any,
) -> None:
    """Add straight lines: of a model, of an intercept `a` and a slope `b`, horizontal or vertical.

    On a logarithmic axis the line relates the logarithms (base 10), unless `untf`.

    >>> from pylm import abline, lm, plot
    >>> from pylm.datasets import cars
    >>> ax = plot("dist ~ speed", data=cars)
    >>> abline(lm("dist ~ speed", data=cars), col="red")
    >>> abline(h=[40, 80], lty=3)
    """
    style = styled(style)
    ax = current_panel(style["ax"])
    limits = {"xlim": ax.get_xlim(), "ylim": ax.get_ylim()}
    line = next((given for given in (reg, coef, a) if given is not None), None)
    if line is not None or b is not None:
        _sloping_line(ax, *_intercept_and_slope(line, b), untf, style)
    for name, positions, rule in (("h", h, ax.axhline), ("v", v, ax.axvline)):
        if positions is not None:
            positions = numbers(positions, name)
            for position, keywords in zip(positions, line_styles(style, len(positions))):
                rule(position, **keywords)
    ax.set(**limits)


def _intercept_and_slope(line: Any, slope: Any) -> tuple[float, float]:
    is_model = isinstance(line, Record | Mapping) and "coefficients" in line
    if isinstance(line, Record) and not is_model:
        raise PylmError("abline draws linear models: for a curve, use plot(model, add=True)")
    values = numbers(line["coefficients"] if is_model else line, "a")
    if slope is not None:
        values = np.append(values[:1], numbers(slope, "b")[:1])
    elif is_model and len(values) == 1:
        is_mean = list(line["coefficients"].names or ()) == ["(Intercept)"]
        values = np.array([values[0], 0] if is_mean else [0, values[0]])
    elif is_model and len(values) > 2:
        warn(f"only using the first two of {len(values)} regression coefficients")
    if len(values) < 2 or not np.isfinite(values[:2]).all():
        raise PylmError("'a' and 'b' must be finite: pass an intercept and a slope, or a fitted line")
    return values[0], values[1]


def _sloping_line(ax: "Axes", intercept: float, slope: float, untf: bool, style: Style) -> None:
    across, up = ax.xaxis.get_transform(), ax.yaxis.get_transform()
    is_curved = untf and "log" in (ax.get_xscale(), ax.get_yscale())
    left, right = across.transform(np.array(ax.get_xlim()))
    along = np.linspace(left, right, 101 if is_curved else 2)
    x = across.inverted().transform(along)
    y = intercept + slope * x if untf else up.inverted().transform(intercept + slope * along)
    ax.plot(x, y, **line_styles(style)[0])


def segments(x0: Any, y0: Any, x1: Any = None, y1: Any = None, **style: Any) -> None:
    """Add line segments. An end that is left out is the same as the start.

    >>> from pylm import plot, segments
    >>> ax = plot([1, 2, 3], [1, 4, 9])
    >>> segments([1, 2, 3], [1, 4, 9], y1=5, col="grey")
    """
    style = styled(style)
    from matplotlib.collections import LineCollection

    ends = [numbers(end, "x0") for end in (x0, y0, x0 if x1 is None else x1, y0 if y1 is None else y1)]
    count = max(map(len, ends))
    paths: Any = np.column_stack([np.resize(end, count) for end in ends]).reshape(-1, 2, 2)
    keywords: Style = line_styles(style)[0] | {"color": list(map(colour, each(style["col"], count)))}
    current_panel(style["ax"]).add_collection(LineCollection(paths, **keywords), autolim=False)


def polygon(x: Any, y: Any = None, *, border: Any = 1, col: Any = None, **style: Any) -> None:
    """Add a polygon filled with `col`, such as a confidence band. `border=None` leaves out its outline.

    >>> from pylm import plot, polygon
    >>> ax = plot([1, 2, 3], [1, 4, 9])
    >>> polygon([1, 3, 3, 1], [1, 7, 9, 2], col="grey90", border=None)
    """
    style = styled(style, col=border)
    outline = line_styles(style)[0]
    fill = {"edgecolor": outline.pop("color"), "facecolor": colour(col)}
    current_panel(style["ax"]).fill(*coordinates(x, y), **outline, **fill)


def text(
    x: Any,
    y: Any = None,
    labels: Any = None,
    adj: Any = None,
    pos: Any = None,
    offset: float = 0.5,
    *,
    data: Any = None,
    srt: float = 0,
    **style: Any,
) -> None:
    """Write labels at points, or below, left of, above or right of them if `pos` is 1, 2, 3 or 4.

    Without `pos`, an `adj` of 0 starts a label at its point, and 1 ends it there.

    >>> from pylm import plot, text
    >>> ax = plot([1, 2, 3], [1, 4, 9])
    >>> text([1, 2], [1, 4], ["one", "two"], pos=4)
    """
    if is_formula(x):
        x, y, style = formula_points(x, y if data is None else data, None, style)
    style = styled(style)
    x, y = coordinates(x, y)
    count, ax = len(x), current_panel(style["ax"])
    words = np.asarray(as_vector(range(1, count + 1) if labels is None else labels), dtype=object)
    sides = [None] * count if pos is None else each(pos, count)
    if not set(sides) <= _SIDES.keys():
        raise PylmError("invalid 'pos' value: it is 1, 2, 3 or 4")
    anchor = np.digitize([*numbers(() if adj is None else adj, "adj"), 0.5, 0.5], (0.25, 0.75))
    for place, word, side, col, cex in zip(
        zip(x, y), np.resize(words, count), sides, each(style["col"], count), each(style["cex"], count)
    ):
        direction, across, up = _SIDES[side]
        shift = direction[0] * offset * FONT_SIZE, direction[1] * offset * FONT_SIZE
        if side is None:
            across, up = ("left", "center", "right")[anchor[0]], ("bottom", "center", "top")[anchor[1]]
        font: Style = text_style(cex, col, style["font"]) | {"rotation": srt, "ha": across, "va": up}
        ax.annotate(label_text(word), place, shift, textcoords="offset points", in_layout=False, **font)


def title(
    main: Any = None,
    sub: Any = None,
    xlab: Any = None,
    ylab: Any = None,
    *,
    outer: bool = False,
    **style: Any,
) -> None:
    """Add titles and axis labels. With `outer`, `main` heads the whole page.

    >>> from pylm import plot, title
    >>> ax = plot([1, 4, 9])
    >>> title("Squares")
    >>> ax.get_title()
    'Squares'
    """
    style = styled(style, main=None if outer else main, sub=sub, xlab=xlab, ylab=ylab)
    ax = current_panel(style["ax"])
    annotate(ax, style)
    if outer and main is not None:
        ax.figure.suptitle(str(main), weight="bold", **PLAIN)
