"""`read_table` and its variants, which differ only in their defaults."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from itertools import cycle, islice
from typing import Any

import numpy as np
import pandas as pd

from pylm.errors import PylmError, suggestion
from pylm.files.cells import (
    WHITESPACE,
    as_grid,
    not_text,
    ragged_row,
    read_grid,
    read_text,
    standardise,
    unclosed_quote,
)
from pylm.files.columns import Notation, choose_decimal_mark, convert
from pylm.files.layout import (
    choose_separator,
    head_of,
    refuse_split_numbers,
    refuse_title_as_header,
    refuse_total,
    title_rows,
)
from pylm.files.margins import (
    column_of_row_names,
    drop_padding,
    header_names,
    leads_with_row_names,
    row_index,
)
from pylm.files.names import make_names


class _Default(str):
    """A reader's own separator or decimal mark, which gives way if the file plainly uses another."""


_SPACES, _COMMA, _SEMICOLON, _TAB, _POINT = map(_Default, (WHITESPACE, ",", ";", "\t", "."))


def read_table(
    file: Any = None,
    header: bool | None = None,
    sep: str = _SPACES,
    quote: str | None = "\"'",
    dec: str = _POINT,
    *,
    row_names: Any = ...,
    col_names: Sequence[str] | None = None,
    as_is: bool | None = None,
    na_strings: str | Sequence[str] = "NA",
    colClasses: str | Sequence[str | None] | Mapping[str, str] | None = None,
    nrows: int = -1,
    skip: int | None = None,
    check_names: bool = True,
    fill: bool = False,
    strip_white: bool = False,
    comment_char: str = "#",
    stringsAsFactors: bool = False,
    fileEncoding: str = "",
    encoding: str = "UTF-8",
    text: str | None = None,
    thousands: str = "",
) -> pd.DataFrame:
    r"""Read a table from a path, an open file or `text`, with R's meaning of names, types and missing values.

    Fields are separated by white space. The first line is a header if `header` says so, or if it has one
    field fewer than the rows; the first column then holds the row names. `row_names` is a column's name,
    its number from 1, the names themselves, or None for none. `thousands` is the mark that groups digits.

    >>> from pylm import read_table
    >>> read_table(text="dose response\n1 2.5\n2 NA", header=True)
       dose  response
    0     1       2.5
    1     2       NaN
    """
    quote = quote or ""
    _check_marks(sep=sep, dec=dec, comment_char=comment_char, thousands=thousands)
    content = _content(file, text, fileEncoding or encoding, skip or 0)
    if isinstance(sep, _Default):
        sep = choose_separator(standardise(content, sep, quote, comment_char), str(sep), quote)
    content = standardise(content, sep, quote, comment_char)
    head = head_of(content, sep, quote)
    if not head:
        raise PylmError("no lines available in input")
    if head[-1].end > len(content):
        raise unclosed_quote()
    if header and skip is None:
        head = head[title_rows(head) :]
        refuse_title_as_header(head[0], head[1:])
    if header is None:
        header = len(head) > 1 and len(head[0].fields) + 1 == max(len(row.fields) for row in head[1:5])

    rows = head[1:] if header else head
    names = header_names(head[0]) if header else []
    body = content[head[0].end :] if header else content
    padded = header and len(names) > 1 and all(field.startswith(" ") for field in head[0].fields[1:])
    width = max(
        [len(names), len(col_names or ()), *(len(row.fields) for row in rows[: nrows if nrows > 0 else None])]
    )
    if head[-1].end == len(content) and nrows <= 0 and not padded:  # the first look saw the whole file
        grid = as_grid(rows, width)
    else:
        grid = read_grid(body, sep, quote, width, int(nrows) if nrows > 0 else None, padded)
    if not fill and (grid[:, -1] == "").any() and (fault := ragged_row(body, sep, quote, width, fill)):
        raise fault
    if strip_white or padded:
        grid = np.frompyfunc(str.strip, 1, 1)(grid)

    if col_names is not None:
        names = list(col_names)
    elif not header:
        names = [f"V{number + 1}" for number in range(width)]
    grid, names = drop_padding(grid, names)
    has_row_names = leads_with_row_names(grid, names, rows, header)
    names = ["row.names"] * has_row_names + (make_names(names, unique=True) if check_names else names)
    if isinstance(dec, _Default):
        dec = {",": ".", ".": ","}.get(thousands) or choose_decimal_mark(grid, str(dec))
    marks = [na_strings] if isinstance(na_strings, str) else na_strings
    notation = Notation(frozenset(map(str, marks)), dec, thousands, header)
    if row_names is ...:
        if has_row_names and sep == ",":
            refuse_split_numbers(body)
        row_names = 1 if has_row_names else None
    label_column = column_of_row_names(row_names, names)
    as_factor = stringsAsFactors if as_is is None else not as_is
    classes = _classes(colClasses, names)
    if has_row_names:
        classes[0] = "character"
    kept = [j for j, kind in enumerate(classes) if kind != "NULL" and j != label_column]
    frame = pd.DataFrame(
        {j: convert(names[j], grid[:, j], classes[j], as_factor, notation) for j in kept},
        index=row_index(row_names if label_column is None else grid[:, label_column], len(grid)),
    )
    frame.columns = [names[j] for j in kept]
    if nrows <= 0:
        refuse_total(grid, frame)
    return frame


def _check_marks(**marks: object) -> None:
    for name, mark in marks.items():
        if not isinstance(mark, str) or len(mark) > 1 or (name == "dec" and not mark):
            white_space = ', or "" for any white space' if name == "sep" else ""
            raise PylmError(f"invalid '{name}' value {mark!r}: it must be one character{white_space}")
    if marks["dec"] == marks["thousands"] and not isinstance(marks["dec"], _Default):
        raise PylmError("'dec' and 'thousands' must differ")


def _content(file: Any, text: str | None, encoding: str, skip: int) -> str:
    if (file is None) == (text is None):
        raise PylmError("give either 'file' or 'text'")
    if text is None:
        text = read_text(file, "UTF-8" if encoding.upper() == "UTF-8-BOM" else encoding)
    if "\0" in text:
        raise not_text(encoding)
    text = text.removeprefix("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    text = unicodedata.normalize("NFC", text)  # or two spellings of é would be two levels
    return "".join(text.split("\n", int(skip))[int(skip) :]) if skip > 0 else text


def _classes(given: Any, names: list[str]) -> list[str | None]:
    if isinstance(given, Mapping):
        for name in given.keys() - set(names):
            raise PylmError(f"'colClasses' names '{name}', which is no column.{suggestion(name, names)}")
        given = [given.get(name) for name in names]
    kinds = [given] if given is None or isinstance(given, str) else list(given) or [None]
    return [kind if isinstance(kind, str) else None for kind in islice(cycle(kinds), len(names))]


def _with_defaults(
    name: str, own_sep: str, own_dec: str, what: str, example: str
) -> Callable[..., pd.DataFrame]:
    def read(
        file: Any = None,
        header: bool = True,
        sep: str = own_sep,
        quote: str | None = '"',
        dec: str = own_dec,
        fill: bool = True,
        comment_char: str = "",
        **options: Any,
    ) -> pd.DataFrame:
        return read_table(file, header, sep, quote, dec, fill=fill, comment_char=comment_char, **options)

    read.__name__ = read.__qualname__ = name
    read.__doc__ = f"""Read a file with a header and {what}. `options` are those of `read_table`.

    >>> from pylm import {name}
    >>> {name}(text={example!r})
       dose.mg group
    0      0.5  None
    """
    return read


read_csv = _with_defaults("read_csv", _COMMA, _POINT, "commas between fields", "dose mg,group\n0.5,None")
read_csv2 = _with_defaults(
    "read_csv2", _SEMICOLON, _COMMA, "semicolons and decimal commas", "dose mg;group\n0,5;None"
)
read_delim = _with_defaults("read_delim", _TAB, _POINT, "tabs between fields", "dose mg\tgroup\n0.5\tNone")
read_delim2 = _with_defaults(
    "read_delim2", _TAB, _COMMA, "tabs and decimal commas", "dose mg\tgroup\n0,5\tNone"
)
