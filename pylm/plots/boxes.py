"""Tukey's box plots."""

from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np

from pylm.base.coding import as_factor, as_labels
from pylm.errors import PylmError
from pylm.language.formula import is_formula
from pylm.plots.colours import colour, each
from pylm.plots.coordinates import Columns, columns_of, numbers
from pylm.plots.device import styled
from pylm.plots.formulas import formula_columns
from pylm.plots.frames import open_frame
from pylm.plots.marks import PLAIN, line_style, symbol_style
from pylm.plots.parameters import Style

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_BOXES = 1000


def boxplot(
    x: Any, *others: Any, data: Any = None, subset: Any = None, names: Any = None, **style: Any
) -> "Axes":
    """Draw a box for each vector, each column of a table, or each group of "y ~ g".

    >>> from pylm import boxplot
    >>> from pylm.datasets import ToothGrowth
    >>> boxplot("len ~ supp * dose", data=ToothGrowth).get_xlabel()
    'supp : dose'
    """
    titles = {}
    if is_formula(x):
        ((response, y), *factors), _ = formula_columns(x, others[0] if others else data, subset, {})
        groups = split(numbers(y, response), [column for _, column in factors])
        titles = {"xlab": " : ".join(name for name, _ in factors), "ylab": response}
    else:
        vectors = [(str(number) if others else "", one) for number, one in enumerate((x, *others), 1)]
        groups = [(name, numbers(column, name or "x")) for name, column in columns_of(x) or vectors]
    if names is not None:
        if len(names := as_labels(names)) != len(groups):
            raise PylmError(f"'names' has {len(names)} labels for {len(groups)} boxes")
        groups = [(name, values) for name, (_, values) in zip(names, groups)]
    return draw_boxes(groups, styled(style, col="lightgray", **titles))


def split(values: np.ndarray, factors: list[Any]) -> Columns:
    """Return the values for each combination of levels, the first factor varying fastest."""
    slowest_first = [as_factor(column) for column in reversed(factors)]
    if np.prod([float(len(factor.levels)) for factor in slowest_first]) > _MOST_BOXES:
        raise PylmError(
            f"more than {_MOST_BOXES} groups to draw a box for: is a grouping variable continuous?"
        )
    groups = []
    for cell in product(*(enumerate(factor.levels) for factor in slowest_first)):
        rows = np.all([factor.codes == code for factor, (code, _) in zip(slowest_first, cell)], axis=0)
        groups.append((".".join(level for _, level in reversed(cell)), values[rows].ravel()))
    return groups


def _box(values: np.ndarray) -> dict[str, Any]:
    """Return a box as matplotlib takes it. Its ends are Tukey's hinges, which are not quite the quartiles."""
    ordered = np.sort(values)
    depth = (len(ordered) + 3) // 2 / 2
    places = np.array([depth, (len(ordered) + 1) / 2, len(ordered) + 1 - depth]) - 1
    low, median, high = (ordered[np.floor(places).astype(int)] + ordered[np.ceil(places).astype(int)]) / 2
    is_out = (values < low - 1.5 * (high - low)) | (values > high + 1.5 * (high - low))
    whiskers = {"whislo": values[~is_out].min(), "whishi": values[~is_out].max()}
    return whiskers | {"q1": low, "med": median, "q3": high, "fliers": values[is_out]}


def draw_boxes(groups: Columns, style: Style) -> "Axes":
    """Draw a box for each group, at 1, 2, ... on a new frame."""
    count = len(groups)
    ax = open_frame([0.5, count + 0.5], np.concatenate([[], *(values for _, values in groups)]), style)
    for place, ((_, values), fill) in enumerate(zip(groups, each(style["col"], count)), 1):
        if (finite := values[np.isfinite(values)]).size:
            ax.bxp(
                [_box(finite)],
                [place],
                widths=0.8 if count > 1 else 0.4,
                patch_artist=True,
                manage_ticks=False,
                boxprops={"facecolor": colour(fill), "edgecolor": "black", "linewidth": 0.75},
                medianprops=line_style(1, 1, 3) | {"solid_capstyle": "butt"},
                whiskerprops=line_style(1, "dashed", 1),
                capprops=line_style(1, 1, 1),
                flierprops=symbol_style(each(style["pch"], 1)[0], 1, None, 1, 1),
            )
    if style["axes"] and style["xaxt"] != "n":
        ax.set_xticks(np.arange(1, count + 1), [name for name, _ in groups], **PLAIN)
    return ax
