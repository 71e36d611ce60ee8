"""`plot` of a linear model: which panels, where, and under what titles."""

from typing import TYPE_CHECKING, Any

import numpy as np

from pylm.base.coding import as_labels
from pylm.base.inputs import as_count
from pylm.errors import PylmError
from pylm.language.deparse import deparse
from pylm.linear.checks import linear_model
from pylm.linear.model import LinearModel
from pylm.plots.coordinates import numbers
from pylm.plots.device import new_panels, styled
from pylm.plots.marks import FONT_SIZE, PLAIN, text_style
from pylm.plots.panels import Cases, Panels

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

CAPTIONS = (
    "Residuals vs Fitted",
    "Q-Q Residuals",
    "Scale-Location",
    "Cook's distance",
    "Residuals vs Leverage",
    "Cook's dist vs Leverage* hᵢᵢ/(1 − hᵢᵢ)",
)
_BY_LEVELS = "Constant Leverage:\n Residuals vs Factor Levels"
_LONGEST_CALL = 60


def plot_lm(
    model: LinearModel,
    which: Any = (1, 2, 3, 5),
    caption: Any = CAPTIONS,
    *,
    sub_caption: str | None = None,
    id_n: int | None = 3,
    labels_id: Any = None,
    cex_id: float = 0.75,
    qqline: bool = True,
    cook_levels: Any = (0.5, 1.0),
    cook_col: Any = 8,
    cook_lty: Any = 2,
    add_smooth: bool = True,
    iter_smooth: int = 3,
    cex_caption: float = 1,
    ask: bool = False,
    ax: Any = None,
    **style: Any,
) -> "Figure":
    """Draw the panels numbered in `which`, and label the `id_n` most extreme rows. `ask` has no effect."""
    chosen = np.unique(numbers(which, "which"))
    if not chosen.size or not np.isin(chosen, range(1, 7)).all():
        raise PylmError("'which' must be in 1:6: the panels are numbered from 1, as in R")
    panels = Panels(
        Cases(linear_model(model, "plot", one_response=True), labels_id),
        styled(style),
        as_count(id_n or 0, "id_n"),
        cex_id,
        qqline,
        numbers(() if cook_levels is None else cook_levels, "cook_levels"),
        {"col": cook_col, "lty": cook_lty},
        max(as_count(iter_smooth, "iter_smooth"), 0) if add_smooth else None,
    )
    drawn = panels.drawable(chosen.astype(int).tolist())
    captions = [] if caption is None else as_labels(caption)
    for number, panel in zip(drawn, new_panels(len(drawn), ax)):
        panels.draw(number, panel)
        heading = captions[number - 1] if number <= len(captions) else ""
        is_by_levels = heading == CAPTIONS[4] and panels.cases.has_constant_leverage
        _write_caption(panel, _BY_LEVELS if is_by_levels else heading, cex_caption)
    figure: Any = panel.figure
    if sub_caption is None and ax is None and figure.axes[0].get_gridspec().get_geometry() == (1, 1):
        call = f"{model.request.call.function}({deparse(model.formula().expr)}"
        sub_caption = f"{call[:_LONGEST_CALL]}{' ...' * (len(call) > _LONGEST_CALL)})"
    if sub_caption:
        figure.supxlabel(sub_caption, size=FONT_SIZE, **PLAIN)
    return figure


def _write_caption(ax: "Axes", caption: str, cex: float) -> None:
    """The caption is the panel's title. A `main` moves up to make room."""
    if main := ax.get_title():
        above: Any = {"xycoords": ax.title, "xytext": (0, 4), "textcoords": "offset points"}
        ax.annotate(
            main, (0.5, 1), ha="center", va="bottom", font=ax.title.get_fontproperties(), **above, **PLAIN
        )
    ax.set_title(caption, **text_style(1.1 * cex))
