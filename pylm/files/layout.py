"""What the first and last rows of a file say about its separator, its header and what surrounds the data."""

import re
from collections import Counter
from itertools import islice

import numpy as np
import pandas as pd

from pylm.errors import PylmError
from pylm.files.cells import WHITESPACE, Record, records
from pylm.files.columns import looks_numeric

_HEAD_ROWS = 50
_HEAD_CHARACTERS = 100_000
_TOTAL = re.compile(r"(grand )?totals?:?|sum|mean|average", re.IGNORECASE)


def head_of(text: str, sep: str, quote: str) -> list[Record]:
    """Return the first rows."""
    return list(islice(records(text, sep, quote), _HEAD_ROWS))


def choose_separator(text: str, default: str, quote: str) -> str:
    """Return the reader's own separator, unless another splits the first rows more evenly."""
    # On a tie, commas may be decimal commas; tabs and semicolons have no such second use.
    preferred = [default, "\t", ";"] if default == WHITESPACE else ["\t", ";", default]
    sample = text[:_HEAD_CHARACTERS]
    candidates = [sep for sep in dict.fromkeys([*preferred, ",", "|"]) if sep == default or sep in sample]
    if len(candidates) == 1:
        return default

    def evenness(sep: str) -> float:
        head = head_of(sample, sep, quote)
        widths = Counter(len(record.fields) for record in head if len(record.fields) > 1)
        share = max(widths.values()) / len(head) if widths else 0
        if sep == default:
            return share
        return share if share > 0.5 and len(head[title_rows(head)].fields) > 1 else -1

    return max(candidates, key=evenness)


def title_rows(head: list[Record]) -> int:
    """Count the short rows that stand above a plain header: a full row of words with numbers below it."""
    if not head:
        return 0
    counts = Counter(len(record.filled) for record in head)
    usual = max(counts, key=lambda count: (counts[count], count))
    first = next(i for i, record in enumerate(head) if len(record.filled) >= max(usual - 1, min(usual, 2)))
    if first and not _has_numbers(head[first]) and any(map(_has_numbers, head[first + 1 :])):
        return first
    return 0


def _has_numbers(record: Record) -> bool:
    return any(map(looks_numeric, record.fields))


def refuse_title_as_header(header: Record, rows: list[Record]) -> None:
    """Refuse a header that names only the first of many columns, as a spreadsheet saves a title."""
    if header.filled == header.fields[:1] and rows and len(rows[0].filled) > 2:
        raise PylmError(
            f"more columns than column names: the first line, {header.fields[0][:60]!r}, looks like a title. "
            "Pass skip= the number of lines above the header"
        )


def refuse_split_numbers(body: str) -> None:
    """Refuse to take bare digits for row names where the comma after them may be a decimal comma."""
    if re.match(r"\s*-?\d+,", body):
        raise PylmError(
            "the rows have one field more than the header. If the first field names the row, pass "
            'row_names=1; if the commas are decimal commas, pass sep=";" and dec=","'
        )


def refuse_total(grid: np.ndarray, frame: pd.DataFrame) -> None:
    """Refuse a last row that sums up the others, which a fit would take for an observation."""
    labels = [cell for cell in grid[-1] if _TOTAL.fullmatch(cell.strip())] if len(grid) > 2 else []
    if not labels or (grid[:-1] == labels[0]).any():
        return
    numbers = frame.select_dtypes("number")
    above, last = numbers.iloc[:-1], numbers.iloc[-1]
    # A spreadsheet rounds what it shows.
    if any(np.isclose(last, figure, rtol=0.01, atol=0).any() for figure in (above.sum(), above.mean())):
        raise PylmError(
            f"the last row, {labels[0]!r}, sums up the others. Pass nrows={len(grid) - 1} to leave it out, "
            f"or nrows={len(grid)} to keep it"
        )
