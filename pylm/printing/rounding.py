"""R's `round`, `signif` and `zapsmall`, for single numbers and for arrays."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pylm import settings

LOG10_2 = math.log10(2)
MAX_EXPONENT = 308
RELIABLE_DIGITS = 15
# Up to this many numbers, a Python loop is faster than numpy.
FEW = 24


def round_number(x: float, digits: int = 0) -> float:
    """Round as R does: to the nearer of the two neighbouring decimals, or the even one if they tie.

    The distances are measured in floating point, as R's help page for `round` describes.

    >>> round_number(0.15, 1), round_number(0.25, 1), round_number(0.35, 1)
    (0.1, 0.2, 0.3)
    """
    size = abs(x)
    if not 0 < size < math.inf:
        return x
    if digits == 0:
        return math.copysign(round(size), x)
    if digits + (math.frexp(size)[1] - 0.5) * LOG10_2 > RELIABLE_DIGITS:
        return x
    if abs(digits) > MAX_EXPONENT:
        return round(x, digits)
    scale = 10.0**digits
    steps = size * scale
    whole = math.floor(steps)
    down, up = whole / scale, math.ceil(steps) / scale
    below, above = size - down, up - size
    return math.copysign(down if below < above or (below == above and whole % 2 == 0) else up, x)


def round_numbers(values: ArrayLike, digits: int = 0) -> NDArray[np.float64]:
    """Apply `round_number` to a whole array.

    >>> round_numbers([0.15, 2.567], 1).tolist()
    [0.1, 2.6]
    """
    x = np.asarray(values, dtype=np.float64)
    if digits == 0:
        return np.rint(x)
    if x.size <= FEW or abs(digits) > MAX_EXPONENT:
        return np.array([round_number(one, digits) for one in x.ravel().tolist()]).reshape(x.shape)
    size, scale = np.abs(x), 10.0**digits
    with np.errstate(all="ignore"):
        steps = size * scale
        whole = np.floor(steps)
        down, up = whole / scale, np.ceil(steps) / scale
        below, above = size - down, up - size
        goes_down = (below < above) | ((below == above) & (np.floor(whole / 2) == whole / 2))
    is_final = (digits + (np.frexp(size)[1] - 0.5) * LOG10_2 > RELIABLE_DIGITS) | ~np.isfinite(x)
    return np.where(is_final, x, np.copysign(np.where(goes_down, down, up), x))


def round_each(numbers: Sequence[float], digits: int) -> list[float]:
    """Apply `round_number` to a list, by way of numpy if it is long.

    >>> round_each([0.15, 2.567], 1)
    [0.1, 2.6]
    """
    if len(numbers) > FEW:
        return round_numbers(numbers, digits).tolist()
    return [round_number(x, digits) for x in numbers]


def signif_number(x: float, digits: int = 6) -> float:
    """Round to significant digits as R's `signif` does.

    >>> signif_number(123456.0, 2)
    120000.0
    """
    if not 0 < abs(x) < math.inf or digits > 22:
        return x
    digits = max(digits, 1)
    shift = digits - 1 - math.floor(math.log10(abs(x)))
    if abs(shift) > 22:  # beyond the powers of ten that a float holds exactly
        rounded = float(f"{x:.{digits - 1}e}")
        return rounded if math.isfinite(rounded) else x
    scale = 10.0 ** abs(shift)
    return round(x * scale) / scale if shift > 0 else round(x / scale) * scale


def signif(values: ArrayLike, digits: int = 6) -> NDArray[np.float64]:
    """Apply `signif_number` to a whole array.

    >>> signif([123456.0, 0.012345], 2).tolist()
    [120000.0, 0.012]
    """
    x = np.asarray(values, dtype=np.float64)
    flat = x.ravel()
    result = np.empty_like(flat)
    singly = np.ones(flat.shape, dtype=bool)
    if flat.size > FEW and digits <= 22:
        with np.errstate(all="ignore"):
            shift = max(digits, 1) - 1 - np.floor(np.log10(np.abs(flat)))
            scale = 10.0 ** np.abs(shift)
            result = np.where(shift > 0, np.rint(flat * scale) / scale, np.rint(flat / scale) * scale)
        singly = ~(np.abs(shift) <= 22)
    result[singly] = [signif_number(one, digits) for one in flat[singly].tolist()]
    return result.reshape(x.shape)


def zap_decimals(largest: float, digits: int) -> int:
    """The decimal place at which `zapsmall` rounds numbers whose largest size is `largest`.

    >>> zap_decimals(120.0, 7)
    5
    """
    return math.floor(max(0.0, digits - math.log10(largest)) + 0.5) if largest > 0 else digits


def zapsmall(values: Sequence[float] | NDArray[np.float64], digits: int | None = None) -> list[float]:
    """Round a few numbers so that those that are negligible beside the largest become 0.

    >>> zapsmall([1.0, 1e-20], 7)
    [1.0, 0.0]
    """
    numbers = values.tolist() if isinstance(values, np.ndarray) else values
    largest = max([abs(x) for x in numbers if x == x], default=0.0)
    decimals = zap_decimals(largest, settings.current.digits if digits is None else digits)
    return round_each(numbers, decimals)
