"""R's arithmetic, comparison and logic, with its rules for NA and for recycling."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pylm.base.limits import check_length
from pylm.errors import PylmError, warn
from pylm.language import kinds
from pylm.language.kinds import Dates, Text, Value, is_missing, logical, numbers
from pylm.values.collation import collation_key
from pylm.values.factor import Factor
from pylm.values.matrix import Matrix


def power(base: Any, exponent: Any) -> Any:
    """R's `^`, which squares by multiplying."""
    if np.size(exponent) == 1 and exponent == 2:
        return base * base
    return np.power(base, exponent)


ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": power,
    "%%": np.mod,
    "%/%": np.floor_divide,
}
COMPARISONS = {
    "<": np.less,
    ">": np.greater,
    "<=": np.less_equal,
    ">=": np.greater_equal,
    "==": np.equal,
    "!=": np.not_equal,
}


def apply_unary(operator: str, value: Value) -> Value:
    """Return `-value`, `+value` or `!value`."""
    operand = numbers(value, f"'{operator}'")
    if operator == "!":
        return kinds.shaped_like(logical(operand == 0, np.isnan(operand)), value)
    return kinds.shaped_like(-operand if operator == "-" else operand, value)


def apply_binary(operator: str, left: Value, right: Value) -> Value:
    """Return `left operator right`."""
    if operator in ARITHMETIC:
        return _arithmetic(operator, left, right)
    if operator in COMPARISONS:
        return _compare(operator, left, right)
    if operator in _OTHERS:
        return _OTHERS[operator](left, right)
    raise PylmError(f'could not find function "{operator}"')


def recycle(*arrays: np.ndarray) -> list[np.ndarray]:
    """Make arrays broadcast as R recycles them: down the columns, the shorter repeating."""
    longest = max(arrays, key=lambda array: (array.ndim, array.size))
    return [_stretched(array, longest.shape) for array in arrays]


def _stretched(array: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    if array.shape == shape or array.shape == (1,):
        return array
    size = int(np.prod(shape))
    if array.ndim == 2 or array.size > size or not array.size:
        raise PylmError(f"non-conformable arrays: of shapes {array.shape} and {shape}")
    if size % array.size:
        warn("longer object length is not a multiple of shorter object length")
    return np.resize(array, size).reshape(shape, order="F")


def _arithmetic(operator: str, left: Value, right: Value) -> Value:
    date_kind = next((type(each) for each in (left, right) if isinstance(each, Dates)), None)
    is_difference = isinstance(left, Dates) and isinstance(right, Dates)
    if is_difference:
        left, right = kinds.as_dates(left), kinds.as_dates(right)
    use = f"binary operator '{operator}'"
    result = ARITHMETIC[operator](*recycle(numbers(left, use), numbers(right, use)))
    if date_kind and not is_difference and operator in "+-":
        return result.view(date_kind)
    return kinds.shaped_like(result, left, right)


def _compare(operator: str, left: Value, right: Value) -> Value:
    if date_kind := next((type(each) for each in (left, right) if isinstance(each, Dates)), None):
        left, right = kinds.as_dates(left, date_kind), kinds.as_dates(right, date_kind)
    elif isinstance(left, Factor) or isinstance(right, Factor):
        left, right = _ranks(operator, kinds.vector(left, operator), kinds.vector(right, operator))
    a, b = recycle(numbers(left, f"'{operator}'"), numbers(right, f"'{operator}'"))
    return kinds.shaped_like(logical(COMPARISONS[operator](a, b), np.isnan(a) | np.isnan(b)), left, right)


def _ranks(operator: str, left: Value, right: Value) -> list[np.ndarray]:
    """Replace two sets of labels by numbers that compare as they do."""
    sides = [kinds.factor_of(left), kinds.factor_of(right)]
    factors = [each for each in (left, right) if isinstance(each, Factor) and not isinstance(each, Text)]
    order = list(dict.fromkeys(sides[0].levels + sides[1].levels))
    if operator not in ("==", "!="):
        if not all(each.ordered for each in factors):
            raise PylmError(f"'{operator}' is not meaningful for factors; use ordered(), or as.numeric()")
        order = list(factors[0].levels) if factors else sorted(order, key=collation_key)
    rank = {label: place for place, label in enumerate(order)}
    return [np.array([*(rank.get(label, np.nan) for label in s.levels), np.nan])[s.codes] for s in sides]


def _connective(decisive: bool) -> Callable[[Value, Value], Value]:
    """Return `|` for True and `&` for False: one decisive operand settles the result, even against NA."""

    def connect(left: Value, right: Value) -> Value:
        a, b = recycle(numbers(left, "a logical operator"), numbers(right, "a logical operator"))
        settled = (np.abs(a) > 0) | (np.abs(b) > 0) if decisive else (a == 0) | (b == 0)
        return logical(settled == decisive, ~settled & (np.isnan(a) | np.isnan(b)))

    return connect


def _scalar_connective(operator: str) -> Callable[[Value, Value], Value]:
    def connect(left: Value, right: Value) -> Value:
        if max(len(kinds.vector(left, operator)), len(kinds.vector(right, operator))) > 1:
            raise PylmError(f"'{operator * 2}' takes single truth values; write '{operator}' for vectors")
        return _OTHERS[operator](left, right)

    return connect


def _is_in(values: Value, table: Value) -> Value:
    values, table = kinds.vector(values, "%in%"), kinds.vector(table, "%in%")
    if isinstance(values, Factor) or isinstance(table, Factor):
        values, table = _ranks("==", values, table)
    found = np.isin(numbers(values), numbers(table))
    return found | (is_missing(values) & is_missing(table).any())


def _colon(start: Value, end: Value) -> Value:
    if isinstance(start, Factor) and isinstance(end, Factor) and len(start) == len(end):
        codes = start.codes.astype(np.intp) * len(end.levels) + end.codes
        check_length(len(start.levels) * len(end.levels) * 100, "the list of crossed levels")
        levels = tuple(f"{outer}:{inner}" for outer in start.levels for inner in end.levels)
        return Factor(np.where(is_missing(start) | is_missing(end), -1, codes), levels)
    ends = [numbers(each, "':'").ravel() for each in (start, end)]
    if any(len(each) != 1 or not np.isfinite(each[0]) for each in ends):
        raise PylmError("':' takes one finite number on each side; inside I(), write a product with '*'")
    first, last = float(ends[0][0]), float(ends[1][0])
    check_length(abs(last - first) + 1, f"{first:g}:{last:g}")
    steps = np.arange(int(abs(last - first) + 1e-10) + 1) * (1 if last >= first else -1)
    return steps + (int(first) if first.is_integer() and abs(first) < 2**31 else first)


def _matrix_product(left: Value, right: Value) -> Value:
    a, b = numbers(left, "'%*%'"), numbers(right, "'%*%'")
    a, b = np.atleast_2d(a), b if b.ndim == 2 else b[:, None]
    if a.shape[1] != len(b):
        raise PylmError(f"non-conformable arguments to '%*%': of shapes {a.shape} and {b.shape}")
    check_length(len(a) * b.shape[1], "the matrix product")
    return Matrix(a @ b, None, right.colnames if isinstance(right, Matrix) else None)


_OTHERS: dict[str, Callable[[Value, Value], Value]] = {
    "&": _connective(False),
    "|": _connective(True),
    "&&": _scalar_connective("&"),
    "||": _scalar_connective("|"),
    "%in%": _is_in,
    ":": _colon,
    "%*%": _matrix_product,
}
