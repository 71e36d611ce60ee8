"""Sample quantiles, as Hyndman and Fan (1996, The American Statistician 50, 361-365) define them."""

from typing import Any

import numpy as np

from pylm.base.inputs import as_numbers, simplified
from pylm.errors import PylmError
from pylm.printing.numbers import format_numbers
from pylm.settings import checked_digits
from pylm.values.missing import NA, undefined_as_nan

FUZZ = 4 * np.finfo(float).eps
# Up to this length, sorting is quicker than selecting.
SHORT = 4096
# The continuous types put the kth of n values at probability (k - a) / (n + 1 - a - b).
PLOTTING_POSITIONS = {4: (0, 1), 5: (0.5, 0.5), 6: (0, 0), 8: (1 / 3, 1 / 3), 9: (3 / 8, 3 / 8)}


def _select(values: np.ndarray, ranks: list[int]) -> None:
    """Put in place the values whose sorted positions are `ranks`; numpy is quickest with one at a time."""
    if not ranks:
        return
    middle = len(ranks) // 2
    rank = ranks[middle]
    if rank in (0, len(values) - 1):
        extreme = values.argmax() if rank else values.argmin()
        values[rank], values[extreme] = values[extreme], values[rank]
    else:
        values.partition(rank)
    _select(values[:rank], ranks[:middle])
    _select(values[rank + 1 :], [later - rank - 1 for later in ranks[middle + 1 :]])


def _sorted_at(values: np.ndarray, ranks: list[int]) -> list[float]:
    values = np.array(values, dtype=float)
    if len(values) <= SHORT or len(ranks) > 20:
        values.sort()
    else:
        _select(values, sorted(set(ranks)))
    return [values.item(rank) for rank in ranks]


def _place(n: int, p: float, kind: int) -> tuple[int, float]:
    """Return the rank, from 0, at or below the quantile, and the weight of the value after it."""
    if kind == 7:
        place = 1 + (n - 1) * p
        return int(place) - 1, place % 1
    if kind > 3:
        a, b = PLOTTING_POSITIONS[kind]
        place = a + p * (n + 1 - a - b)
    else:
        place = n * p - 0.5 * (kind == 3)
    whole = int((place * (1 + FUZZ)) // 1)
    rest = place - whole
    if kind == 1:
        rest = rest > 0
    elif kind == 2:
        rest = 1 if rest > 0 else 0.5
    elif kind == 3:
        rest = rest != 0 or whole % 2 == 1
    return whole - 1, rest if rest >= FUZZ else 0


def _quantiles(values: np.ndarray, places: list[tuple[int, float]]) -> np.ndarray:
    last = len(values) - 1
    ranks = [0 if at < 0 else last if at > last else at for rank, _ in places for at in (rank, rank + 1)]
    found = _sorted_at(values, ranks)
    return np.array(
        [
            low if weight == 0 or low == high else high if weight == 1 else (1 - weight) * low + weight * high
            for (_, weight), low, high in zip(places, found[::2], found[1::2])
        ]
    )


def sample_quantiles(values: np.ndarray, probs: np.ndarray, kind: int = 7) -> np.ndarray:
    """Return the quantiles of a non-empty array with no NA."""
    return _quantiles(values, [_place(len(values), p, kind) for p in probs.tolist()])


def five_numbers(values: np.ndarray) -> np.ndarray:
    """Return the extremes and the quartiles (type 7), in order, of a non-empty array with no NA.

    >>> five_numbers(np.array([4.0, 1.0, 2.0]))
    array([1. , 1.5, 2. , 3. , 4. ])
    """
    last = len(values) - 1
    return _quantiles(values, [(k * last // 4, k * last % 4 / 4) for k in range(5)])


def _percentages(probs: np.ndarray, digits: int) -> list[str]:
    digits = checked_digits(digits)
    if len(probs) >= 100:
        texts = [text.strip() for text in format_numbers(100 * probs, digits)]
    else:
        texts = [np.format_float_positional(100 * p, digits, False, False, "-") for p in probs]
    return [f"{text}%" if p == p else "" for text, p in zip(texts, probs)]


def quantile(
    x: Any,
    probs: Any = (0, 0.25, 0.5, 0.75, 1),
    na_rm: bool = False,
    names: bool = True,
    type: int = 7,
    digits: int = 7,
) -> Any:
    """Return the sample quantiles at `probs`, by definition number `type`, from 1 to 9.

    >>> from pylm import quantile
    >>> quantile([1, 2, 3, 10], [0.025, 0.5])
     2.5%   50%
    1.075 2.500
    """
    if type not in range(1, 10):
        raise PylmError(f"'type' must be a whole number from 1 to 9, not {type!r}")
    values, wanted = as_numbers(x).ravel(), as_numbers(probs, "probs").ravel()
    missing = np.isnan(values)
    if missing.any():
        if not na_rm:
            raise PylmError("missing values and NaN's not allowed if 'na.rm' is FALSE: pass na_rm=True")
        values = values[~missing]
    if (np.abs(wanted - 0.5) > 0.5 + 25 * FUZZ).any():
        raise PylmError("'probs' outside [0,1]")
    wanted, known = np.minimum(np.maximum(wanted, 0), 1), wanted == wanted
    result = np.full(len(wanted), NA)
    if len(values):
        result[known] = undefined_as_nan(sample_quantiles(values, wanted[known], int(type)))
    return simplified(result, _percentages(wanted, digits) if names and len(wanted) else None)


def median(x: Any, na_rm: bool = False) -> float:
    """Return the middle value.

    >>> from pylm import median
    >>> median([1, 2, None, 4, 10], na_rm=True)
    3.0
    """
    values = as_numbers(x).ravel()
    missing = np.isnan(values)
    if missing.any():
        values = values[~missing] if na_rm else values[:0]
    return simplified(undefined_as_nan(sample_quantiles(values, np.array([0.5])))) if len(values) else NA


def IQR(x: Any, na_rm: bool = False, type: int = 7) -> float:
    """Return the distance between the quartiles.

    >>> from pylm import IQR
    >>> IQR([1, 2, 3, 4, 5])
    2.0
    """
    lower, upper = quantile(x, (0.25, 0.75), na_rm, False, type).tolist()
    return upper - lower
