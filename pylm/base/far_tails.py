"""Logarithms of tail areas too small to hold in a float, and the quantiles that answer to them."""

from collections.abc import Callable

import numpy as np
from scipy import special

MAX_TERMS = 500


def _continued_fraction(first: np.ndarray, term: Callable[[int], tuple]) -> np.ndarray:
    """Return b0 + a1 / (b1 + a2 / (b2 + ...)), where `term(k)` is (ak, bk); Lentz 1976, Appl. Opt. 15."""
    value, upper, lower = first, first, np.zeros_like(first)
    for k in range(1, MAX_TERMS):
        a, b = term(k)
        lower, upper = 1 / (b + a * lower), b + a / upper
        value = value * (upper * lower)
        if not (np.abs(upper * lower - 1) > 1e-15).any():
            break
    return value


def log_beta_tail(log_odds: np.ndarray, a: np.ndarray, b: np.ndarray | float) -> np.ndarray:
    """Return the log of the beta distribution's area far below its mean (DLMF 8.17.22).

    The point is given by its log odds, so that it may be nearer to 0 or 1 than a float can be.
    """
    x = special.expit(log_odds)

    def term(k: int) -> tuple:
        m = k // 2
        top = -(a + m) * (a + b + m) if k % 2 else m * (b - m)
        return top * x / ((a + k - 1) * (a + k)), 1.0

    front = a * special.log_expit(log_odds) + b * special.log_expit(-log_odds)
    return front - np.log(a * _continued_fraction(np.ones_like(x), term)) - special.betaln(a, b)


def log_gamma_tail(x: np.ndarray, a: np.ndarray, lower: bool) -> np.ndarray:
    """Return the log of the gamma distribution's area far below or far above its mean (DLMF 8.5.1, 8.9.2)."""
    front = special.xlogy(a, x) - x - special.gammaln(a)
    if lower:
        return front + np.log(special.hyp1f1(1, a + 1, x) / a)
    return front - np.log(_continued_fraction(x + 1 - a, lambda k: (k * (a - k), x + 2 * k + 1 - a)))


def positive_root(is_below: Callable[[np.ndarray], np.ndarray], shape: tuple[int, ...]) -> np.ndarray:
    """Return, element by element, the positive number at which `is_below` turns false.

    Positive floats are ordered as their bit patterns are, so 63 halvings find the last bit.
    """
    low = np.zeros(shape, dtype=np.int64)
    high = np.full(shape, np.inf).view(np.int64)
    for _ in range(63):
        middle = low + (high - low) // 2
        below = is_below(middle.view(np.float64))
        low, high = np.where(below, middle, low), np.where(below, high, middle)
    return np.where(low == 0, 0.0, high.view(np.float64))
