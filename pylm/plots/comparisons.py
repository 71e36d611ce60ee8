"""`plot` of Tukey's comparisons: an interval for each pair of levels."""

from typing import TYPE_CHECKING, Any

import numpy as np

from pylm.errors import PylmError
from pylm.linear.variance.tukey import TukeyComparisons
from pylm.plots.additions import abline, segments
from pylm.plots.device import new_panels, styled
from pylm.plots.frames import open_frame
from pylm.plots.marks import PLAIN

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_PAIRS = 500


def plot_tukey(comparisons: TukeyComparisons, *, ax: Any = None, **given: Any) -> "Figure":
    """Draw a panel for each term. The pairs' names lie level, so that none is left out."""
    main = f"{100 * comparisons.conf_level:g}% family-wise confidence level"
    style = styled(given, main=main, las=1)
    for term, table in comparisons.items():
        if len(table) > _MOST_PAIRS:
            raise PylmError(f"'{term}' has {len(table):,} pairs, and a plot holds at most {_MOST_PAIRS}")
    for (term, table), panel in zip(comparisons.items(), new_panels(len(comparisons), ax)):
        estimates, heights = np.asarray(table)[:, :3], np.arange(len(table), 0, -1.0)
        own = {"ax": panel, "xlab": given.get("xlab", f"Differences in mean levels of {term}")}
        open_frame(estimates, [0.75, len(table) + 0.25], style | own)
        panel.set_yticks(heights, table.rownames, **PLAIN)
        abline(h=heights, col="lightgray", lwd=0.5, ax=panel)
        abline(v=0, lty=2, lwd=0.5, ax=panel)
        look: Any = {"ax": panel} | {name: style[name] for name in ("col", "lty", "lwd")}
        segments(estimates[:, 1], heights, estimates[:, 2], **look)
        for column in estimates.T:
            segments(column, heights - 0.1, y1=heights + 0.1, **look)
    figure: Any = panel.figure
    return figure
