"""Named columns, from whatever the user passes as `data`."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from pylm.errors import PylmError
from pylm.language.reading import is_table
from pylm.values.labels import index_text
from pylm.values.record import Record
from pylm.values.table import Table

# A smaller table is copied. A larger one is borrowed, if its library never writes in place.
BORROW_FROM_CELLS = 2**21
_ALWAYS_COPY_ON_WRITE = int(pd.__version__.partition(".")[0]) >= 3
_DUPLICATE = -1


def _series_array(frame: pd.DataFrame, position: int) -> Any:
    return frame.iloc[:, position].array


# pandas's own accessor skips the Series, which costs more than a small fit.
_column_array = getattr(pd.DataFrame, "_get_column_array", _series_array)


def _arrow_column(column: Any) -> Any:
    """Wrapping a column in narwhals a second time, to read it, would cost more than a small fit."""
    return column.to_numpy() if column.dtype.is_float() or column.dtype.is_integer() else column.to_native()


class Data:
    """The columns of a DataFrame, a dict, a polars or Arrow table, or nothing."""

    __slots__ = ("_fetch", "_positions", "index", "lender", "length", "names", "source")

    def __init__(self, source: Any = None, argument: str = "data") -> None:
        self.source = source
        self.index: pd.Index | None = None
        self.length: int | None = None
        self.lender: Any = None  # to be kept for as long as the columns are, if they are not copies
        self._fetch: Callable[[int], Any]
        if isinstance(source, Table):
            source = source.to_pandas()
        elif isinstance(source, np.ndarray) and source.dtype.names:
            source = {name: source[name] for name in source.dtype.names}
        if isinstance(source, pd.DataFrame):
            self._open_pandas(source)
        elif source is None or isinstance(source, Mapping | Record):
            columns: Any = {} if source is None else source
            keys = list(columns.keys())
            self.names, self._fetch = tuple(map(str, keys)), lambda position: columns[keys[position]]
        elif hasattr(source, "collect") or not is_table(source):
            way_out = "call .collect() first" if hasattr(source, "collect") else "wrap it in pd.DataFrame()"
            raise PylmError(
                f"'{argument}' must be a data.frame, not a {type(source).__name__}: "
                f"pass a DataFrame or a dict of columns ({way_out})"
            )
        else:
            self._open_arrow(source)
        self._positions = dict(zip(self.names, range(len(self.names))))
        if len(self._positions) < len(self.names):
            self._positions.update(
                {n: _DUPLICATE for i, n in enumerate(self.names) if self._positions[n] != i}
            )

    def _open_pandas(self, frame: pd.DataFrame) -> None:
        self.index, self.names = frame.index, _names(frame.columns)
        self.length = len(self.index)
        is_large = self.length * len(self.names) > BORROW_FROM_CELLS
        if is_large and (_ALWAYS_COPY_ON_WRITE or pd.options.mode.copy_on_write is True):
            # While this view lives, pandas copies a column before it lets the user change it.
            self.lender = frame.copy(deep=False)
        self._fetch = lambda position: _column_array(frame, position)

    def _open_arrow(self, source: Any) -> None:
        import narwhals as nw

        try:
            table = nw.from_native(source, eager_only=True)
        except (TypeError, nw.exceptions.DuplicateError) as fault:
            raise PylmError(f"'data' cannot be read as a table: {fault}") from None
        self.names, self.length = tuple(table.columns), len(table)
        if self.length * len(self.names) > BORROW_FROM_CELLS:
            self.lender = table.clone()
        self._fetch = lambda position: _arrow_column(table.get_column(self.names[position]))

    def __contains__(self, name: str) -> bool:
        return name in self._positions

    def column(self, name: str) -> Any:
        """Return a column as its library holds it."""
        position = self._positions[name]
        if position == _DUPLICATE:
            raise PylmError(
                f"duplicated name '{name}' in the data: rename or drop all but one of those columns"
            )
        return self._fetch(position)


_last_names: tuple[Any, tuple[str, ...]] = (None, ())


def _names(columns: pd.Index) -> tuple[str, ...]:
    """Return the labels as text. An Index never changes, and loops fit the same frame again and again."""
    global _last_names
    known = _last_names
    if known[0] is not columns:
        known = _last_names = (columns, tuple(index_text(columns)))
    return known[1]
