"""R's `cbind` and `rbind`, which name columns and rows after the variables that the caller typed."""

from typing import Any

import pandas as pd

from pylm.language.deparse import deparse
from pylm.language.echo import Caller
from pylm.language.syntax import Name
from pylm.values.conversion import from_other_library
from pylm.values.joining import Piece, is_frame, join_arrays, join_frame_columns, join_frame_rows
from pylm.values.labels import RowLabels
from pylm.values.table import Table


def cbind(*args: Any, deparse_level: int = 1, **named: Any) -> Any:
    """Join vectors, matrices and data frames side by side, by position.

    A column takes its name from its keyword or from the variable that holds it (with `deparse_level=0`
    from a keyword only; with 2 from any expression). The result is a matrix, unless a data frame is joined.

    >>> x = [1.5, 2.5]
    >>> cbind(1, x, square=[2.25, 6.25])
             x square
    [1,] 1 1.5   2.25
    [2,] 1 2.5   6.25
    """
    pieces = _pieces("cbind", args, named, deparse_level)
    if any(is_frame(piece.value) for piece in pieces):
        return _as_given(join_frame_columns(pieces), pieces)
    return join_arrays(pieces)


def rbind(*args: Any, deparse_level: int = 1, **named: Any) -> Any:
    """Join vectors, matrices and data frames one under another. Rows are named as `cbind` names columns.

    >>> low = {"a": 1, "b": 2}
    >>> rbind(low, high=[3, 4])
         a b
    low  1 2
    high 3 4
    """
    pieces = _pieces("rbind", args, named, deparse_level)
    if any(is_frame(piece.value) for piece in pieces):
        return _as_given(join_frame_rows(pieces), pieces)
    return join_arrays(pieces, by_rows=True)


def _pieces(function: str, args: tuple[Any, ...], named: dict[str, Any], deparse_level: int) -> list[Piece]:
    values = [from_other_library(value) for value in args]
    keywords = [Piece(from_other_library(value), name, True) for name, value in named.items()]
    if any(map(is_frame, (*values, *(piece.value for piece in keywords)))):
        deparse_level = 2  # every column of a data frame needs a name
    labels = [""] * len(args)
    if args and deparse_level:
        labels = [
            expr.name if isinstance(expr, Name) else deparse(expr) if deparse_level == 2 else ""
            for expr in Caller(function).positional(args)
        ]
    return [piece for piece in (*map(Piece, values, labels), *keywords) if piece.value is not None]


def _as_given(frame: pd.DataFrame, pieces: list[Piece]) -> pd.DataFrame | Table:
    """pylm's tables join into a table, which prints as in R; a DataFrame among them makes a DataFrame."""
    if any(isinstance(piece.value, pd.DataFrame) for piece in pieces) or not frame.columns.is_unique:
        return frame
    return Table(dict(frame.items()), RowLabels(frame.index))
