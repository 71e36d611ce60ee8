"""The names of a file's columns and rows."""

from typing import Any

import numpy as np
import pandas as pd

from pylm.errors import PylmError, suggestion, warn
from pylm.files.cells import Record
from pylm.files.columns import looks_numeric


def header_names(header: Record) -> list[str]:
    """Return the fields of the header, without spaces or quotes around them."""
    names = [field.strip() for field in header.fields]
    if all(map(looks_numeric, names)):
        warn("the header holds only numbers: if the file has no header, pass header=False")
    return [name[1:-1] if len(name) > 1 and name[0] == name[-1] == '"' else name for name in names]


def drop_padding(grid: np.ndarray, names: list[str]) -> tuple[np.ndarray, list[str]]:
    """Drop columns with neither a name nor a value, which spreadsheets leave around a table."""
    if grid.shape[1] == len(names) and all(names):
        return grid, names
    kept = [j for j in range(grid.shape[1]) if any(names[j : j + 1]) or "".join(grid[:, j]).strip()]
    return grid[:, kept], [names[j] for j in kept if j < len(names)]


def leads_with_row_names(grid: np.ndarray, names: list[str], rows: list[Record], header: bool) -> bool:
    """Say whether every row has one field more than the header, which is how R writes row names."""
    extra = grid.shape[1] - len(names)
    if extra == 0:
        return False
    longer = [number for number, row in enumerate(rows, 1) if len(row.fields) > len(names)]
    if header and extra == 1 and len(longer) == len(rows):
        return True
    raise PylmError(
        f"more columns than column names: row {longer[0]} has {len(rows[longer[0] - 1].fields)} fields for "
        f"{len(names)} names. Check sep=, quote text that holds it, or pass skip= the lines above the header"
    )


def column_of_row_names(row_names: Any, names: list[str]) -> int | None:
    """Return the position of the column that `row_names` points to, if it points to one."""
    if isinstance(row_names, str):
        if row_names not in names:
            raise PylmError(f"invalid 'row_names': no column is '{row_names}'.{suggestion(row_names, names)}")
        return names.index(row_names)
    if isinstance(row_names, int | np.integer):
        if not 1 <= row_names <= len(names):
            raise PylmError(f"invalid 'row_names': columns are numbered from 1 to {len(names)}, as in R")
        return int(row_names) - 1
    return None


def row_index(labels: Any, length: int) -> pd.Index:
    """Return the index for these row names; 1, 2, 3 and so on are no names."""
    if labels is None:
        return pd.RangeIndex(length)
    index = pd.Index([str(label) for label in labels])
    if len(index) != length:
        raise PylmError(f"invalid 'row_names' length: {len(index)} names for {length} rows")
    if index.has_duplicates:
        raise PylmError(
            f"duplicate 'row.names' are not allowed: {index[index.duplicated()][0]!r} repeats. Pass "
            "row_names=None to number the rows, or check sep= if the header is one name short"
        )
    is_numbering = all(label == str(number) for number, label in enumerate(index, 1))
    return pd.RangeIndex(length) if is_numbering else index
