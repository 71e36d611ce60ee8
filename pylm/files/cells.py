"""From a file to a grid of strings."""

import csv
import io
import os
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.io.common import get_handle

from pylm.errors import PylmError

WHITESPACE = ""


class Record(NamedTuple):
    """One row of the file: its fields, and the offset at which it ends (past the text, inside a quote)."""

    fields: list[str]
    end: int

    @property
    def filled(self) -> list[str]:
        """The fields that are not blank."""
        return [field for field in self.fields if field.strip()]


def read_text(file: Any, encoding: str) -> str:
    """Return the contents of a path or an open file."""
    if not isinstance(file, str | os.PathLike) and not hasattr(file, "read"):
        raise PylmError(f"'file' must be a path or an open file, not a {type(file).__name__}")
    try:
        with get_handle(file, "r", encoding=encoding, compression="infer") as opened:
            return opened.handle.read()
    except OSError as fault:
        raise PylmError(f"cannot open file '{file}': {fault.strerror or fault}") from fault
    except LookupError:
        raise PylmError(f"unknown fileEncoding {encoding!r}") from None
    except UnicodeError:
        raise not_text(encoding) from None


def not_text(encoding: str) -> PylmError:
    """Return the refusal of bytes that `encoding` does not explain."""
    return PylmError(
        f"invalid input: the file is not {encoding} text. Name its encoding, as in "
        'fileEncoding="cp1252" or fileEncoding="UTF-16"; if it is a workbook, save it as CSV'
    )


def standardise(text: str, sep: str, quote: str, comment_char: str) -> str:
    """Drop comments and write every quoted field in double quotes, the one kind that the parsers know."""
    if sep == WHITESPACE and '"' in quote:
        text = text.replace('\\"', '""')  # as write.table escapes a quote
    if not any(mark in text for mark in quote.replace('"', "") + comment_char):
        return text
    opens_field = rf"(?<![^\s{re.escape(sep)}])"
    patterns = [f"{opens_field}(?:{mark}[^{mark}]*{mark})+" for mark in map(re.escape, quote)]
    if comment_char:
        patterns.append(re.escape(comment_char) + ".*")

    def rewrite(found: re.Match[str]) -> str:
        mark = found[0][0]
        if mark in ('"', comment_char):
            return found[0] if mark == '"' else ""
        return '"' + found[0][1:-1].replace(mark * 2, mark).replace('"', '""') + '"'

    return re.sub("|".join(patterns), rewrite, text)


def records(text: str, sep: str, quote: str) -> Iterator[Record]:
    """Yield the rows that are not empty, lazily: for looking at the layout and for explaining faults."""
    end = 0

    def lines() -> Iterator[str]:
        nonlocal end
        for line in re.finditer(r".+\n?|\n", text):
            end = line.end()
            yield line[0] if sep else line[0].replace("\t", " ").strip() + "\n"
        end += 1

    quoting: Any = csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE
    try:
        for fields in csv.reader(lines(), delimiter=sep or " ", skipinitialspace=not sep, quoting=quoting):
            if "".join(fields).strip():
                yield Record(fields, end)
    except csv.Error:
        raise unclosed_quote() from None


def as_grid(rows: list[Record], width: int) -> np.ndarray:
    """Return rows as an array of strings, short rows filled with ""."""
    filled = [row.fields + [""] * (width - len(row.fields)) for row in rows]
    return np.array(filled, dtype=object).reshape(len(rows), width)


def read_grid(text: str, sep: str, quote: str, width: int, nrows: int | None, padded: bool) -> np.ndarray:
    """Return the rows that are not empty as `as_grid` does, several times as fast on a long file."""
    try:
        grid = pd.read_csv(
            io.StringIO(text),
            sep=sep or r"\s+",
            names=range(width),
            quoting=csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE,
            skipinitialspace=padded,
            nrows=nrows,
            dtype=object,
            na_filter=False,
        ).to_numpy()
    except pd.errors.ParserError as fault:
        if "EOF inside string" in str(fault):
            raise unclosed_quote() from None
        raise ragged_row(text, sep, quote, width, fill=True) or PylmError(str(fault)) from None
    empty = [row for row in np.flatnonzero(grid[:, 0] == "") if not "".join(grid[row]).strip()]
    return np.delete(grid, empty, axis=0) if empty else grid


def ragged_row(text: str, sep: str, quote: str, width: int, fill: bool) -> PylmError | None:
    """Return the refusal of the first row with too many fields or, without `fill`, too few."""
    for number, record in enumerate(records(text, sep, quote), 1):
        count = len(record.fields)
        if count > width or (count < width and not fill):
            advice = (
                "Check sep=, or quote text that holds it" if count > width else "Pass fill=True to pad it"
            )
            shown = (sep or " ").join(record.fields)[:80]
            return PylmError(f"row {number} did not have {width} elements but {count}: {shown!r}. {advice}")
    return None


def unclosed_quote() -> PylmError:
    """Return the refusal of a quote that swallows the rest of the file."""
    return PylmError('EOF within quoted string: a quote is never closed. If it is plain text, pass quote=""')
