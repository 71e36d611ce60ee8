"""R's `head` and `tail`."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from pylm.errors import PylmError
from pylm.printing.text import pad
from pylm.values.conversion import as_matrix, as_vector, from_other_library
from pylm.values.matrix import Matrix
from pylm.values.record import Record
from pylm.values.table import Table


def head(x: Any, n: Any = 6) -> Any:
    """The first `n` elements or rows, or all but the last `-n`. A pair `n` limits the columns too.

    A DataFrame, Series, list or dict gives one of the same kind.

    >>> head(np.arange(1, 11), 3)
    [1] 1 2 3
    """
    return _end(x, n, is_tail=False, keepnums=False)


def tail(x: Any, n: Any = 6, keepnums: bool = True) -> Any:
    """The last `n` elements or rows, or all but the first `-n`. A pair `n` limits the columns too.

    With `keepnums`, the rows of a matrix without names are labelled by where they were.

    >>> tail(np.arange(1, 7).reshape(3, 2), 1)
         [,1] [,2]
    [3,]    5    6
    """
    return _end(x, n, is_tail=True, keepnums=keepnums)


def _end(x: Any, n: Any, is_tail: bool, keepnums: bool) -> Any:
    if x is None:
        return None
    if isinstance(x, Mapping):
        return dict(_end(list(x.items()), n, is_tail, keepnums))
    x = from_other_library(x)
    if not isinstance(x, list | tuple | Record | pd.DataFrame | pd.Series):
        x = as_matrix(x) if np.ndim(x) > 1 else as_vector(x)
    shape = (
        (len(x),) if isinstance(x, Record) and not isinstance(x, Table) else getattr(x, "shape", (len(x),))
    )
    spans = _spans(shape, n, is_tail)
    key = spans if len(spans) > 1 else spans[0]
    if isinstance(x, pd.DataFrame | pd.Series):
        return x.iloc[key].copy()
    part = x[key].copy() if isinstance(x, np.ndarray) else x[key]
    if keepnums and isinstance(part, Matrix):
        _keep_numbers(part, spans, shape)
    return part


def _spans(shape: tuple[int, ...], n: Any, is_tail: bool) -> tuple[slice, ...]:
    """The slice of each dimension. One with no count, or a missing one, is kept whole."""
    counts = list(n) if np.ndim(n) else [n]
    is_valid = all(count is None or isinstance(count, Real) for count in counts)
    if not is_valid or len(counts) > len(shape) or all(map(pd.isna, counts)):
        raise PylmError(f"invalid 'n': give a number, or at most one for each dimension, not {n!r}")
    spans = []
    for length, count in zip(shape, counts + [None] * len(shape)):
        count = length if pd.isna(count) else count
        kept = int(max(length + count, 0) if count < 0 else min(count, length))
        spans.append(slice(length - kept, length) if is_tail else slice(0, kept))
    return tuple(spans)


def _keep_numbers(part: Matrix, spans: tuple[slice, ...], shape: tuple[int, ...]) -> None:
    rows, columns = (range(1, length + 1)[span] for span, length in zip(spans, shape))
    if part.rownames is None and len(rows) < shape[0]:
        part.rownames = pad([f"[{i},]" for i in rows], right=True)
    if part.colnames is None and len(columns) < shape[1]:
        part.colnames = pad([f"[,{j}]" for j in columns], right=True)
