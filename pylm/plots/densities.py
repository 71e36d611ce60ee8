"""Kernel density estimates.

B. W. Silverman (1986), Density Estimation for Statistics and Data Analysis, sections 3.4, 3.5 and 5.3.
"""

from typing import TYPE_CHECKING, Any

import numpy as np

from pylm.base.coding import as_factor
from pylm.base.inputs import as_number
from pylm.base.summaries import summarize
from pylm.errors import PylmError, match_choice
from pylm.language.deparse import deparse
from pylm.language.echo import Caller
from pylm.language.formula import is_formula
from pylm.language.syntax import Call
from pylm.plots.colours import colour, each
from pylm.plots.coordinates import (
    columns_of,
    coordinates,
    finite_numbers,
    grid_size,
    is_bootstrap,
    numbers,
    typed,
)
from pylm.plots.device import new_panels, styled
from pylm.plots.formulas import formula_columns
from pylm.plots.frames import draw_framed, open_frame
from pylm.plots.legends import legend as add_legend
from pylm.plots.marks import line_style, line_styles
from pylm.printing.numbers import format_g
from pylm.values.record import Record
from pylm.values.vector import Vector

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_RULES = {"nrd0": 0.9, "nrd": 1.06}
_GROUP_COLOURS = ("black", "blue", "magenta", "cyan", "orange", "gray", "green3", "red")
_RUG_PLACES = 2000
_MOST_KERNELS = 2000


class Density(Record):
    """A density estimate: its heights `y` at the points `x`, and the bandwidth `bw`."""

    def format(self, digits: int | None = None, *args: Any, **arguments: Any) -> str:
        """Return R's printed text."""
        table = summarize({"x": self["x"], "y": self["y"]}, digits=digits)
        width = format_g(self["bw"], digits or 4)
        data = f"Data: {self['data.name']} ({self['n']} obs.);\tBandwidth 'bw' = {width}"
        return f"\nCall:\n\t{self['call']}\n\n{data}\n\n{table.format()}"


def density(
    x: Any,
    bw: Any = "nrd0",
    adjust: float = 1,
    *,
    n: int = 512,
    from_: float | None = None,
    to: float | None = None,
    cut: float = 3,
    na_rm: bool = False,
) -> Density:
    """Estimate a density with a Gaussian kernel, for `plot` or `lines`. `bw` is a number, "nrd0" or "nrd".

    >>> from pylm import density
    >>> from pylm.datasets import mtcars
    >>> round(density(mtcars["mpg"]).bw, 3)
    2.477
    """
    arguments = dict(locals())
    caller, values = Caller("density"), finite_numbers(x, "x")
    count = int(np.sum(~np.isnan(everything := numbers(x, "x"))))
    if count < len(everything) and not na_rm:
        raise PylmError("'x' contains missing values: pass na_rm=True")
    n, width = grid_size(n), _bandwidth(values, bw, adjust)
    low, high = (
        values.min() - cut * width if from_ is None else from_,
        values.max() + cut * width if to is None else to,
    )
    if not -np.inf < as_number(low, "from_") <= as_number(high, "to") < np.inf:
        raise PylmError("'from_' and 'to' must be finite, and in that order")
    grid = np.linspace(low - 4 * width, high + 4 * width, 2 ** int(np.ceil(np.log2(max(n, 512)))))
    heights = _smeared(_binned(values, grid), grid, width) * len(values) / count
    at = np.linspace(low, high, n)
    call = Call("density.default", caller.match_call(density, arguments, ()).arguments)
    name = deparse(caller.argument(0, "x", x))
    parts = {"x": Vector(at), "y": Vector(np.interp(at, grid, heights)), "bw": width, "n": count}
    return Density(parts | {"call": deparse(call), "data.name": name})


def plot_density(estimate: Density, **style: Any) -> "Axes":
    """Draw a density estimate under the call that made it."""
    below = f"N = {estimate['n']}   Bandwidth = {format_g(estimate['bw'], 4)}"
    style = styled(
        style, type="l", main=estimate["call"].replace(".default", "", 1), xlab=below, ylab="Density"
    )
    ax = draw_framed(*coordinates(estimate, None), style)
    ax.axhline(0, zorder=1, **line_style("gray", 1, 0.5))
    return ax


def _bandwidth(values: np.ndarray, bw: Any, adjust: float) -> float:
    if isinstance(bw, str):
        factor = _RULES[match_choice("bw", bw.lower(), list(_RULES))]
        if len(values) < 2:
            raise PylmError("need at least 2 points to select a bandwidth automatically")
        deviation = values.std(ddof=1)
        spread = min(deviation, np.ptp(np.quantile(values, [0.25, 0.75])) / 1.34)
        bw = factor * (spread or deviation or abs(values[0]) or 1) * len(values) ** -0.2
    if not 0 < as_number(bw, "bw") * as_number(adjust, "adjust") < np.inf:
        raise PylmError("'bw' is not positive")
    return float(bw * adjust)


def _binned(values: np.ndarray, grid: np.ndarray) -> np.ndarray:
    """Share each value's mass between the two nearest points of an even grid."""
    places = (values - grid[0]) / (grid[1] - grid[0]) + 1
    places = places[(places >= 0) & (places < len(grid) + 1)]
    below, size = places.astype(np.intp), len(grid) + 2
    masses = np.bincount(below, below + 1 - places, size) + np.bincount(below + 1, places - below, size)
    return masses[1:-1] / len(values)


def _kernel(distances: np.ndarray, width: Any) -> np.ndarray:
    return np.exp(-0.5 * (distances / width) ** 2) / (width * np.sqrt(2 * np.pi))


def _smeared(masses: np.ndarray, grid: np.ndarray, width: float) -> np.ndarray:
    half = _kernel(grid - grid[0], width)
    spectrum = np.fft.rfft(masses, 2 * len(grid)) * np.fft.rfft(np.concatenate([half, [0], half[:0:-1]]))
    return np.maximum(np.fft.irfft(spectrum)[: len(grid)], 0)


def _estimate(values: np.ndarray, width: float, is_adaptive: bool) -> tuple[np.ndarray, np.ndarray]:
    grid = np.linspace(values.min() - 3 * width, values.max() + 3 * width, 500)
    centres, masses = values, np.full(len(values), 1 / len(values))
    if len(values) > _MOST_KERNELS:
        centres = np.linspace(values.min(), values.max(), _MOST_KERNELS) if np.ptp(values) else grid
        masses = _binned(values, centres)
        centres, masses = centres[masses > 0], masses[masses > 0]
    widths: Any = width
    if is_adaptive:  # each kernel widens as the square root of how sparse the data are around it
        logs = np.log(_kernel(centres[:, None] - centres, width) @ masses)
        widths = width * np.exp(-0.5 * (logs - masses @ logs))
    return grid, _kernel(grid[:, None] - centres, widths) @ masses


def densityPlot(
    x: Any,
    g: Any = None,
    method: str = "adaptive",
    bw: Any = "nrd0",
    adjust: float = 1,
    *,
    data: Any = None,
    subset: Any = None,
    grid: bool = True,
    legend: bool = True,
    rug: bool = True,
    **style: Any,
) -> Any:
    """Draw car's plot of a density with a rug, one curve for each group if given `g` or "x ~ g".

    Return the Axes. A table, a matrix or a bootstrap gets a panel for each column, and returns the Figure.

    >>> from pylm import densityPlot
    >>> from pylm.datasets import iris
    >>> ax = densityPlot("Sepal.Length ~ Species", data=iris)
    """
    is_adaptive = match_choice("method", method, ("adaptive", "kernel")) == "adaptive"
    if is_bootstrap(x):
        x = dict(zip(x["t"].colnames, np.asarray(x["t"]).T))
    if columns := columns_of(x):
        extras: Any = {"grid": grid, "legend": legend, "rug": rug}
        for (name, column), ax in zip(columns, new_panels(len(columns), style.pop("ax", None))):
            densityPlot(column, g, method, bw, adjust, ax=ax, **{"xlab": name} | extras | style)
        return ax.figure
    if is_formula(x):
        ((name, x), *others), _ = formula_columns(x, g if data is None else data, subset, {})
        group_name, g = others[0] if others else ("", None)
    else:
        name, group_name = typed("densityPlot", 0, "x", x), typed("densityPlot", 1, "g", g)
    style = styled(style, xlab=name, ylab="Density", col=_GROUP_COLOURS, lty=range(1, 7), lwd=2)
    groups = {"": finite_numbers(x, "x")} if g is None else _by_group(numbers(x, "x"), g)
    curves = [_estimate(values, _bandwidth(values, bw, adjust), is_adaptive) for values in groups.values()]
    across, up = np.concatenate(curves, axis=1)
    ax = open_frame(across, np.append(up, 0), style)
    if grid:
        ax.grid(**line_style("lightgray", "dotted", 1))
    for curve, line in zip(curves, line_styles(style, len(curves))):
        ax.plot(*curve, **line)
    for values, col in zip(
        groups.values() if rug else (), each(1 if g is None else style["col"], len(groups))
    ):
        step = np.ptp(across) / _RUG_PLACES
        ticks = np.unique(np.round(values / step)) * step if len(values) > _RUG_PLACES else values
        ax.vlines(ticks, 0, 0.03, transform=ax.get_xaxis_transform(), color=colour(col), linewidth=0.5)
    if legend and g is not None:
        keys = {parameter: style[parameter] for parameter in ("col", "lty", "lwd")}
        add_legend("topright", list(groups), title=group_name, inset=0.02, ax=ax, **keys)
    return ax


def _by_group(values: np.ndarray, g: Any) -> dict[str, np.ndarray]:
    groups = as_factor(g)
    if len(groups) != len(values):
        raise PylmError(f"'x' and 'g' lengths differ: {len(values)} and {len(groups)}")
    used = np.unique(groups.codes[groups.codes >= 0])
    return {groups.levels[code]: finite_numbers(values[groups.codes == code], "x") for code in used}
