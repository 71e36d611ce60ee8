"""`plot` and `hist`, which draw what suits their first argument."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pylm.errors import PylmError
from pylm.language.formula import as_formula, is_formula
from pylm.linear.model import LinearModel
from pylm.linear.variance.tukey import TukeyComparisons
from pylm.models.model import Model, method_of
from pylm.nonlinear.model import NonlinearModel
from pylm.plots.comparisons import plot_tukey
from pylm.plots.coordinates import columns_of, is_bootstrap, is_categorical, typed
from pylm.plots.densities import Density, plot_density
from pylm.plots.diagnostics import plot_lm
from pylm.plots.formulas import formula_columns
from pylm.plots.histograms import histogram
from pylm.plots.nonlinear import plot_nls
from pylm.plots.replicates import hist_boot, plot_boot
from pylm.plots.scatter import curve, draw_pairs, plot_against, plot_columns, plot_counts
from pylm.values.record import Record
from pylm.values.table import Table


@method_of(Model, TukeyComparisons)
def plot(x: Any, *args: Any, **arguments: Any) -> Any:
    """Plot data, a function or a result. Return matplotlib's Axes; for a model or several panels, the Figure.

    | call | draws |
    | --- | --- |
    | `plot(x, y)`, `plot("y ~ x", data, subset=)` | points, or boxes if `x` is a factor |
    | `plot(y)`, `plot(table)` | values in their order, or counts of levels; each column against each other |
    | `plot(function, from_, to)` | its `curve` |
    | `plot(lm_fit, which=(1, 2, 3, 5), id_n=3)` | diagnostic panels, numbered from 1 to 6 |
    | `plot(nls_fit, interval="confidence", level=0.95)` | the data, the curve and its band |
    | `plot(boot, index=1)`, `plot(tukey)`, `plot(density)` | replicates; intervals; the estimate |

    >>> from pylm import plot
    >>> from pylm.datasets import cars
    >>> plot("dist ~ speed", data=cars, pch=19, col="grey40").get_xlabel()
    'speed'
    """
    if isinstance(x, LinearModel):
        return plot_lm(x, *args, **arguments)
    if isinstance(x, NonlinearModel):
        return plot_nls(x, *args, **arguments)
    if isinstance(x, TukeyComparisons):
        return plot_tukey(x, *args, **arguments)
    if is_bootstrap(x):
        return plot_boot(x, *args, **arguments)
    if isinstance(x, Density):
        return plot_density(x, *args, **arguments)
    if is_formula(x):
        return _plot_formula(x, *args, **arguments)
    if callable(x):
        return curve(x, *args, **arguments)
    return _plot_data(x, *args, **arguments)


def hist(x: Any, *args: Any, **arguments: Any) -> Any:
    """Draw a histogram.

    `hist(x, breaks, freq, probability, include_lowest, right)` returns `breaks`, `counts`, `density` and
    `mids`. `breaks` is the breaks, a rough number of cells, or a rule: "Sturges", "Scott" or "FD".
    `hist(boot, parm, ci="bca", level=0.95)` returns a Figure with a panel for each statistic.

    >>> from pylm import hist
    >>> from pylm.datasets import mtcars
    >>> hist(mtcars["mpg"])["counts"]
    [1]  6 12  8  2  4
    """
    return (hist_boot if is_bootstrap(x) else histogram)(x, *args, **arguments)


def _plot_formula(formula: Any, data: Any = None, *, subset: Any = None, **style: Any) -> Any:
    columns, style = formula_columns(formula, data, subset, style)
    if as_formula(formula).left is not None:
        return plot_columns(columns, style)
    return plot_columns(columns[::-1], style) if len(columns) <= 2 else draw_pairs(columns, style)


def _plot_data(x: Any, y: Any = None, type: str | None = None, **style: Any) -> Any:
    name, style = typed("plot", 0, "x", x), style | {"type": type}
    if y is not None:
        return plot_against(x, y, style, xlab=name, ylab=typed("plot", 1, "y", y))
    if isinstance(x, Mapping | Record) and not isinstance(x, Table) and "x" in x and "y" in x:
        return plot_against(x["x"], x["y"], style, xlab=f"{name}$x", ylab=f"{name}$y")
    if columns := columns_of(x):
        if len(columns) > 2 and not isinstance(x, np.ndarray):
            return draw_pairs(columns, style)
        return plot_columns(columns[1::-1], style)
    if isinstance(x, Record):
        raise PylmError(
            f"there is no plot of a {x.__class__.__name__}: plot a model, or some of its components"
        )
    return (
        plot_counts(x, style) if is_categorical(x) else plot_against(x, None, style, xlab="Index", ylab=name)
    )
