"""The distributions of Spearman's and Kendall's statistics when two untied rankings are independent."""

import math
from functools import lru_cache

import numpy as np
from scipy import special

MOST_COUNTED = 9


@lru_cache(maxsize=MOST_COUNTED)
def _spearman_chances(n: int) -> np.ndarray:
    """Return the chance of each sum of squared differences of ranks, from 0 up."""
    # Row s counts the ways to deal the ranks in the set s (a bit mask) to the first places.
    ways = np.zeros((2**n, n * (n * n - 1) // 3 + 1))
    ways[0, 0] = 1
    for dealt in range(2**n):
        for rank in range(n):
            if not dealt >> rank & 1:
                square = (rank - dealt.bit_count()) ** 2
                ways[dealt | 1 << rank, square:] += ways[dealt, : ways.shape[1] - square]
    return ways[-1] / math.factorial(n)


def spearman_tail(s: int, n: int, lower: bool) -> float:
    """Return the chance of a sum of squared differences of at most `s`, or of at least `s`.

    It is counted for up to 9 pairs; beyond, it is the Edgeworth series of Best and Roberts (1975,
    Applied Statistics 24, 377-379).

    >>> round(spearman_tail(0, 3, lower=True), 4)
    0.1667
    """
    if n <= MOST_COUNTED:
        chances = _spearman_chances(n)
        return min(1.0, float((chances[: s + 1] if lower else chances[s:]).sum()))
    largest = n * (n * n - 1) // 3
    s = largest - s if lower else s  # the distribution is symmetric
    if s <= 0:
        return 1.0
    b, x = 1 / n, (2 * (s - 1) / largest - 1) * math.sqrt(n - 1)
    terms = (
        0.2274 + b * (0.2531 + 0.1745 * b),
        -0.0758 + b * (0.1033 + 0.3932 * b),
        -b * (0.0879 + 0.0151 * b),
        b * (0.0072 - 0.0831 * b),
        0.0131 * b * b,
        -0.00046 * b * b,
    )
    correction = b * math.exp(-x * x / 2) * sum(term * x ** (2 * k + 1) for k, term in enumerate(terms))
    return min(1.0, max(0.0, float(special.ndtr(-x)) + correction))


@lru_cache(maxsize=64)
def _kendall_areas(n: int) -> np.ndarray:
    """Return the chance of at most 0, 1, 2, ... concordant pairs: item k adds 0 to k - 1 of them, alike."""
    chances = np.ones(1)
    for k in range(2, n + 1):
        chances = np.convolve(chances, np.full(k, 1 / k))
    return np.minimum(chances.cumsum(), 1)


def kendall_tail(concordant: int, n: int, lower: bool) -> float:
    """Return the chance of at most, or of at least, `concordant` concordant pairs.

    >>> round(kendall_tail(3, 3, lower=False), 4)
    0.1667
    """
    return _kendall_areas(n).item(concordant if lower else n * (n - 1) // 2 - concordant)
