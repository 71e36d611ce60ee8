"""The functions of base R that formulas call and that pylm offers nowhere else."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from pylm.errors import PylmError
from pylm.language import kinds
from pylm.language.data import Data
from pylm.language.kinds import Dates, Value, is_missing, logical, numbers
from pylm.language.operators import apply_binary, recycle
from pylm.language.reading import is_table, read_value
from pylm.printing.rounding import round_numbers
from pylm.values.factor import Factor
from pylm.values.matrix import Matrix
from pylm.values.vector import Vector

Labelled = list[tuple[str | None, Value]]


def flag(value: Value) -> bool:
    """Return an argument such as `na.rm` as a Python bool."""
    return value if isinstance(value, bool) else bool(numbers(value, "a logical argument").any())


def concatenate(parts: Labelled) -> Value:
    """R's `c`."""
    parts = [(name, kinds.vector(part, "c")) for name, part in parts if part is not None]
    values = [part for _, part in parts]
    if not values:
        return None
    if any(isinstance(part, Factor) for part in values):
        return kinds.text(np.concatenate([kinds.strings(kinds.factor_of(part)) for part in values]))
    joined = np.concatenate([np.asarray(part).ravel(order="F") for part in values])
    if all(map(kinds.is_logical, values)):
        return logical(joined == 1, np.isnan(joined))
    if isinstance(values[0], Dates):
        return joined.view(type(values[0]))
    if any(name for name, _ in parts) and len(joined) == len(parts):
        return Vector(joined, [name or "" for name, _ in parts])
    return joined


def bind_columns(parts: Labelled) -> Matrix:
    """R's `cbind`, and `as.matrix`."""
    columns, names = [], list[Any]()
    for name, part in parts:
        if is_table(part):
            data = Data(part)
            part = bind_columns([(each, read_value(data.column(each), each)) for each in data.names])
        is_factor = isinstance(part, Factor) and not isinstance(part, kinds.Text)
        values = kinds.as_numeric(part) if is_factor else numbers(part, "cbind")
        columns += list(values.T) if values.ndim == 2 else [values]
        names += (
            (getattr(part, "colnames", None) or [""] * len(values.T)) if values.ndim == 2 else [name or ""]
        )
    if not columns:
        raise PylmError("cbind() needs at least one column")
    return Matrix(np.array(np.broadcast_arrays(*recycle(*columns))).T, None, names if any(names) else None)


def ifelse(test: Value, yes: Value, no: Value) -> Value:
    """R's `ifelse`; as there, a factor gives its codes."""
    condition = numbers(test, "ifelse")
    sides = [kinds.vector(yes, "ifelse"), kinds.vector(no, "ifelse")]
    sides = [kinds.as_numeric(s) if type(s) is not kinds.Text and isinstance(s, Factor) else s for s in sides]
    is_text = any(isinstance(side, Factor) for side in sides)
    choices = [kinds.strings(kinds.factor_of(side)) if is_text else numbers(side) for side in sides]
    if len(condition) == 1:
        choices = [choice[:1] for choice in choices]
    condition, *choices = recycle(condition, *choices)
    chosen = np.where(condition != 0, *choices)
    if is_text:
        return kinds.text(np.where(np.isnan(condition), kinds.NO_OBJECT, chosen))
    chosen[np.isnan(condition)] = np.nan
    return logical(chosen == 1, np.isnan(chosen)) if all(map(kinds.is_logical, sides)) else chosen


def _parallel(name: str, strict: np.ufunc, lenient: np.ufunc) -> Callable[..., Value]:
    def extreme(first: Value, *others: Value, na_rm: Value = False) -> Value:
        arrays = recycle(*(numbers(each, name) for each in (first, *others)))
        return kinds.shaped_like(reduce(lenient if flag(na_rm) else strict, arrays), first)

    return extreme


def _summarizing(name: str, function: Callable[[np.ndarray], Any]) -> Callable[..., Value]:
    def summarize(first: Value, *others: Value, na_rm: Value = False) -> Value:
        values = np.concatenate([numbers(each, name).ravel() for each in (first, *others)])
        result = np.atleast_1d(function(values[~np.isnan(values)] if flag(na_rm) else values))
        return result.view(type(first)) if isinstance(first, Dates) else result

    return summarize


def _smallest(values: np.ndarray) -> float:
    return values.min(initial=np.inf)


def _largest(values: np.ndarray) -> float:
    return values.max(initial=-np.inf)


def _as_integer(x: Value) -> Value:
    whole = np.trunc(kinds.as_numeric(x))
    return whole.astype(np.int64) if (np.abs(whole) < 2**31).all() else whole


def _as_logical(x: Value) -> Value:
    if isinstance(x, Factor):
        spelled = dict.fromkeys(("TRUE", "true", "True", "T"), 1.0) | dict.fromkeys(
            ("FALSE", "false", "False", "F"), 0.0
        )
        x = np.array([*(spelled.get(level, np.nan) for level in x.levels), np.nan])[x.codes]
    return logical(numbers(x) != 0, is_missing(x))


def _round(x: Value, digits: Value = None) -> Value:
    places = 0 if digits is None else int(np.clip(np.nan_to_num(numbers(digits, "round").flat[0]), -400, 400))
    return kinds.shaped_like(round_numbers(numbers(x, "round"), places), x)


def _diff(x: Value, lag: Value = None, differences: Value = None) -> Value:
    values = numbers(x, "diff")
    step, times = (1 if each is None else numbers(each, "diff").flat[0] for each in (lag, differences))
    if not (step >= 1 and times >= 1):
        raise PylmError("'lag' and 'differences' must be integers >= 1")
    for _ in range(int(min(times, len(values)))):
        values = values[int(step) :] - values[: -int(step)]
    return values


def _paste(*parts: Value, sep: Value = None) -> Value:
    separator = " " if sep is None else str(kinds.strings(kinds.as_character(sep))[0])
    labels = [kinds.factor_of(kinds.vector(part, "paste")) for part in parts]
    words = np.broadcast_arrays(
        *recycle(*(np.array([*f.levels, "NA"], dtype=object)[f.codes] for f in labels))
    )
    return kinds.text(reduce(lambda left, right: left + separator + right, words))


def _relabelled(x: Value, change: Callable[[str], str]) -> Value:
    labels = kinds.factor_of(x)
    return kinds.text(Factor(labels.codes, tuple(map(change, labels.levels))))


def _substr(x: Value, start: Value, stop: Value) -> Value:
    first, last = (int(numbers(each, "substr").flat[0]) for each in (start, stop))
    return _relabelled(x, lambda label: label[max(first - 1, 0) : max(last, 0)])


def _nchar(x: Value) -> Value:
    labels = kinds.factor_of(x)
    return np.array([*map(len, labels.levels), np.nan])[labels.codes]


def _strftime(x: Value, format: Value) -> Value:
    if not isinstance(x, Dates):
        raise PylmError("format() and its kin take dates here; use as.character() for other values")
    stamps = kinds.to_python(x).astype("M8[us]").tolist()
    pattern = str(kinds.strings(kinds.as_character(format))[0])
    return kinds.text(np.array([stamp and stamp.strftime(pattern) for stamp in stamps], dtype=object))


def _row_count(x: Value) -> Value:
    if not is_table(x):
        return np.array([len(kinds.vector(x, "nrow"))])
    data = Data(x)
    return np.array([len(data.column(data.names[0])) if data.length is None else data.length])


def _unique(x: Value) -> Value:
    _, first = np.unique(x.codes if isinstance(x, Factor) else numbers(x, "unique"), return_index=True)
    return kinds.take(x, np.sort(first))


def _group_means(x: Value, *groups: Value) -> Value:
    values = numbers(x, "ave")
    cells = kinds.factor_of(_paste(*groups)).codes if groups else np.zeros(len(values), np.intp)
    return (np.bincount(cells, values) / np.bincount(cells))[cells]


def _running(name: str, function: np.ufunc) -> Callable[[Value], Value]:
    return lambda x: function.accumulate(numbers(x, name).ravel(order="F"))


# These take a list of (name, value), since R's names for their arguments are free.
VARIADIC: dict[str, Callable[[Labelled], Value]] = {
    "c": concatenate,
    "cbind": bind_columns,
    "as.matrix": bind_columns,
}
BUILTINS: dict[str, Callable[..., Value]] = {
    **dict.fromkeys(("I", "offset", "identity", "drop"), lambda x: x),
    **dict.fromkeys(("as.numeric", "as.double", "unclass"), kinds.as_numeric),
    **dict.fromkeys(("nrow", "NROW"), _row_count),
    **dict.fromkeys(("format", "strftime"), _strftime),
    "as.vector": lambda x: kinds.as_character(x) if isinstance(x, Factor) else kinds.as_numeric(x),
    "as.integer": _as_integer,
    "as.logical": _as_logical,
    "as.character": kinds.as_character,
    "as.Date": lambda x: np.floor(kinds.as_dates(x)),
    "is.na": lambda x: is_missing(kinds.vector(x, "is.na")),
    "is.finite": lambda x: np.isfinite(numbers(x, "is.finite")),
    "xor": lambda x, y: apply_binary("!=", _as_logical(x), _as_logical(y)),
    "ifelse": ifelse,
    "round": _round,
    "pmin": _parallel("pmin", np.minimum, np.fmin),
    "pmax": _parallel("pmax", np.maximum, np.fmax),
    "sum": _summarizing("sum", np.sum),
    "prod": _summarizing("prod", np.prod),
    "min": _summarizing("min", _smallest),
    "max": _summarizing("max", _largest),
    "range": _summarizing("range", lambda values: [_smallest(values), _largest(values)]),
    "any": _summarizing("any", lambda values: (np.abs(values) > 0).any()),
    "all": _summarizing("all", lambda values: (np.abs(values) > 0).all()),
    "cumsum": _running("cumsum", np.add),
    "cumprod": _running("cumprod", np.multiply),
    "cummin": _running("cummin", np.minimum),
    "cummax": _running("cummax", np.maximum),
    "length": lambda x: np.array([x.codes.size if isinstance(x, Factor) else kinds.vector(x, "length").size]),
    "rev": lambda x: kinds.take(kinds.vector(x, "rev"), slice(None, None, -1)),
    "unique": _unique,
    "diff": _diff,
    "ave": _group_means,
    "paste": _paste,
    "paste0": lambda *parts: _paste(*parts, sep=kinds.text("")),
    "toupper": lambda x: _relabelled(x, str.upper),
    "tolower": lambda x: _relabelled(x, str.lower),
    "trimws": lambda x: _relabelled(x, str.strip),
    "substr": _substr,
    "nchar": _nchar,
    "months": lambda x: _strftime(x, kinds.text("%B")),
    "weekdays": lambda x: _strftime(x, kinds.text("%A")),
}
