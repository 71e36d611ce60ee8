"""Normal quantile-quantile plots."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.special import ndtri

from pylm.base.quantiles import quantile
from pylm.errors import PylmError
from pylm.plots.additions import abline
from pylm.plots.coordinates import finite_numbers, numbers
from pylm.plots.device import Drawn, styled
from pylm.plots.frames import draw_framed
from pylm.values.record import Record
from pylm.values.vector import Vector


def normal_scores(values: np.ndarray) -> np.ndarray:
    """Return the normal quantile that goes with each value's rank, and NaN for NaN."""
    count = int(np.sum(~np.isnan(values)))
    offset = 3 / 8 if count <= 10 else 1 / 2  # Blom's (1958) positions, for a small sample
    scores = np.full(len(values), np.nan)
    scores[np.argsort(values, kind="stable")[:count]] = ndtri(
        (np.arange(1, count + 1) - offset) / (count + 1 - 2 * offset)
    )
    return scores


def qqnorm(y: Any, *, plot_it: bool = True, datax: bool = False, **style: Any) -> Record:
    """Plot a sample against normal quantiles, and return the points as `x` and `y`.

    >>> from pylm import qqnorm
    >>> qqnorm([2.5, 1.0, 7.0])["x"]
    [1]  0.0000000 -0.8694238  0.8694238
    """
    finite_numbers(y, "y")
    sample = numbers(y, "y")
    across, up = (sample, normal_scores(sample)) if datax else (normal_scores(sample), sample)
    parts = {"x": Vector(across.copy()), "y": Vector(up.copy())}
    if not plot_it:
        return Record(parts)
    style = styled(
        style, type="p", main="Normal Q-Q Plot", xlab="Theoretical Quantiles", ylab="Sample Quantiles"
    )
    if datax:
        style |= {"xlab": style["ylab"], "ylab": style["xlab"], "xlim": style["ylim"], "ylim": style["xlim"]}
    draw_framed(across, up, style)
    return Drawn(parts)


def qqline(
    y: Any,
    datax: bool = False,
    distribution: Callable[[Any], Any] = ndtri,
    probs: Any = (0.25, 0.75),
    qtype: int = 7,
    **style: Any,
) -> None:
    """Add the line through the quartiles to a quantile-quantile plot.

    >>> from pylm import qqline, qqnorm
    >>> from pylm.datasets import mtcars
    >>> _ = qqnorm(mtcars["mpg"])
    >>> qqline(mtcars["mpg"], col=2)
    """
    if np.size(probs) != 2:
        raise PylmError("'probs' must be two probabilities")
    sample = np.asarray(quantile(finite_numbers(y, "y"), probs, type=qtype))
    theory = np.asarray(distribution(np.asarray(probs)))
    across, up = (sample, theory) if datax else (theory, sample)
    with np.errstate(all="ignore"):  # abline refuses a line that is not finite
        slope = (up[1] - up[0]) / (across[1] - across[0])
        abline(up[0] - slope * across[0], slope, **style)
