"""The two kinds of NaN that R prints differently: `NA` (missing) and `NaN` (undefined)."""

import struct

import numpy as np
from numpy.typing import ArrayLike, NDArray

# Both are quiet NaNs, so arithmetic carries their payloads along and raises no floating-point flag.
NA_PAYLOAD = 1954
UNDEFINED_PAYLOAD = 1955
PAYLOAD_MASK = 0xFFFFFFFF
QUIET_NAN = 0x7FF8 << 48
# What an x86 processor makes of 0/0 or Inf - Inf. numpy's and pandas' missing value has no sign bit.
INVALID_OPERATION = 0xFFF8 << 48

NA: float = struct.unpack("d", struct.pack("Q", QUIET_NAN | NA_PAYLOAD))[0]
NAN: float = struct.unpack("d", struct.pack("Q", QUIET_NAN | UNDEFINED_PAYLOAD))[0]


def is_undefined(x: float) -> bool:
    """Whether R would print `x` as NaN rather than as NA or a number.

    >>> is_undefined(NAN), is_undefined(NA), is_undefined(float("nan"))
    (True, False, False)
    """
    if x == x:
        return False
    (bits,) = struct.unpack("Q", struct.pack("d", x))
    return bits & PAYLOAD_MASK == UNDEFINED_PAYLOAD or bits == INVALID_OPERATION


def undefined_as_nan(array: ArrayLike) -> NDArray[np.float64]:
    """Mark every NaN of a computed result, except `NA`, to print as NaN. The input is left as it is.

    >>> [is_undefined(x) for x in undefined_as_nan([1.0, NA, float("nan")])]
    [False, False, True]
    """
    values = np.asarray(array, dtype=np.float64)
    is_nan = np.isnan(values)
    if not is_nan.any():
        return values
    return np.where(is_nan & (values.view(np.uint64) & PAYLOAD_MASK != NA_PAYLOAD), NAN, values)
