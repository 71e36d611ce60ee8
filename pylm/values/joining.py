"""Vectors, matrices and data frames joined side by side or one under another."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pylm.errors import PylmError, warn
from pylm.values.conversion import as_matrix, as_vector, common_type
from pylm.values.factor import Factor
from pylm.values.labels import RowLabels, is_numbered
from pylm.values.matrix import Matrix
from pylm.values.table import Table
from pylm.values.vector import Vector


class Piece(NamedTuple):
    """An argument of `cbind` or `rbind`, and the name of its column or row ("" for none).

    `is_keyword` tells a name that the user gave from one that is the text of the argument.
    """

    value: Any
    label: str = ""
    is_keyword: bool = False


def is_frame(value: object) -> bool:
    """Whether `value` is a data frame, pandas' or pylm's.

    >>> is_frame(pd.DataFrame()), is_frame([1])
    (True, False)
    """
    return isinstance(value, pd.DataFrame | Table)


def _as_array(value: Any) -> Vector | Matrix | Factor:
    try:
        return as_matrix(value) if np.ndim(value) > 1 else as_vector(value)
    except ValueError as fault:
        raise PylmError(f"only vectors, matrices and data frames can be joined: {fault}") from None


def join_arrays(pieces: Sequence[Piece], by_rows: bool = False) -> Matrix | None:
    """Join vectors and matrices as the columns (or the rows) of a matrix. Short vectors are recycled.

    >>> join_arrays([Piece(1), Piece([5, 6], "x")])
           x
    [1,] 1 5
    [2,] 1 6
    """
    if not pieces:
        return None
    arrays: list[Any] = [_as_array(piece.value) for piece in pieces]
    arrays = [Vector(_codes(one), one.names) if isinstance(one, Factor) else one for one in arrays]
    arrays = [one.T for one in arrays] if by_rows else arrays
    length = _common_length(arrays, "columns" if by_rows else "rows")
    blocks = []
    labels: list[str] = []
    for piece, array in zip(pieces, arrays):
        if array.ndim == 2:
            blocks.append(np.asarray(array))
            labels += [""] * array.shape[1] if array.colnames is None else array.colnames
        elif len(array) or not length:
            blocks.append(_recycled(np.asarray(array), length))
            labels.append(piece.label)
    candidates = [one.rownames for one in arrays if one.ndim == 2]
    candidates += [one.names for one in arrays if one.shape == (length,)]
    shared = next((one for one in candidates if one is not None), None)
    values, own = common_type(blocks), labels if any(labels) else None
    if by_rows:
        return Matrix(np.vstack([block.T for block in values]), own, shared)
    return Matrix(np.column_stack(values), shared, own)


def _codes(factor: Factor) -> np.ndarray:
    """R's codes, which count from 1."""
    codes: Any = factor.codes.astype(np.int64) + 1
    return codes if codes.all() else np.where(codes > 0, codes, np.array(None))


def _recycled(values: np.ndarray, length: int) -> np.ndarray:
    if len(values) == length:
        return values
    return np.tile(values, -(-length // len(values)))[:length]


def _common_length(arrays: list[Any], noun: str) -> int:
    heights = [len(one) for one in arrays if one.ndim == 2]
    length = heights[0] if heights else max(map(len, arrays))
    for place, one in enumerate(arrays, start=1):
        if one.ndim == 2 and len(one) != length:
            raise PylmError(
                f"number of {noun} of matrices must match (see arg {place}): {length}, {len(one)}"
            )
    for place, one in enumerate(arrays, start=1):
        if len(one) and (len(one) > length or length % len(one)):
            warn(f"number of {noun} of result is not a multiple of vector length (arg {place})")
            break
    return length


def _as_frame(piece: Piece) -> pd.DataFrame:
    """One argument as columns, named as R's `data.frame` names them."""
    value = piece.value if is_frame(piece.value) else _as_array(piece.value)
    frame = value if isinstance(value, pd.DataFrame) else value.to_pandas()
    if isinstance(frame, pd.Series):
        return frame.to_frame(piece.label)
    if isinstance(value, Matrix) and value.colnames is None:
        if frame.shape[1] == 1:
            return frame.set_axis([piece.label], axis="columns")
        frame.columns = [str(j + 1) for j in range(frame.shape[1])]
    return frame.add_prefix(piece.label + ".") if piece.is_keyword and frame.shape[1] > 1 else frame


def join_frame_columns(pieces: Sequence[Piece]) -> pd.DataFrame:
    """Join data frames and other columns side by side, by position. The first row names are kept.

    >>> join_frame_columns([Piece(pd.DataFrame({"x": [1, 2]})), Piece(0, "y")]).columns.tolist()
    ['x', 'y']
    """
    frames = [_as_frame(piece) for piece in pieces]
    length = max(map(len, frames))
    if any(length % len(frame) if len(frame) else length for frame in frames):
        counts = ", ".join(dict.fromkeys(str(len(frame)) for frame in frames))
        raise PylmError(f"arguments imply differing number of rows: {counts}")
    indexes = (frame.index for frame in frames if len(frame) == length and not is_numbered(frame.index))
    index = next(indexes, pd.RangeIndex(length))
    full = [one if len(one) == length else one.iloc[np.arange(length) % len(one)] for one in frames]
    return pd.concat([one.reset_index(drop=True) for one in full], axis="columns").set_axis(index)


def join_frame_rows(pieces: Sequence[Piece]) -> pd.DataFrame:
    """Stack data frames, whose columns are matched by name, and single rows.

    >>> join_frame_rows([Piece(pd.DataFrame({"x": [1, 2]})), Piece([3])])["x"].tolist()
    [1, 2, 3]
    """
    tables = [_as_frame(Piece(piece.value)) for piece in pieces if is_frame(piece.value)]
    template = next((table for table in tables if table.shape[1]), tables[0])
    frames, labels, is_named = [], list[str](), False
    for piece in pieces:
        frame = _as_rows(piece.value, template)
        if piece.is_keyword:
            labels += (
                [piece.label]
                if len(frame) == 1
                else [f"{piece.label}.{one}" for one in RowLabels(frame.index)]
            )
        elif is_numbered(frame.index):
            labels += map(str, range(len(labels) + 1, len(labels) + len(frame) + 1))
        else:
            labels += RowLabels(frame.index)
        is_named = is_named or piece.is_keyword or not is_numbered(frame.index)
        frames += [frame] if len(frame) else []
    if not frames:
        return template.copy()
    stacked = pd.concat(frames, ignore_index=True)
    for name in template.select_dtypes("category"):
        stacked[name] = _merged_factor([frame[name] for frame in frames], stacked[name])
    return stacked.set_axis(_made_unique(labels)) if is_named else stacked


def _as_rows(value: Any, template: pd.DataFrame) -> pd.DataFrame:
    """A data frame, a matrix or one row, under the columns of `template`."""
    if isinstance(value, dict):
        value = pd.DataFrame({name: np.atleast_1d(column) for name, column in value.items()})
    if not is_frame(value) and not (isinstance(value, list | tuple) or np.ndim(value) < 2):
        value = as_matrix(value).to_pandas()
    if not is_frame(value):
        row = list(value) if isinstance(value, list | tuple) else list(as_vector(value))
        if len(row) not in (1, template.shape[1]):
            raise PylmError(f"a row of {len(row)} values does not fit {template.shape[1]} columns")
        return pd.DataFrame([row * (template.shape[1] // len(row))], columns=template.columns)
    frame = _as_frame(Piece(value))
    if not frame.shape[1] or frame.columns.equals(template.columns):
        return frame
    if frame.shape[1] != template.shape[1]:
        raise PylmError(
            f"numbers of columns of arguments do not match: {template.shape[1]}, {frame.shape[1]}"
        )
    if strange := frame.columns.difference(template.columns, sort=False).tolist():
        raise PylmError(f"names do not match previous names: {', '.join(map(repr, strange))}")
    return frame[template.columns]


def _merged_factor(parts: list[pd.Series], stacked: pd.Series) -> pd.Categorical:
    """A factor with the levels of every part, in order of appearance."""
    levels = [level for part in parts for level in pd.Categorical(part).categories]
    is_ordered = all(part.cat.ordered for part in parts if isinstance(part.dtype, pd.CategoricalDtype))
    return pd.Categorical(stacked.astype(object), list(dict.fromkeys(levels)), is_ordered)


def _made_unique(labels: list[str]) -> list[str]:
    """Number the repeats of a label: a, a1, a2."""
    taken, repeats, result = set(labels), dict[str, int](), []
    for label in labels:
        if label in repeats:
            while f"{label}{repeats[label]}" in taken:
                repeats[label] += 1
            label = f"{label}{repeats[label]}"
            taken.add(label)
        repeats.setdefault(label, 1)
        result.append(label)
    return result
