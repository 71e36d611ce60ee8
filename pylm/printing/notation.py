"""The notation that R chooses for a set of numbers: the fewest digits that show each to `digits`."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pylm import settings
from pylm.printing.nans import is_undefined

# From this length on, numpy picks out the few numbers that decide the notation.
LONG = 150
# Fixed notation keeps a digit that rounding to `digits` would carry over only up to this power of ten.
LARGEST_CARRY = 27
MAX_DECIMALS = 350

Numbers = Sequence[float] | NDArray[np.float64]


class Notation(NamedTuple):
    """A field width, a number of decimals, and printf's letter: "f" (fixed) or "e" (scientific)."""

    width: int
    decimals: int
    style: str


def nonfinite_text(x: float, na: str = "NA") -> str:
    """R's word for a number that is not finite.

    >>> nonfinite_text(-math.inf)
    '-Inf'
    """
    if x == x:
        return "Inf" if x > 0 else "-Inf"
    return "NaN" if is_undefined(x) else na


def choose_notation(values: Numbers, digits: int, nsmall: int = 0, na: str = "NA") -> Notation:
    """Choose fixed notation unless it is wider than scientific by more than the option `scipen`.

    >>> choose_notation([1.5, 100.25], 7)
    Notation(width=6, decimals=2, style='f')
    >>> choose_notation([1e-10, 1.0], 7)
    Notation(width=5, decimals=0, style='e')
    """
    if len(values) >= LONG:
        values = _deciding_numbers(np.asarray(values, dtype=np.float64), digits)
    elif isinstance(values, np.ndarray):
        values = values.tolist()
    template = f"%.{digits - 1}e"
    mantissa_end = digits + (digits > 1)
    word_width = left = decimals = most_digits = negative = long_exponent = 0
    for x in values:
        if x - x != 0:
            word_width = max(word_width, len(nonfinite_text(x, na)))
            continue
        sign = x < 0
        text = template % abs(x)
        power = int(text[mantissa_end + 1 :])
        needed = len(text[:mantissa_end].rstrip("0")) - 1 or 1
        whole = power + 1 if power > 0 else 1
        if needed == 1 and 0 < power <= LARGEST_CARRY and _carries_only_in_scientific(x, power, digits):
            whole -= 1
        if whole + sign > left:
            left = whole + sign
        if needed - power - 1 > decimals:
            decimals = needed - power - 1
        if needed > most_digits:
            most_digits = needed
        if sign:
            negative = 1
        if not -100 < power < 100:
            long_exponent = 1
    if not most_digits:
        return Notation(word_width, 0, "f")
    decimals = min(decimals, MAX_DECIMALS)
    scientific_width = negative + most_digits + (most_digits > 1) + 4 + long_exponent
    if left + decimals + (decimals > 0) > scientific_width + settings.current.scipen:
        return Notation(max(scientific_width, word_width), most_digits - 1, "e")
    decimals = max(decimals, nsmall)
    return Notation(max(left + decimals + (decimals > 0), word_width), decimals, "f")


def _carries_only_in_scientific(x: float, power: int, digits: int) -> bool:
    """Whether `x` rounds up to 10^power at `digits`, as 9996 does at 3, but not in fixed notation."""
    return digits <= 15 and 10**power - abs(x) > 0.5 / 10 ** max(digits - power, 0)


def _deciding_numbers(values: NDArray[np.float64], digits: int) -> list[float]:
    """A few of many numbers that call for the same notation as all of them do.

    The extremes fix the widths and the exponents. The most decimals and the most significant digits are
    nearly always those of the smallest numbers; only if none of these needs all `digits` are the rest read.
    """
    finite = np.isfinite(values)
    chosen: list[float] = []
    if not finite.all():
        chosen = np.unique(values[~finite].view(np.uint64)).view(np.float64).tolist()
        values = values[finite]
    if not values.size:
        return chosen
    chosen += [float(values.min()), float(values.max())]
    sizes = np.abs(values)
    if not sizes.all():
        chosen.append(0.0)
        sizes = sizes[sizes > 0]
    if not sizes.size:
        return chosen
    smallest = float(sizes.min())
    chosen.append(smallest)
    # A number of a higher decade needs fewer decimals than one of this decade that uses every digit.
    for decades in (1, 2, 3):
        band = sizes[sizes < 10.0 ** min(math.floor(math.log10(smallest)) + decades, 308)]
        if len(band) > 64:
            break
    band = np.unique(band) if len(band) > 64 else np.sort(band)
    template, last_digit = f"%.{digits - 1}e", digits - (digits == 1)
    for position, x in enumerate(band[:64].tolist()):
        if (template % x)[last_digit] != "0":
            return chosen + band[: position + 1].tolist()
    return chosen + _longest_of_each_kind(np.unique(sizes), digits)


def _longest_of_each_kind(sizes: NDArray[np.float64], digits: int) -> list[float]:
    """A positive number with the most digits, one with the most decimals, and any too close to call."""
    with np.errstate(all="ignore"):
        power = np.floor(np.log10(sizes))
        scaled = sizes * 10.0 ** (digits - 1 - power)
        mantissa = np.rint(scaled)
        is_clear = (np.abs(scaled - mantissa) < 0.5 - scaled * 1e-15) & (scaled >= 10.0 ** (digits - 1))
    chosen = sizes[~is_clear].tolist()
    if is_clear.any():
        whole = mantissa[is_clear].astype(np.int64)
        needed = digits - sum((whole % 10**zeros == 0).astype(np.int64) for zeros in range(1, digits + 1))
        sizes = sizes[is_clear]
        chosen += [float(sizes[np.argmax(needed)]), float(sizes[np.argmax(needed - power[is_clear])])]
    return chosen
