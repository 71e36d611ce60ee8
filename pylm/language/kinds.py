"""The values that R expressions evaluate to, and R's conversions between their kinds.

Everything is a vector or a matrix. Numbers are arrays in which NaN is NA, truth values are boolean
arrays, and the classes here mark the rest. NULL is None.
"""

from typing import Any

import numpy as np
import pandas as pd

from pylm.base.factors import as_factor
from pylm.errors import PylmError, warn
from pylm.values.factor import Factor
from pylm.values.labels import select
from pylm.values.matrix import Matrix
from pylm.values.vector import Vector

Value = Any
NO_OBJECT = np.array(None)  # NA among objects
SECONDS_PER_DAY = 86400


class Text(Factor):
    """A character vector, held as a factor so that work on strings is done once for each distinct one."""


class Maybe(np.ndarray):
    """A logical vector that holds NA: 0, 1 or NaN."""


class Dates(np.ndarray):
    """R's Date: days since 1970."""

    seconds_per_unit = SECONDS_PER_DAY


class Times(Dates):
    """R's POSIXct: seconds since 1970."""

    seconds_per_unit = 1


def text(strings: Any) -> Text:
    """Return a character vector of strings, or of the labels of a factor."""
    if isinstance(strings, str):
        return Text(np.zeros(1, np.intp), (strings,))
    if isinstance(strings, Factor):
        labels = as_factor(np.array(strings.levels, dtype=object))
        return Text(np.append(labels.codes, -1)[strings.codes], labels.levels)
    factor = as_factor(strings)
    return Text(factor.codes, factor.levels)


def logical(truth: np.ndarray, missing: np.ndarray) -> np.ndarray:
    """Return `truth`, with NA where `missing`."""
    return np.where(missing, np.nan, truth).view(Maybe) if missing.any() else truth


def is_logical(value: Value) -> bool:
    """Say whether `value` holds truth values."""
    return isinstance(value, Maybe) or (isinstance(value, np.ndarray) and value.dtype.kind == "b")


def is_vector(value: Value) -> bool:
    """Say whether `value` is a vector, a matrix or a factor, rather than NULL, a function or a container."""
    return isinstance(value, np.ndarray | Factor)


def vector(value: Value, use: str) -> Value:
    """Return `value` if it is a vector, a matrix or a factor; otherwise refuse, naming the `use`."""
    if not is_vector(value):
        raise PylmError(f"invalid argument to '{use}': it is of type '{kind_name(value)}', not a vector")
    return value


def kind_name(value: Value) -> str:
    """Return R's word for the kind of a variable, as `dataClasses` has it."""
    if isinstance(value, Factor):
        return "character" if isinstance(value, Text) else "ordered" if value.ordered else "factor"
    if not isinstance(value, np.ndarray):
        return "NULL" if value is None else "closure" if callable(value) else "list"
    if value.ndim == 2:
        return f"nmatrix.{value.shape[1]}"
    return "logical" if is_logical(value) else "date" if isinstance(value, Dates) else "numeric"


def is_missing(value: Value) -> np.ndarray:
    """Return where `value` is NA or NaN."""
    if isinstance(value, Factor):
        return value.codes < 0
    return np.isnan(np.asarray(value)) if value.dtype.kind == "f" else np.zeros(value.shape, bool)


def numbers(value: Value, use: str = "arithmetic") -> np.ndarray:
    """Return `value` as a bare float64 array; refuse text and factors, naming the `use`."""
    if isinstance(value, np.ndarray):
        return np.asarray(value, dtype=np.float64)
    if isinstance(value, Factor) and not isinstance(value, Text):
        raise PylmError(f"{use} is not meaningful for factors; convert with as.numeric(as.character(...))")
    raise PylmError(f"non-numeric argument to {use}: it is of type '{kind_name(value)}'")


def strings(factor: Factor) -> np.ndarray:
    """Return the label of each element, None for NA."""
    return np.array([*factor.levels, None], dtype=object)[factor.codes]


def factor_of(value: Value) -> Factor:
    """Return `value` as a factor, as R's `as.factor` does."""
    if isinstance(value, Factor):
        return Factor(value.codes, value.levels) if isinstance(value, Text) else value
    return as_factor(to_python(value))


def as_numeric(x: Value) -> np.ndarray:
    """R's `as.numeric`: the codes of a factor, the numbers that text spells."""
    if isinstance(x, Text):
        parsed = np.asarray(pd.to_numeric(np.array(x.levels, dtype=object), errors="coerce"), dtype=float)
        if np.isnan(parsed).any():
            warn("NAs introduced by coercion")
        return np.append(parsed, np.nan)[x.codes]
    if isinstance(x, Factor):
        return np.where(x.codes < 0, np.nan, x.codes + 1.0)
    return numbers(x, "as.numeric").ravel(order="F")


def as_character(x: Value) -> Text:
    """R's `as.character`."""
    return x if isinstance(x, Text) else text(factor_of(x))


def as_dates(value: Value, kind: type[Dates] = Dates) -> Dates:
    """Return dates, times or text that spells them, in the unit of `kind`."""
    if isinstance(value, Factor):
        try:
            stamps = pd.to_datetime(list(value.levels), format="ISO8601").as_unit("us").asi8
        except ValueError:
            raise PylmError(
                'character string is not in a standard unambiguous format: use "2024-01-31"'
            ) from None
        return (np.append(stamps / 1e6, np.nan)[value.codes] / kind.seconds_per_unit).view(kind)
    unit = value.seconds_per_unit if isinstance(value, Dates) else kind.seconds_per_unit
    return (numbers(value) * unit / kind.seconds_per_unit).view(kind)


def take(value: Value, rows: np.ndarray | slice) -> Value:
    """Return some elements of a vector or rows of a matrix, of the same kind."""
    if isinstance(value, Factor):
        return recoded(value, value.codes[rows], value.levels)
    if isinstance(value, Matrix):
        return Matrix(np.asarray(value)[rows], None, value.colnames)
    if isinstance(value, Vector):
        return Vector(np.asarray(value)[rows], select(value.names, rows))
    return value[rows]


def recoded(factor: Factor, codes: np.ndarray, levels: tuple[str, ...]) -> Factor:
    """Return a factor or character vector like `factor`, with other codes and levels."""
    return (Text if isinstance(factor, Text) else Factor)(codes, levels, factor.ordered)


def shaped_like(result: np.ndarray, *sources: Value) -> np.ndarray:
    """Give an elementwise result the column names of the first matrix that it came from."""
    if result.ndim == 2 and not isinstance(result, Maybe):
        for source in sources:
            if isinstance(source, Matrix) and source.shape == result.shape:
                return Matrix(result, None, source.colnames)
    return result


def to_python(value: Value) -> Any:
    """Return `value` in the form that a Python function expects."""
    if isinstance(value, Text):
        return strings(value)
    if isinstance(value, Maybe):
        return pd.arrays.BooleanArray(np.asarray(value == 1), np.isnan(np.asarray(value)))
    if isinstance(value, Dates):
        return np.asarray(pd.to_datetime(np.asarray(value) * value.seconds_per_unit, unit="s"))
    return value
