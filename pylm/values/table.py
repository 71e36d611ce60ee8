"""R's data frame, as a result."""

import copy
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pylm.errors import PylmError
from pylm.printing.cells import format_cells, mode, print_style
from pylm.printing.frames import format_frame
from pylm.values.conversion import as_vector, column_array, common_type
from pylm.values.export import Exportable, TextTable
from pylm.values.factor import Factor
from pylm.values.labels import Labels, RowLabels, locate, pandas_index, select
from pylm.values.matrix import Matrix
from pylm.values.record import Record
from pylm.values.vector import Vector


class Table(Record, Exportable):
    """Columns of equal length with row names. `tab[name]` is a column, and `tab[i, j]` a cell or a part.

    >>> tab = Table({"df": [3, 4], "AIC": [166.03, 156.65]}, ["m1", "m2"])
    >>> tab
       df    AIC
    m1  3 166.03
    m2  4 156.65
    >>> tab["m2", "AIC"], tab[0, 0]
    (156.65, 3)
    """

    def __init__(self, columns: Mapping[str, Any], rownames: Labels = None) -> None:
        super().__init__({name: _column(values) for name, values in columns.items()})
        lengths = {len(column) for column in self._components.values()}
        if rownames is not None:
            lengths.add(len(rownames))
        if len(lengths) > 1:
            raise PylmError(f"arguments imply differing number of rows: {sorted(lengths)}")
        self.rownames = RowLabels(max(lengths, default=0)) if rownames is None else rownames
        self._has_rownames = rownames is not None

    @property
    def colnames(self) -> list[str]:
        """The names of the columns."""
        return list(self.keys())

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return len(self.rownames), len(self)

    def with_columns(self, columns: Mapping[str, Any], rownames: Labels = None) -> Self:
        """A table of the same kind and heading with other columns, and by default the same row names."""
        result = copy.copy(self)
        if rownames is None and self._has_rownames:
            rownames = self.rownames
        Table.__init__(result, columns, rownames)
        return result

    def __getitem__(self, key: Any) -> Any:
        if type(key) is not tuple:
            if not isinstance(key, slice | list | np.ndarray):
                return super().__getitem__(key)
            key = slice(None), key
        if len(key) != 2:
            raise PylmError(f"incorrect number of dimensions: a table has 2, not {len(key)}")
        rows, columns = locate(self.rownames, key[0]), key[1]
        if isinstance(columns, str | int | np.integer):
            return super().__getitem__(columns)[rows]
        if isinstance(rows, int | np.integer):
            rows = np.array([rows])
        chosen = {name: self._components[name][rows] for name in self._full_names(columns)}
        return self.with_columns(chosen, select(self.rownames, rows))

    def round(self, decimals: int = 0, out: None = None) -> Self:
        """Round the columns of numbers as R's `round` does."""
        columns = {
            name: column.round(decimals)
            if isinstance(column, Vector) and column.dtype.kind == "f"
            else column
            for name, column in self.items()
        }
        return self.with_columns(columns)

    __round__ = round

    def _arrays(self) -> list[NDArray[Any]]:
        return [column_array(column) for column in self._components.values()]

    def as_matrix(self) -> Matrix:
        """R's `as.matrix`: the columns in one type."""
        values = np.column_stack(common_type(self._arrays())) if len(self) else np.empty(self.shape)
        return Matrix(values, self.rownames if self._has_rownames else None, self.colnames)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self.as_matrix(), dtype=dtype)

    def to_pandas(self) -> pd.DataFrame:
        """A DataFrame of a copy of the columns."""
        columns = {name: one if isinstance(one, Factor) else np.asarray(one) for name, one in self.items()}
        return pd.DataFrame(columns, index=pandas_index(self.rownames), copy=True)

    def format(self, digits: int | None = None, *args: Any, **arguments: Any) -> str:
        """R's printed text. The arguments are `quote`, `right`, `row_names` and those of a matrix."""
        return format_frame(self.colnames, self._arrays(), self.rownames, digits, *args, **arguments)

    def _export_table(self, digits: int | None) -> TextTable:
        style, arrays = print_style(digits, quote=False, na_print="NA"), self._arrays()
        modes = [mode(array) for array in arrays]
        columns = [
            ["NA" if x is None else str(x) for x in array]
            if kind == "character"
            else format_cells(array, kind, style)
            for array, kind in zip(arrays, modes)
        ]
        rownames = self.rownames if self._has_rownames else None
        return TextTable(self.colnames, columns, rownames, [kind != "character" for kind in modes])


def _column(values: Any) -> Vector | Factor:
    if isinstance(values, np.ndarray) and values.dtype.kind in "fiub":
        return Vector(values)
    column = as_vector(values)
    return (
        Factor(column.codes, column.levels, column.ordered) if isinstance(column, Factor) else Vector(column)
    )
