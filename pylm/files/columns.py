"""From a column of strings to numbers, logicals, text or a factor."""

import re
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pylm.errors import PylmError, match_choice, warn
from pylm.values.collation import collation_key

CLASSES = ("numeric", "double", "integer", "logical", "character", "factor", "Date", "NULL")

_LOGICAL = dict.fromkeys(("T", "TRUE", "True", "true"), True) | dict.fromkeys(
    ("F", "FALSE", "False", "false"), False
)
_MAX_INTEGER = 2**31 - 1
_SAMPLE = 1000
# A number as people write it: with a currency, a comparison, brackets, groups of digits or a percent sign.
_DRESSED = re.compile(
    r"[-+−(<>~'$€£¥\s]*(\d+(?:[,.'’\s]\d{2,3})*(?:[,.]\d*)?|[,.]\d+)(?:[eE][-+]?\d+)?[-%)*$€£¥\s]*"
)
_DATE = re.compile(r"\s*(\d{1,2}\.\d\d\.\d{2,4}|\d{4}\.\d\d\.\d\d)\s*")
_MISSING_MARK = re.compile(r"[-–—.?*]+|#.+[!?]|#?n[/.]?[ad]\.?|null|none|missing|<na>", re.IGNORECASE)
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?:([,.'’\s])\d{3})+(?:[,.]\d+)?")
_WITH_UNIT = re.compile(r"[-+]?[\d.,]*\d\s*((?:[^\W\d]|[°/])+)")
_NUMBERS_IN_A_ROW = re.compile(r"[-+.\deE]+(?:\s+[-+.\deE]+)+")


class Notation(NamedTuple):
    """How the file writes its values."""

    na_strings: frozenset[str]
    dec: str
    thousands: str
    has_header: bool


def looks_numeric(cell: str) -> bool:
    """Say whether a person would take `cell` for a number."""
    return bool(_DRESSED.fullmatch(cell)) and not _DATE.fullmatch(cell)


def choose_decimal_mark(grid: np.ndarray, default: str) -> str:
    """Return the reader's own decimal mark, unless the file has only the other, and unmistakably so."""
    other = "," if default == "." else "."
    decimal = re.compile(r"[-+−]?\d*([.,])\d+(?:[eE][-+]?\d+)?")
    is_unmistakable = False
    for column in grid[:_SAMPLE].T:
        # Mostly words, the column says nothing about numbers.
        cells = [cell.strip() for cell in column] if other in "".join(column) else []
        if 2 * sum(map(looks_numeric, cells)) > sum(map(bool, cells)):
            is_unmistakable |= any(
                decimal.fullmatch(cell) and other in cell and not _GROUPED.fullmatch(cell) for cell in cells
            )
    if not is_unmistakable:
        return default
    has_default = any(default in cell and decimal.fullmatch(cell.strip()) for cell in grid[:_SAMPLE].flat)
    return default if has_default else other


def convert(name: str, cells: np.ndarray, kind: str | None, as_factor: bool, notation: Notation) -> Any:
    """Return the column as the class `kind` or, if that is None, as what its cells are."""
    kind = kind and match_choice("colClasses", kind, CLASSES)
    if kind in ("character", "factor"):
        return _text(cells, kind == "factor", notation)
    if kind in (None, "numeric", "double", "integer"):
        numbers = _numbers(cells, notation)
        if numbers is not None and kind in ("numeric", "double"):
            return numbers.astype(float)
        if numbers is not None and (kind is None or not np.any(np.nan_to_num(numbers) % 1)):
            return numbers
    codes, distinct = pd.factorize(cells)
    words = [None if _is_missing(word, notation) else word.strip() for word in distinct]
    if kind in (None, "logical") and all(word is None or word in _LOGICAL for word in words):
        values = pd.array([word and _LOGICAL[word] for word in words], dtype="boolean")[codes]
        return values if None in words else values.to_numpy(bool)
    if kind == "Date":
        return _dates(name, words)[codes]
    if kind:
        raise PylmError(f"column '{name}' is not all {kind}, as colClasses says: check na_strings= and dec=")
    _check_is_text(name, cells, notation)
    if len(set(words) - {None}) < len(words) - words.count(None):
        warn(f"column '{name}' has values that differ only in spaces around them: pass strip_white=True")
    return _text(cells, as_factor, notation)


def _is_missing(cell: str, notation: Notation) -> bool:
    return not cell.strip() or cell.strip() in notation.na_strings or cell in notation.na_strings


def _numbers(cells: np.ndarray, notation: Notation) -> np.ndarray | None:
    """Return the cells as integers or correctly rounded doubles, or None if any is not a number."""
    text = "\0".join(cells)
    if " " in text or "\t" in text:
        cells = np.array([cell.strip() for cell in cells], dtype=object)
    missing = cells == ""
    for mark in notation.na_strings:
        if mark in text:
            missing |= cells == mark.strip()
    if missing.all():
        return np.full(len(cells), np.nan)
    known = _parse(cells[~missing] if missing.any() else cells, notation)
    if known is None or not missing.any():
        return known
    numbers = np.full(len(cells), np.nan)
    numbers[~missing] = known
    return numbers


def _parse(cells: np.ndarray, notation: Notation) -> np.ndarray | None:
    written = "\0".join(cells)
    text = written.replace("−", "-")
    if notation.thousands:
        text = re.sub(rf"(?<=\d){re.escape(notation.thousands)}(?=\d\d\d?(?!\d))", "", text)
    if "_" in text or (notation.dec != "." and "." in text):  # Python would read these, and R does not
        return None
    text = text.replace(notation.dec, ".")
    try:
        numbers = np.array(cells if text == written else text.split("\0"), dtype=float)
    except ValueError:
        return None
    is_whole = not any(mark in text for mark in ".eEnN") and np.abs(numbers).max() <= _MAX_INTEGER
    return numbers.astype(np.int64) if is_whole else numbers


def _text(cells: np.ndarray, as_factor: bool, notation: Notation) -> Any:
    codes, distinct = pd.factorize(cells)
    words = [None if word in notation.na_strings else word for word in distinct]
    if as_factor:
        levels = sorted((word for word in words if word is not None), key=collation_key)
        return pd.Categorical(words, categories=levels)[codes]
    return np.array(words, dtype=object)[codes]


def _dates(name: str, words: list[str | None]) -> np.ndarray:
    try:
        return pd.to_datetime(
            [word and word.replace("/", "-") for word in words], format="%Y-%m-%d"
        ).to_numpy()
    except ValueError:
        raise PylmError(
            f"column '{name}' is not in a standard unambiguous format: a Date is written 2024-01-31. "
            "Read it as text and use pandas.to_datetime"
        ) from None


def _check_is_text(name: str, cells: np.ndarray, notation: Notation) -> None:
    """Refuse a column of numbers that a few cells, or the way they are written, would turn into text."""
    sample = [cell.strip() for cell in cells[:_SAMPLE] if not _is_missing(cell, notation)]
    sample = [cell for cell in sample if not _MISSING_MARK.fullmatch(cell)]
    words = [cell for cell in sample if not looks_numeric(cell) and not _NUMBERS_IN_A_ROW.fullmatch(cell)]
    keep = f'colClasses={{"{name}": "character"}}'
    if 2 * len(words) >= len(sample):
        if sample and _share_a_unit(sample):
            warn(
                f"column '{name}' is read as text, since its numbers carry a unit, as in {sample[0]!r}. "
                f"Pass {keep} if that is right"
            )
        return
    row = _first_stray(cells, notation)
    found = f"column '{name}' holds numbers, but row {row + 1} has {cells[row]!r}"
    if len(set(words)) > max(3, len(sample) / 20):  # codes, such as ticket numbers
        warn(f"{found}, so it is read as text. Pass {keep} if that is right")
    else:
        raise PylmError(f"{found}. {_remedy(cells, row, notation)}. To read it as text, pass {keep}")


def _share_a_unit(cells: list[str]) -> bool:
    first = _WITH_UNIT.fullmatch(cells[0])
    return first is not None and all(
        (found := _WITH_UNIT.fullmatch(cell)) and found[1] == first[1] for cell in cells
    )


def _first_stray(cells: np.ndarray, notation: Notation) -> int:
    """Find the first cell that is not a number, by bisection."""
    low, high = 0, len(cells)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if _numbers(cells[low:middle], notation) is None else (middle, high)
    return low


def _remedy(cells: np.ndarray, row: int, notation: Notation) -> str:
    cell = cells[row].strip()
    if_missing = f'If that means missing, pass na_strings=["NA", "{cell}"]'
    other_mark = "," if notation.dec == "." else "."
    if _MISSING_MARK.fullmatch(cell):
        return if_missing
    if grouped := _GROUPED.fullmatch(cell):
        mark = grouped[1]
        is_ambiguous = mark == other_mark and notation.dec not in cell
        if_decimal = f', or dec="{mark}" if it is the decimal mark' if is_ambiguous else ""
        return f"Pass thousands={mark!r} if that groups its digits{if_decimal}"
    if re.fullmatch(rf"[-+]?\d*[{other_mark}]\d+(?:[eE][-+]?\d+)?", cell):
        return f'If the decimal mark is "{other_mark}" throughout, pass dec="{other_mark}"'
    if _NUMBERS_IN_A_ROW.fullmatch(cell):
        return 'If spaces separate the columns, pass sep=""'
    if looks_numeric(cell):
        return "Save plain numbers, or remove the symbols after reading"
    if row == 0 and not notation.has_header:
        return "If that row is the header, pass header=True"
    if row == 0:
        return f"If it is part of the header, pass skip= the number of lines above the names. {if_missing}"
    if row >= len(cells) - 3:
        return f"If the data end above that row, pass nrows={row}. {if_missing}"
    return if_missing
