"""Cleveland's robust locally weighted regression.

W. S. Cleveland (1979), Robust locally weighted regression and smoothing scatterplots, JASA 74, 829-836.
"""

from typing import Any

import numpy as np

from pylm.errors import PylmError
from pylm.plots.coordinates import coordinates
from pylm.values.record import Record
from pylm.values.vector import Vector

# Weights are computed in tiles of about this many, which stay in the processor's cache.
_TILE = 2**15
_POOLS = 5000


def lowess(x: Any, y: Any = None, f: float = 2 / 3, iter: int = 3, delta: float | None = None) -> Record:
    """Smooth a scatter plot. The result holds the sorted `x` and the smooth `y`, ready for `lines`.

    Each local line uses the share `f` of the points, and `iter` further passes discount outliers. Within
    `delta` of a fitted point (by default 1% of the range of `x`) the smooth is interpolated.

    >>> from pylm import lowess
    >>> from pylm.datasets import cars
    >>> lowess(cars)["y"][:4]
    [1]  4.965459  4.965459 13.124495 13.124495
    """
    x, y = (np.asarray(values, dtype=float) for values in coordinates(x, y))
    if not len(x) or not (np.isfinite(x).all() and np.isfinite(y).all()):
        raise PylmError("invalid input: lowess needs points that are all finite; drop the rows with NA")
    if not 0 < f < np.inf or iter < 0 or (delta is not None and not 0 <= delta < np.inf):
        raise PylmError("'f' must be finite and > 0, and 'iter' and 'delta' must be >= 0")
    order = np.argsort(x, kind="stable")
    heights = _smooth(x[order], y[order], f, int(iter), delta, np.arange(len(x)))
    return Record({"x": Vector(x[order]), "y": Vector(heights)})


def smooth_to_draw(x: np.ndarray, y: np.ndarray, passes: int) -> tuple[np.ndarray, np.ndarray]:
    """Return points along the smooth. Of many points, close neighbours share a weight: no eye can tell."""
    order = np.argsort(x)
    x, y = x[order], y[order]
    starts = _pools(x) if len(x) > 2 * _POOLS else np.arange(len(x))
    shown = np.union1d(starts, len(x) - 1)
    return x[shown], _smooth(x, y, 2 / 3, passes, None, starts)[shown]


def _smooth(
    x: np.ndarray, y: np.ndarray, f: float, passes: int, delta: float | None, starts: np.ndarray
) -> np.ndarray:
    """Return the smooth at each of the sorted, finite `x`, weighted in pools that begin at `starts`."""
    extent = x[-1] - x[0]
    anchors = _anchors(x, 0.01 * extent if delta is None else delta)
    radii = _radii(x, x[anchors], min(len(x), max(2, int(f * len(x) + 1e-7))))
    # Sums of powers of the centred and scaled x lose few digits: no slope is fitted where x hardly varies.
    u, level = (x - x[len(x) // 2]) / (extent or 1), np.median(y)
    powers = np.array([np.ones(len(x)), u, u * u, y - level, u * (y - level)]).T
    robustness: np.ndarray | None = np.ones(len(x))
    middles = x[starts] + (np.maximum.reduceat(x, starts) - x[starts]) / 2
    for _ in range(passes + 1):
        if robustness is None:
            break
        sums = _local_sums(middles, x[anchors], radii, np.add.reduceat(powers * robustness[:, None], starts))
        heights = np.where(sums[:, 0] > 0, level + _local_lines(sums, u[anchors]), y[anchors])
        fitted = np.interp(x, x[anchors], heights)
        robustness = _bisquare(np.abs(y - fitted), rounding=1e-11 * np.ptp(y))
    return fitted


def _pools(x: np.ndarray) -> np.ndarray:
    """Return where each pool starts. None is wide or holds many points, and equal values share one."""
    marks = np.append(np.linspace(x[0], x[-1], _POOLS), x[:: len(x) // _POOLS])
    return np.union1d(np.searchsorted(x, marks), np.searchsorted(x, marks, side="right"))[:-1]


def _anchors(x: np.ndarray, delta: float) -> np.ndarray:
    """Return the positions at which a line is fitted: each is the last within `delta` of the one before."""
    anchors = [0]
    while (at := x[anchors[-1]]) < x[-1]:
        past_ties, past_delta = np.searchsorted(x, (at, at + delta), side="right")
        anchors.append(max(past_ties, past_delta - 1))
    return np.array(anchors)


def _radii(x: np.ndarray, centres: np.ndarray, count: int) -> np.ndarray:
    """Return the distance from each centre to the farthest of its `count` nearest points."""
    first = np.searchsorted(x[: len(x) - count] / 2 + x[count:] / 2, centres)
    return np.maximum(centres - x[first], x[first + count - 1] - centres)


def _local_sums(x: np.ndarray, centres: np.ndarray, radii: np.ndarray, terms: np.ndarray) -> np.ndarray:
    """Return, for each centre, the sums of the columns of `terms` under tricube weights."""
    starts, stops = np.searchsorted(x, centres - radii), np.searchsorted(x, centres + radii, side="right")
    scales = 1 / np.maximum(radii, 1e-150)
    sums = np.zeros((len(centres), terms.shape[1]))
    height = max(1, _TILE // len(x))
    for top in range(0, len(centres), height):
        rows = slice(top, top + height)
        stop = stops[rows].max()
        for left in range(starts[rows].min(), stop, _TILE):
            columns = slice(left, min(left + _TILE, stop))
            distances = np.abs(x[columns] - centres[rows, None])
            distances *= scales[rows, None]
            sums[rows] += _taper(distances, 3) @ terms[columns]
    return sums


def _taper(distances: np.ndarray, power: int) -> np.ndarray:
    """Return (1 - d^p)^p for p of 2 or 3. As Cleveland does, snap to 1 and to 0 within 0.001 of the ends."""
    distances[distances <= 0.001] = 0
    distances[distances > 0.999] = 1
    for _ in range(2):
        powers = distances * distances
        if power == 3:
            powers *= distances
        np.subtract(1, powers, out=distances)
    return powers


def _local_lines(sums: np.ndarray, at: np.ndarray) -> np.ndarray:
    _, mean_x, mean_xx, mean_y, mean_xy = sums.T / np.where(sums[:, 0] > 0, sums[:, 0], 1)
    variance = mean_xx - mean_x**2
    slope = (mean_xy - mean_x * mean_y) / np.where(variance > 0.001**2, variance, np.inf)
    return mean_y + slope * (at - mean_x)


def _bisquare(sizes: np.ndarray, rounding: float) -> np.ndarray | None:
    """Return the weights for residuals of these sizes, or None if most are as good as zero."""
    scale = 6 * np.median(sizes)
    return _taper(sizes / scale, 2) if scale > max(1e-7 * sizes.mean(), rounding) else None
