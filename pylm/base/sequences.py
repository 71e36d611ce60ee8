"""Regular sequences and repetition."""

import math
from typing import Any

import numpy as np

from pylm.base.coding import as_factor
from pylm.base.inputs import as_array, as_count, as_number, as_numbers, frame_columns, is_factor, names_of
from pylm.base.limits import check_length
from pylm.errors import PylmError
from pylm.values.factor import Factor
from pylm.values.labels import select
from pylm.values.vector import Vector

LARGEST_INTEGER = 2**31 - 1
# A last step that falls short of the end by this share of itself still counts.
FUZZ = 1e-10


def _finite(value: Any, argument: str) -> Any:
    if value is None:
        return None
    number = as_number(value, argument)
    if not math.isfinite(number):
        raise PylmError(f"'{argument}' must be a finite number")
    return int(number) if isinstance(value, int | np.integer) and abs(number) <= LARGEST_INTEGER else number


def seq(
    from_: Any = None, to: Any = None, by: Any = None, length_out: Any = None, along_with: Any = None
) -> Vector:
    """Return a regular sequence that includes both its ends, which are 1 by default.

    >>> from pylm import seq
    >>> seq(2, 10, by=4)
    [1]  2  6 10
    >>> seq(0, 1, length_out=3)
    [1] 0.0 0.5 1.0
    """
    if from_ is not None and to is None and by is None and length_out is None and along_with is None:
        return seq(1, from_) if np.size(from_) == 1 and not isinstance(from_, str) else seq_along(from_)
    first, last, step = _finite(from_, "from"), _finite(to, "to"), _finite(by, "by")
    if along_with is not None:
        length_out = _length(along_with)
    if length_out is not None:
        return Vector(_of_length(first, last, step, length_out))
    first, last = 1 if first is None else first, 1 if last is None else last
    if step is None:
        first = int(first) if first % 1 == 0 and max(abs(first), abs(last)) <= LARGEST_INTEGER else first
        return Vector(_steps(first, 1 if first <= last else -1, abs(last - first) + 1 + 2**-23))
    return Vector(_stepping(first, last, step))


def _steps(first: float, step: float, length: float) -> np.ndarray:
    check_length(length, "seq()")
    is_whole = isinstance(first, int) and isinstance(step, int)
    values = np.arange(int(length), dtype=np.int64 if is_whole else np.float64)
    if step != 1:
        values *= step  # type: ignore[misc]
    values += first  # type: ignore[misc]
    return values


def _stepping(first: float, last: float, step: float) -> np.ndarray:
    span = last - first
    if abs(span) <= 100 * np.finfo(float).eps * max(abs(first), abs(last)):
        return np.array([first])
    if step == 0:
        raise PylmError("invalid '(to - from)/by' in seq(.): 'by' is zero")
    if span / step < 0:
        raise PylmError("wrong sign in 'by' argument")
    values = _steps(first, step if isinstance(last, int) else float(step), span / step + 1 + FUZZ)
    values[-1] = min(values[-1], last) if step > 0 else max(values[-1], last)
    return values


def _of_length(first: Any, last: Any, step: Any, length_out: Any) -> np.ndarray:
    wanted = as_number(length_out, "length_out")
    if not wanted >= 0:
        raise PylmError("'length.out' must be a non-negative number")
    check_length(wanted, "seq()")
    length = math.ceil(wanted)
    if first is not None and last is not None:
        if step is not None:
            raise PylmError("too many arguments: give three of 'from_', 'to', 'by' and 'length_out'")
        values = _steps(float(first), (last - first) / max(length - 1, 1), length)
        if length > 1:
            values[-1] = last
        return values
    step = 1 if step is None else step
    if last is None:
        return _steps(1 if first is None else first, step, length)
    return _steps(last, -step, length)[::-1].copy()


def _length(x: Any) -> int:
    columns = frame_columns(x)
    return len(as_array(x).ravel()) if columns is None else len(columns)


def seq_len(length_out: int) -> Vector:
    """Return 1 to `length_out`.

    >>> from pylm import seq_len
    >>> seq_len(3)
    [1] 1 2 3
    """
    return Vector(_of_length(None, None, None, as_count(length_out, "length_out")))


def seq_along(along_with: Any) -> Vector:
    """Return 1 to the length of `along_with`.

    >>> from pylm import seq_along
    >>> seq_along(["a", "b"])
    [1] 1 2
    """
    return seq_len(_length(along_with))


def rep(x: Any, times: Any = 1, length_out: int | None = None, each: int = 1) -> Any:
    """Repeat each element `each` times, then the whole `times` times or to `length_out`.

    `times` may instead give a count for each element. Names and factor levels are kept.

    >>> from pylm import rep
    >>> rep(["a", "b"], times=2, each=2)
    [1] "a" "a" "b" "b" "a" "a" "b" "b"
    """
    each = as_count(each, "each")
    length = None if length_out is None else as_count(length_out, "length_out")
    counts = np.trunc(as_numbers(times, "times").ravel())
    if is_factor(x):
        found = as_factor(x)
        return Factor(_repeated(found.codes, counts, length, each), found.levels, found.ordered)
    values, names = as_array(x).ravel(order="F"), names_of(x)
    if names is None:
        return Vector(_repeated(values, counts, length, each))
    positions = _repeated(np.arange(len(values)), counts, length, each)
    return Vector(values[positions], select(names, positions))


def _repeated(values: np.ndarray, counts: np.ndarray, length: int | None, each: int) -> np.ndarray:
    if each < 0:
        raise PylmError("invalid 'each' argument: it must not be negative")
    size = len(values) * each
    if length is not None:
        if length < 0 or (length and not size):
            raise PylmError("invalid 'length.out' argument: it is negative, or there is nothing to repeat")
        check_length(length, "rep()")
        needed = values[: math.ceil(length / max(each, 1))].repeat(min(each, length))
        return np.tile(needed, math.ceil(length / max(len(needed), 1)))[:length]
    if len(counts) not in (1, size) or not (counts >= 0).all():
        raise PylmError(
            "invalid 'times' argument: give one count, or one for each element, and none negative"
        )
    check_length(max(size, counts[0] * size if len(counts) == 1 else counts.sum()), "rep()")
    values = values if each == 1 else values.repeat(each)
    return (
        np.tile(values, int(counts[0]) if size else 1)
        if len(counts) == 1
        else values.repeat(counts.astype(np.intp))
    )
