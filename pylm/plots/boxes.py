"""Tukey's box plots."""

from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np

from pylm.base.coding import as_factor, as_labels
from pylm.errors import PylmError
from pylm.plots.colours import colour, each
from pylm.plots.coordinates import Columns, columns_of, numbers
from pylm.plots.device import Drawn, Style, styled
from pylm.plots.formulas import formula_columns, is_formula
from pylm.plots.frames import open_frame
from pylm.plots.marks import PLAIN, line_style, symbol_style
from pylm.values.matrix import Matrix
from pylm.values.record import Record
from pylm.values.vector import Vector

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_BOXES = 1000


def boxplot(
    x: Any,
    *others: Any,
    data: Any = None,
    subset: Any = None,
    range: float = 1.5,
    notch: bool = False,
    outline: bool = True,
    names: Any = None,
    plot: bool = True,
    border: Any = 1,
    horizontal: bool = False,
    **style: Any,
) -> Record:
    """Draw a box for each vector, column, or group of "y ~ g". Return the `stats` and the outliers, `out`.

    >>> from pylm import boxplot
    >>> from pylm.datasets import ToothGrowth
    >>> boxplot("len ~ supp", data=ToothGrowth)["stats"][2, :]
    [1] 22.7 16.5
    """
    titles = {}
    if is_formula(x):
        ((response, y), *factors), _ = formula_columns(x, others[0] if others else data, subset, {})
        groups = split(numbers(y, response), [column for _, column in factors])
        labels = " : ".join(name for name, _ in factors), response
        titles = dict(zip(("xlab", "ylab"), labels[::-1] if horizontal else labels))
    else:
        vectors = [(str(number) if others else "", one) for number, one in enumerate((x, *others), 1)]
        groups = [(name, numbers(column, name or "x")) for name, column in columns_of(x) or vectors]
    labelled = [name for name, _ in groups] if names is None else as_labels(names)
    if len(labelled) != len(groups):
        raise PylmError(f"'names' has {len(labelled)} labels for {len(groups)} boxes")
    boxes = [box_of(name, values, range) for name, (_, values) in zip(labelled, groups)]
    if plot:
        draw_boxes(boxes, styled(style, col="lightgray", **titles), border, notch, outline, horizontal)
    return (Drawn if plot else Record)(_statistics(boxes))


def split(values: np.ndarray, factors: list[Any]) -> Columns:
    """Return the values for each combination of levels, the first factor varying fastest."""
    if not factors:
        return [("", values)]
    slowest_first = [as_factor(column) for column in reversed(factors)]
    if np.prod([float(len(factor.levels)) for factor in slowest_first]) > _MOST_BOXES:
        raise PylmError(
            f"more than {_MOST_BOXES} groups to draw a box for: is a grouping variable continuous?"
        )
    return [
        (
            ".".join(level for _, level in reversed(cell)),
            values[np.all([factor.codes == code for factor, (code, _) in zip(slowest_first, cell)], axis=0)],
        )
        for cell in product(*(enumerate(factor.levels) for factor in slowest_first))
    ]


def box_of(label: str, values: np.ndarray, reach: float = 1.5) -> dict[str, Any]:
    """Return a box as matplotlib takes it. Its ends are Tukey's hinges, which are not quite the quartiles."""
    values = values[~np.isnan(values)]
    count, ordered = len(values), np.sort(values) if len(values) else np.array([np.nan])
    depth = (len(ordered) + 3) // 2 / 2
    places = np.array([depth, (len(ordered) + 1) / 2, len(ordered) + 1 - depth]) - 1
    low, median, high = (ordered[np.floor(places).astype(int)] + ordered[np.ceil(places).astype(int)]) / 2
    fence = reach * (high - low) if reach else np.inf
    is_out = (values < low - fence) | (values > high + fence)
    inside = values[~is_out] if count else ordered
    notch = 1.58 * (high - low) / np.sqrt(count or 1)
    ends = {"whislo": inside.min(), "q1": low, "med": median, "q3": high, "whishi": inside.max()}
    return ends | {
        "cilo": median - notch,
        "cihi": median + notch,
        "fliers": values[is_out],
        "n": count,
        "label": label,
    }


def _statistics(boxes: list[dict[str, Any]]) -> dict[str, Any]:
    def rows(*keys: str) -> Matrix:
        return Matrix(np.array([[box[key] for box in boxes] for key in keys]))

    outliers = [box["fliers"] for box in boxes]
    return {
        "stats": rows("whislo", "q1", "med", "q3", "whishi"),
        "n": Vector([box["n"] for box in boxes]),
        "conf": rows("cilo", "cihi"),
        "out": Vector(np.concatenate(outliers)),
        "group": Vector(np.repeat(np.arange(1.0, len(boxes) + 1), list(map(len, outliers)))),
        "names": Vector(np.array([box["label"] for box in boxes], dtype=object)),
    }


def draw_boxes(
    boxes: list[dict[str, Any]],
    style: Style,
    border: Any = 1,
    notch: bool = False,
    outline: bool = True,
    horizontal: bool = False,
) -> "Axes":
    """Draw boxes at 1, 2, ... on a new frame."""
    import matplotlib

    along = np.array([0.5, len(boxes) + 0.5])
    reach = np.concatenate(
        [[box["whislo"], box["whishi"], *(box["fliers"] if outline else ())] for box in boxes]
    )
    if horizontal:  # in R, ylim is still that of the values
        style = style | {"xlim": style["ylim"], "ylim": style["xlim"]}
    ax = open_frame(reach, along, style) if horizontal else open_frame(along, reach, style)
    turn: dict[str, Any] = (
        {"orientation": "horizontal"} if matplotlib.__version_info__ >= (3, 10) else {"vert": False}
    )
    for place, (box, fill, edge) in enumerate(
        zip(boxes, each(style["col"], len(boxes)), each(border, len(boxes))), 1
    ):
        ax.bxp(
            [box],
            [place],
            widths=0.8 if len(boxes) > 1 else 0.4,
            patch_artist=True,
            shownotches=notch,
            showfliers=outline,
            manage_ticks=False,
            boxprops={"facecolor": colour(fill), "edgecolor": colour(edge), "linewidth": 0.75},
            medianprops=line_style(edge, 1, 3) | {"solid_capstyle": "butt"},
            whiskerprops=line_style(edge, "dashed", 1),
            capprops=line_style(edge, 1, 1),
            flierprops=symbol_style(each(style["pch"], 1)[0], edge, None, 1),
            **(turn if horizontal else {}),
        )
    if style["axes"] and style["yaxt" if horizontal else "xaxt"] != "n":
        axis = ax.yaxis if horizontal else ax.xaxis
        axis.set_ticks(np.arange(1, len(boxes) + 1), [box["label"] for box in boxes], **PLAIN)
    return ax
