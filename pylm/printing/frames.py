"""The layout of data frames."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from pylm.printing.cells import format_cells, mode, omission, print_style
from pylm.printing.matrices import grid_lines
from pylm.printing.text import escape_labels, pad
from pylm.printing.vectors import format_vector


def format_frame(
    colnames: Sequence[str],
    columns: Sequence[NDArray[Any]],
    rownames: Sequence[str],
    digits: int | None = None,
    quote: bool = False,
    right: bool = True,
    row_names: bool = True,
    **arguments: Any,
) -> str:
    """R's printed text of a data frame, each column in a notation of its own.

    >>> import numpy as np
    >>> print(format_frame(["x", "g"], [np.array([1.5, 2]), np.array(["a", None])], ["1", "2"]))
        x    g
    1 1.5    a
    2 2.0 <NA>
    """
    style = print_style(digits, quote, right=right, **arguments)
    n_rows = len(rownames)
    if not columns:
        return f"data frame with 0 columns and {n_rows} row{'s' * (n_rows != 1)}"
    if not n_rows:
        return format_vector(list(colnames), quote=False) + "\n<0 rows> (or 0-length row.names)"
    shown = min(n_rows, max(1, style.limit // len(columns)))
    cells = []
    for column in columns:
        kind = mode(column)
        if kind == "character":
            cells.append(format_cells(column[:shown], kind, style))
        else:
            texts = pad(format_cells(column[:shown], kind, style._replace(na_print=None)), right=True)
            cells.append([f'"{text}"' for text in texts] if quote else texts)
    labels = escape_labels(list(rownames[:shown])) if row_names else [""] * shown
    lines = grid_lines(pad(["", *labels]), colnames, cells, right, style.gap, style.width)
    return "\n".join(lines + ([omission(f"{n_rows - shown} rows")] if shown < n_rows else []))
