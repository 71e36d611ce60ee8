"""The layout of matrices: columns under their labels, in as many blocks as the console's width needs."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pylm.printing.cells import Style, format_cells, mode, omission, print_style
from pylm.printing.text import display_width, escape_labels, pad, widest

Labels = Sequence[str] | None


def format_matrix(
    values: Any,
    rownames: Labels = None,
    colnames: Labels = None,
    titles: tuple[str, str] | None = None,
    **arguments: Any,
) -> str:
    """R's printed text of a matrix of numbers, logicals or strings.

    `titles` are the names of the two dimensions, and `arguments` are `print_style`'s.

    >>> print(format_matrix([[1.5, 2], [3, 4]], colnames=["a", "b"]))
           a b
    [1,] 1.5 2
    [2,] 3.0 4
    """
    style = print_style(**arguments)
    array = np.asarray(values)
    if array.shape == (0, 0):
        return "<0 x 0 matrix>"
    kind = mode(array)
    n_rows, n_columns = _shown_shape(array.shape, style.limit)
    columns = [_column_cells(array[:, j], kind, style, n_rows) for j in range(n_columns)]
    right = style.right or kind != "character"
    if colnames is None:
        colnames = [f"[,{j + 1}]" for j in range(n_columns)]
        if right and kind == "character":  # R keeps these flush left over text
            colnames = [label.ljust(widest(column)) for label, column in zip(colnames, columns)]
    margin = _row_margin(rownames, len(array), n_rows)
    lines = grid_lines(margin, colnames[:n_columns], columns, right, style.gap, style.width, titles)
    return "\n".join(lines + _omitted(len(array) - n_rows, array.shape[1] - n_columns))


def format_text_columns(
    columns: list[list[str]], rownames: Labels, colnames: Labels, **arguments: Any
) -> str:
    """As `format_matrix`, but faster, for columns of text that needs no escapes.

    >>> format_text_columns([["1.5"]], ["a"], ["x"], quote=False, right=True)
    '    x\\na 1.5'
    """
    style = print_style(**arguments)
    if rownames is None or colnames is None or style.quote or len(rownames) * len(columns) > style.limit:
        return format_matrix(np.array(columns, dtype=object).T, rownames, colnames, **arguments)
    margin = _row_margin(rownames, len(rownames), len(rownames))
    return "\n".join(grid_lines(margin, colnames, columns, style.right, style.gap, style.width))


def _shown_shape(shape: tuple[int, ...], limit: int) -> tuple[int, int]:
    n_rows, n_columns = shape
    if n_columns > limit:
        return min(n_rows, 1), limit
    return min(n_rows, limit // n_columns) if n_columns else n_rows, n_columns


def _omitted(n_rows: int, n_columns: int) -> list[str]:
    parts = [f"{n} {noun}{'s' * (n > 1)}" for n, noun in ((n_rows, "row"), (n_columns, "column")) if n]
    return [omission(" and ".join(parts))] if parts else []


def _column_cells(column: NDArray[Any], kind: str, style: Style, shown: int) -> list[str]:
    """The cells on show, as wide as the rows left out would make them."""
    if kind == "numeric" or shown == len(column):
        return format_cells(column, kind, style, shown)
    rest = np.array([column.min(), column.max()]) if column.dtype.kind in "iub" else column
    width = widest(format_cells(rest, kind, style))
    return pad(format_cells(column, kind, style, shown), width, style.right or kind != "character")


def _row_margin(rownames: Labels, n_rows: int, shown: int) -> list[str]:
    """The corner above the row labels, then the labels on show, all of one width."""
    if rownames is None or not n_rows:
        return pad(["", *(f"[{i + 1},]" for i in range(shown))], len(str(n_rows + 1)) + 3, right=True)
    labels = ["", *escape_labels(list(rownames[:shown]))]
    if shown == n_rows:
        return pad(labels)
    # Labels made on demand know their width without being made.
    measure = getattr(rownames, "widest", None)
    return pad(labels, measure() if measure else widest(escape_labels(list(rownames))))


def grid_lines(
    margin: Sequence[str],
    colnames: Sequence[str],
    columns: Sequence[Sequence[str]],
    right: bool,
    gap: int,
    console: int,
    titles: tuple[str, str] | None = None,
) -> list[str]:
    """Lay columns of text beside `margin`: the padded corner and row labels, repeated in each block.

    >>> grid_lines([" ", "a"], ["x", "y"], [["1"], ["22"]], True, 1, 80)
    ['  x  y', 'a 1 22']
    """
    above = []
    if titles:
        width = display_width(margin[0])
        indent = " " * max(2, display_width(titles[0]) - width)
        margin = pad([titles[0], *(indent + label for label in margin[1:])], width + len(indent))
        above = [" " * (width + len(indent)) + titles[1]]
    margin_width = display_width(margin[0])
    blocks: list[list[Sequence[str]]] = [[margin]]
    used = margin_width
    for label, column in zip(escape_labels(colnames), columns):
        cells = [label, *column]
        width = widest(cells)
        if used + width + gap >= console and len(blocks[-1]) > 1:
            blocks.append([margin])
            used = margin_width
        blocks[-1].append(pad(cells, width, right))
        used += width + gap
    join = (" " * gap).join
    return [line for block in blocks for line in (*above, *map(join, zip(*block)))]


def format_array(values: NDArray[Any], **arguments: Any) -> str:
    """R's printed text of an array of three or more dimensions: one matrix after another.

    >>> print(format_array(np.arange(2).reshape(1, 2, 1)))
    , , 1
    <BLANKLINE>
         [,1] [,2]
    [1,]    0    1
    <BLANKLINE>
    """
    if not values.size:
        return f"<{' x '.join(map(str, values.shape))} array of {mode(values)}>"
    n_slices = values[0, 0].size
    shown = max(1, print_style(**arguments).limit // (values.size // n_slices))
    parts = []
    for _, backwards in zip(range(shown), product(*map(range, values.shape[:1:-1]))):
        heading = ", , " + ", ".join(str(i + 1) for i in reversed(backwards))
        parts.append(f"{heading}\n\n{format_matrix(values.T[backwards].T, **arguments)}\n")
    if shown < n_slices:
        parts.append(omission(f"{n_slices - shown} slices"))
    return "\n".join(parts)
