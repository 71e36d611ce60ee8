"""R's subscripts: `x[i]`, `X[i, j]`, `d[[j]]` and `d$name`. Positions count from 1."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pylm.errors import PylmError, suggestion
from pylm.language import kinds
from pylm.language.data import Data
from pylm.language.kinds import Text, Value
from pylm.language.reading import is_table, read_value
from pylm.values.factor import Factor
from pylm.values.matrix import Matrix
from pylm.values.record import Record
from pylm.values.table import Table


def positions(subscript: Value, length: int, names: Sequence[str] | None = None) -> np.ndarray:
    """Return the 0-based positions that `subscript` picks among `length`; -1 where R would give NA."""
    if isinstance(subscript, Text):
        known = {name: place for place, name in reversed(list(enumerate(names or ())))}
        return np.array([*(known.get(name, -1) for name in subscript.levels), -1])[subscript.codes]
    if isinstance(subscript, Factor):
        return np.where(subscript.codes < length, subscript.codes, -1).astype(np.intp)
    wanted = kinds.numbers(subscript, "a subscript").ravel(order="F")
    missing = np.isnan(wanted)
    if kinds.is_logical(subscript):
        wanted = np.resize(wanted, length) if 0 < len(wanted) < length else wanted
        picked = np.flatnonzero(wanted != 0)
        return np.where(np.isnan(wanted[picked]) | (picked >= length), -1, picked)
    wanted = np.trunc(wanted)
    if (wanted < 0).any():
        if (wanted > 0).any() or missing.any():
            raise PylmError("can't mix positive and negative subscripts, nor NA with negative ones")
        return np.setdiff1d(np.arange(length), -wanted - 1)
    return np.where(missing | (wanted > length), 0, wanted)[wanted != 0].astype(np.intp) - 1


def pick(value: Value, places: np.ndarray) -> Value:
    """Return the elements or rows at `places`, with NA at each -1."""
    missing = places < 0
    if not missing.any():
        return kinds.take(value, places)
    if isinstance(value, Factor):
        return kinds.recoded(value, np.append(value.codes, -1)[places], value.levels)
    padded = np.concatenate((kinds.numbers(value), np.full((1, *value.shape[1:]), np.nan)))[places]
    if kinds.is_logical(value) or isinstance(value, kinds.Dates):
        return padded.view(kinds.Maybe if kinds.is_logical(value) else type(value))
    return Matrix(padded, None, value.colnames) if isinstance(value, Matrix) else padded


def index(target: Value, subscripts: list[Value], label: str, drop: bool = True) -> Value:
    """Return `target[subscripts]`, where None stands for an empty subscript."""
    if is_table(target) or isinstance(target, Record | Table):
        return _index_table(target, subscripts, label)
    kinds.vector(target, "[")
    if len(subscripts) <= 1:
        if not subscripts or subscripts[0] is None:
            return target
        if isinstance(target, np.ndarray) and target.ndim == 2:
            target = np.asarray(target).ravel(order="F")
        return pick(target, positions(subscripts[0], len(target), getattr(target, "names", None)))
    if len(subscripts) != 2 or getattr(target, "ndim", 1) != 2:
        raise PylmError(f"incorrect number of dimensions in {label}")
    rows, columns = subscripts
    names = getattr(target, "colnames", None)
    if columns is not None:
        chosen = _existing(positions(columns, target.shape[1], names), label)
        target = Matrix(np.asarray(target)[:, chosen], None, names and [names[j] for j in chosen])
    if rows is not None:
        target = pick(target, positions(rows, len(target), getattr(target, "rownames", None)))
    return np.asarray(target).ravel() if drop and 1 in target.shape else target


def _existing(places: np.ndarray, label: str) -> np.ndarray:
    if (places < 0).any():
        raise PylmError(f"subscript out of bounds in {label}")
    return places


def _index_table(table: Any, subscripts: list[Value], label: str) -> Value:
    data = Data(table)
    rows, columns = subscripts if len(subscripts) == 2 else (None, subscripts[0] if subscripts else None)
    chosen = range(len(data.names)) if columns is None else positions(columns, len(data.names), data.names)
    picked = {}
    for name in (data.names[j] for j in _existing(np.asarray(chosen), label)):
        column = read_value(data.column(name), name)
        picked[name] = column if rows is None else pick(column, positions(rows, len(column)))
    return next(iter(picked.values())) if len(picked) == 1 else picked


def member(target: Any, name: str, label: str) -> Any:
    """Return `target$name` as Python holds it. As in R, a unique abbreviation will do."""
    if isinstance(target, Record):
        return target[name]
    if isinstance(target, Matrix) and name in (target.colnames or ()):  # a table that was read as a matrix
        return np.asarray(target[:, name])
    if kinds.is_vector(target):
        raise PylmError(f"$ operator is invalid for atomic vectors, in {label}")
    if not is_table(target) and not isinstance(target, Table):
        if name.startswith("_") or not hasattr(target, name):
            raise PylmError(f"object '{label}' not found: a {type(target).__name__} has no public '{name}'")
        return getattr(target, name)
    data = Data(target)
    matches = [name] if name in data else [each for each in data.names if each.startswith(name)]
    if len(matches) != 1:
        raise PylmError(f"object '{label}' not found.{suggestion(name, data.names)}")
    return data.column(matches[0])
