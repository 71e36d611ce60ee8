"""Names of elements, rows and columns: made on demand, selected, and looked up."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pylm.errors import PylmError, suggestion
from pylm.printing.numbers import number_text
from pylm.printing.text import escape_labels, widest

Labels = Sequence[str] | None
LISTED_NAMES = 30


class UnknownName(PylmError, KeyError):
    """Raised for a name that a result does not have.

    >>> print(UnknownName.among("wtt", ["wt", "hp"]))
    subscript out of bounds: there is no 'wtt'. Did you mean 'wt'? The names are 'wt', 'hp'.
    """

    __str__ = PylmError.__str__

    @classmethod
    def among(cls, name: str, names: Labels) -> "UnknownName":
        """The error for `name`, with the names that exist."""
        opening = f"subscript out of bounds: there is no {name!r}."
        if names is None or not len(names):
            return cls(f"{opening} There are no names: index by position.")
        listed = ", ".join(map(repr, names[:LISTED_NAMES])) + (", ..." if len(names) > LISTED_NAMES else "")
        return cls(f"{opening}{suggestion(name, map(str, names[:1000]))} The names are {listed}.")


class RowLabels(Sequence[str]):
    """The labels that R would give the rows of a pandas index (or 1 to n), written only when read.

    `rows`, if given, holds the positions (or a mask) of the rows that are kept. An unnamed integer index
    counts from 0 and is labelled from 1.

    >>> list(RowLabels(pd.RangeIndex(5), np.array([0, 3])))
    ['1', '4']
    """

    __slots__ = ("_index", "_rows")

    def __init__(self, index: Any, rows: Any = None) -> None:
        self._index = index
        self._rows = None if rows is None else _as_positions(rows)

    def __len__(self) -> int:
        if self._rows is not None:
            return len(self._rows)
        return len(self._index) if isinstance(self._index, pd.Index) else self._index

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, int | np.integer):
            position = range(len(self))[key]
            return next(iter(self[position : position + 1]))
        if self._rows is not None:
            return RowLabels(self._index, self._rows[key])
        if isinstance(key, slice):
            return RowLabels(self._index, np.arange(*key.indices(len(self))))
        positions = _as_positions(key)
        return RowLabels(self._index, np.where(positions < 0, positions + len(self), positions))

    def __iter__(self) -> Iterator[str]:
        numbers = self._numbers()
        return iter(index_text(self.to_pandas())) if numbers is None else map(str, numbers.tolist())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RowLabels | list | tuple) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self)) if len(self) <= LISTED_NAMES else f"<{len(self)} row labels>"

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        """The position of the first row labelled `value`."""
        return list(self).index(value, start, len(self) if stop is None else stop)

    def _numbers(self) -> NDArray[np.integer] | None:
        """The labels as numbers, if they are row numbers."""
        if not isinstance(self._index, pd.Index):
            return np.arange(1, self._index + 1) if self._rows is None else self._rows + 1
        return np.asarray(self.to_pandas(), dtype=np.int64) + 1 if counts_rows(self._index) else None

    def widest(self) -> int:
        """The greatest display width of a label."""
        numbers = self._numbers()
        extremes = self if numbers is None or not len(self) else map(str, (numbers.min(), numbers.max()))
        return widest(escape_labels(list(extremes)))

    def to_pandas(self) -> pd.Index:
        """The data's own index, for the rows that are kept."""
        index = self._index if isinstance(self._index, pd.Index) else pd.RangeIndex(self._index)
        return index.view() if self._rows is None else index.take(self._rows)


def _as_positions(rows: Any) -> NDArray[np.intp]:
    array = np.asarray(rows)
    return np.flatnonzero(array) if array.dtype == bool else array.astype(np.intp, copy=False)


def counts_rows(index: pd.Index) -> bool:
    """Whether an index merely numbers its rows, so that a Series with it is a vector without names.

    >>> counts_rows(pd.RangeIndex(3)), counts_rows(pd.Index([2001, 2002], name="year"))
    (True, False)
    """
    return index.name is None and index.dtype.kind in "iu" and not index.hasnans


def is_numbered(index: pd.Index) -> bool:
    """Whether an index is 0, 1, 2 and so on: R's automatic row names.

    >>> is_numbered(pd.Index([0, 1])), is_numbered(pd.Index([0, 2]))
    (True, False)
    """
    return counts_rows(index) and index.equals(pd.RangeIndex(len(index)))


def index_text(index: pd.Index) -> list[str]:
    """The labels of a pandas index as text; the parts of a MultiIndex are joined by dots.

    >>> index_text(pd.Index([1.0, 2.5]))
    ['1', '2.5']
    """
    if isinstance(index, pd.DatetimeIndex | pd.TimedeltaIndex):
        index = index.astype(str)
    return [label if type(label) is str else label_text(label) for label in index.tolist()]


def label_text(label: object) -> str:
    """One value as a name or a level, as R's `as.character` writes it.

    >>> label_text(True), label_text(100000.0)
    ('TRUE', '1e+05')
    """
    if isinstance(label, tuple):
        return ".".join(map(label_text, label))
    if isinstance(label, bool | np.bool_):
        return str(label).upper()
    if label is None or label is pd.NA:
        return "NA"
    return number_text(label) if isinstance(label, float) else str(label)


def pandas_index(labels: Labels) -> pd.Index | None:
    """The pandas index for some names: the data's own, if they label its rows.

    >>> pandas_index(RowLabels(3))
    RangeIndex(start=0, stop=3, step=1)
    """
    if labels is None:
        return None
    return labels.to_pandas() if isinstance(labels, RowLabels) else pd.Index(list(labels))


def select(labels: Labels, key: Any) -> Labels:
    """The names at a slice, at an array of positions or under a mask.

    >>> select(["a", "b", "c"], np.array([2, 0]))
    ['c', 'a']
    """
    if labels is None:
        return None
    if isinstance(key, slice) or isinstance(labels, RowLabels):
        return labels[key]
    return [labels[position] for position in _as_positions(key).tolist()]


def locate(labels: Labels, key: Any) -> Any:
    """Turn an index along one axis into numpy's terms: names become positions, lists become arrays.

    >>> locate(["a", "b"], "b"), locate(["a", "b"], ["b", "a"]).tolist()
    (1, [1, 0])
    """
    if isinstance(key, str):
        try:
            return labels.index(key)  # type: ignore[union-attr]
        except (AttributeError, ValueError):
            return _positions_of(labels, [key])[0]
    if isinstance(key, int | slice | np.integer) or key is None or key is Ellipsis:
        return key
    array = np.asarray(list(key) if isinstance(key, RowLabels) else key)
    if array.dtype.kind in "UOT" and array.ndim == 1 and all(isinstance(one, str) for one in array):
        return np.array(_positions_of(labels, array.tolist()), dtype=np.intp)
    return array if array.size or array.dtype == bool else array.astype(np.intp)


def _positions_of(labels: Labels, names: list[str]) -> list[int]:
    listed = [] if labels is None else list(labels)
    first = dict(zip(reversed(listed), range(len(listed) - 1, -1, -1)))
    try:
        return [first[name] for name in names]
    except KeyError as unknown:
        raise UnknownName.among(unknown.args[0], labels) from None
