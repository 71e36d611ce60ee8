"""Pictures of a bootstrap: car's `hist` and boot's `plot`."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.special import ndtri

from pylm.base.distributions import dnorm
from pylm.errors import PylmError, match_choice
from pylm.plots.additions import abline, lines
from pylm.plots.coordinates import finite_numbers
from pylm.plots.densities import density
from pylm.plots.device import new_panels, styled
from pylm.plots.frames import draw_framed
from pylm.plots.histograms import histogram
from pylm.plots.legends import legend as add_legend
from pylm.plots.parameters import Style
from pylm.values.labels import locate

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def _statistics(boot: Any, parm: Any) -> list[tuple[int, str, float, np.ndarray]]:
    """Return the position, name, estimate and finite replicates of each statistic chosen."""
    names, estimates = list(boot["t"].colnames), np.ravel(np.asarray(boot["t0"]), order="F")
    try:
        chosen = ~np.isnan(estimates) if parm is None else locate(names, parm)
        columns = np.atleast_1d(np.arange(len(names))[chosen]).tolist()
    except IndexError:
        columns = []
    if not columns:
        raise PylmError(f"subscript out of bounds: choose among the statistics {', '.join(names)}")
    samples = [finite_numbers(np.asarray(boot["t"])[:, column], names[column]) for column in columns]
    for column, values in zip(columns, samples):
        if np.ptp(values) <= 1e-13 * np.abs(values).max():
            raise PylmError(f"All values of t* are equal to {values[0]:.7g} for '{names[column]}'")
    return [(column, names[column], estimates[column], values) for column, values in zip(columns, samples)]


def hist_boot(
    boot: Any,
    parm: Any = None,
    *,
    freq: bool = False,
    estPoint: bool = True,
    estDensity: bool = True,
    estNormal: bool = True,
    ci: str = "bca",
    level: float = 0.95,
    legend: str = "top",
    box: bool = True,
    ax: Any = None,
    **style: Any,
) -> "Figure":
    """Draw a histogram for each statistic, with two densities, its interval and its estimate."""
    ci = match_choice("ci", ci, ("bca", "none", "perc", "norm"))
    legend = match_choice("legend", legend, ("top", "none", "separate"))
    statistics = _statistics(boot, parm)
    limits = None if ci == "none" else boot.confint([column for column, *_ in statistics], level, ci)
    panels = new_panels(len(statistics) + (legend == "separate"), ax)
    for row, ((_, name, estimate, values), panel) in enumerate(zip(statistics, panels)):
        marks: dict[str, tuple[Any, Any, Style]] = {}
        smooth = density(values)
        if estNormal and not freq:
            normal = dnorm(smooth["x"], values.mean(), values.std(ddof=1))
            marks["Normal Density"] = smooth["x"], normal, {"col": "magenta", "lty": 2, "lwd": 2}
        if estDensity and not freq:
            marks["Kernel Density"] = smooth["x"], smooth["y"], {"col": "blue", "lty": 1, "lwd": 2}
        bars = histogram(values, style.get("breaks", "Sturges"), plot=False)["counts" if freq else "density"]
        top = 1.1 * max(np.max(heights) for heights in (bars, *(y for _, y, _ in marks.values())))
        if limits is not None:
            kind = ci if ci != "bca" or limits.kind == "bca" else "perc"
            ends = np.asarray(limits)[row, [0, -1]]
            marks[f"{kind} {100 * np.max(level):g}% CI"] = ends, [0, 0], {"col": 1, "lty": 1, "lwd": 4}
        if estPoint:
            marks["Obs. Value"] = [estimate] * 2, [0, top], {"col": 1, "lty": 2, "lwd": 2}
        frame: Style = {"main": "", "xlab": name, "ylim": (0, top), "bty": "o" if box else "n"}
        histogram(values, freq=freq, ax=panel, **frame | style)
        for x, y, look in marks.values():
            lines(x, y, ax=panel, **look)
    if legend != "none" and marks:
        _add_key(panels[0 if legend == "top" else -1], {key: mark[2] for key, mark in marks.items()}, legend)
    figure: Any = panel.figure
    return figure


def _add_key(ax: "Axes", looks: dict[str, Style], place: str) -> None:
    keys: Style = {name: [look[name] for look in looks.values()] for name in ("col", "lty", "lwd")}
    add_legend("center", list(looks), bty="n", cex=0.9, ax=ax, **keys)
    if place == "separate":
        ax.set_axis_off()
    elif key := ax.get_legend():
        key.set(loc="lower left", bbox_to_anchor=(0, 1.1 if ax.get_title() else 1))


def plot_boot(boot: Any, index: Any = 1, *, nclass: int | None = None, ax: Any = None, **style: Any) -> Any:
    """Draw the histogram and the normal Q-Q plot of one statistic: by name, or 1 for `t1*` and so on."""
    if not isinstance(index, str) and (np.ndim(index) or index not in range(1, boot["t"].shape[1] + 1)):
        raise PylmError(f"'index' is a name, or a number from 1 to {boot['t'].shape[1]}: 1 stands for t1*")
    ((_, name, estimate, values),) = _statistics(boot, index if isinstance(index, str) else int(index) - 1)
    count = len(values)
    cells = min(max(math.ceil(count / 25), 10), 100) if nclass is None else nclass
    if not 3 <= cells <= 1000:
        raise PylmError("'nclass' must be from 3 to 1000")
    # The estimate is one of the breaks.
    width = 1.1 * np.ptp(values) / (cells - 2)
    first, last = np.floor((values.min() - estimate) / width), np.ceil((values.max() - estimate) / width)
    breaks = estimate + width * np.arange(first, last + 1) if np.isfinite(estimate) else cells
    left, right = new_panels(2, ax)
    labels: Style = {"main": "Histogram of t", "xlab": "t*"}
    histogram(values, breaks, freq=False, ax=left, **labels | style)
    abline(v=estimate, lty=2, ax=left)
    labels = {"xlab": "Quantiles of Standard Normal", "ylab": "t*", "main": name}
    scores = ndtri(np.arange(1, count + 1) / (count + 1))
    draw_framed(scores, np.sort(values), styled(style, type="p", ax=right, **labels))
    abline(values.mean(), values.std(ddof=1), lty=2, ax=right)
    return right.figure
