"""The chance that a weighted sum of squared normal variables is negative.

The moment generating function is inverted along the vertical line through its saddle point, by the
trapezoidal rule. There the integrand hardly cancels, so the far tails keep their relative accuracy.
"""

import math

import numpy as np

_STEP = 0.125
_NODES = np.arange(48) * _STEP
_NEGLIGIBLE = 1e-14


def tails_at_zero(weights: np.ndarray) -> tuple[float, float]:
    """Return the chances that the sum of `weights` times independent chi-squares of 1 df is < 0, and > 0.

    >>> [round(chance, 12) for chance in tails_at_zero(np.array([-1.0, -1.0, 3.0, 3.0]))]
    [0.25, 0.75]
    """
    if weights.sum() >= 0:
        return (below := _lower_tail(weights)), 1 - below
    return 1 - (above := _lower_tail(-weights)), above


def _lower_tail(weights: np.ndarray) -> float:
    if not (least := weights.min()) < 0:
        return 0.0
    weights = weights / -least
    # The chance is the integral of prod(1 + s w)^(-1/2) / (2 pi i s) up any line with 0 < Re s < 1.
    saddle = _saddle_point(weights)
    rates = weights / (1 + saddle * weights)
    # In units of `width` no singularity is nearer than 1, and the peak is no narrower.
    width = 1 / math.sqrt(rates @ rates + 1 / saddle**2)
    total, start = -0.5, 0.0
    while True:
        nodes = _NODES + start
        heights = width * np.sinh(nodes)
        slopes = np.multiply.outer(heights, rates)
        moduli = np.exp(-0.25 * np.log1p(slopes * slopes).sum(axis=1)) / np.hypot(1, heights / saddle)
        moduli *= np.cosh(nodes)
        total += moduli @ np.cos(0.5 * np.arctan(slopes).sum(axis=1) + np.arctan(heights / saddle))
        if moduli[-1] < _NEGLIGIBLE:
            break
        start = nodes[-1] + _STEP
    peak = math.exp(-0.5 * np.log1p(saddle * weights).sum()) / saddle
    return float(peak * width * _STEP * total / math.pi)


def _saddle_point(weights: np.ndarray) -> float:
    """Return roughly where the integrand is least on the real axis, by Newton's method within a bracket."""
    low, high, point = 0.0, 1.0, 0.5
    while True:
        rates = weights / (1 + point * weights)
        slope, curvature = -0.5 * rates.sum() - 1 / point, 0.5 * (rates @ rates) + 1 / point**2
        if slope * slope < 0.01 * curvature:
            return float(point)
        low, high = (point, high) if slope < 0 else (low, point)
        point -= slope / curvature
        if not low < point < high:
            point = (low + high) / 2
