"""The interpolating cubic spline of Forsythe, Malcolm and Moler (1977, chapter 4)."""

import numpy as np


def interpolated(x: np.ndarray, y: np.ndarray, at: np.ndarray) -> np.ndarray:
    """Return the spline through two or more points, whose `x` increase, at the places `at`.

    At each end its third derivative is that of the cubic through the last four points.

    >>> x = np.array([0.0, 1, 2, 4, 5])
    >>> interpolated(x, x**3, np.array([3.0])).round(10)
    array([27.])
    """
    count, span = len(x), x[-1] - x[0]
    x, at = (x - x[0]) / span, (at - x[0]) / span
    widths = np.diff(x)
    slopes = np.diff(y) / widths
    bends = np.zeros(count)  # a sixth of the second derivative at each point
    if count > 2:
        system = (
            np.diag(2 * (np.append(widths, 0) + np.append(0, widths)))
            + np.diag(widths, 1)
            + np.diag(widths, -1)
        )
        system[0, 0], system[-1, -1] = -widths[0], -widths[-1]
        third = np.diff(np.diff(slopes) / (x[2:] - x[:-2])) / (x[3:] - x[:-3]) if count > 3 else np.zeros(1)
        sides = [third[0] * widths[0] ** 2, *np.diff(slopes), -third[-1] * widths[-1] ** 2]
        bends = np.linalg.solve(system, sides)
    piece = (np.searchsorted(x, at) - 1).clip(0, count - 2)
    ahead = (at - x[piece]) / widths[piece]
    behind = 1 - ahead
    curve = bends[piece + 1] * (ahead**3 - ahead) + bends[piece] * (behind**3 - behind)
    return ahead * y[piece + 1] + behind * y[piece] + widths[piece] ** 2 * curve
