"""From a column of any type to a factor: R's order of the distinct values, and R's text for each."""

import datetime
import numbers
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from pylm.base.inputs import as_column, is_numeric
from pylm.printing.numbers import number_text
from pylm.values.collation import collation_key
from pylm.values.factor import Factor
from pylm.values.labels import label_text

# Up to this length a dict finds the distinct values sooner than pandas starts.
SHORT = 200
NUMBERS = (numbers.Real, Decimal, np.bool_)

_text_key = lru_cache(maxsize=4096)(collation_key)


def _is_missing(value: Any) -> bool:
    return value is None or value is pd.NA or value != value


def label_of(value: Any) -> str:
    """Return R's `as.character` of one value.

    >>> label_of(100000), label_of(100000.0), label_of(True), label_of(datetime.datetime(2020, 1, 2))
    ('100000', '1e+05', 'TRUE', '2020-01-02')
    """
    if isinstance(value, str):
        return str(value)
    if isinstance(value, float | np.floating | Decimal):
        return number_text(float(value))
    if isinstance(value, datetime.datetime):
        return value.replace(tzinfo=None).isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, pd.Interval):
        opening, closing = "(["[value.closed_left], ")]"[value.closed_right]
        return f"{opening}{label_of(value.left)},{label_of(value.right)}{closing}"
    return value.decode(errors="replace") if isinstance(value, bytes) else label_text(value)


def _items(column: Any) -> list[Any]:
    """Return the elements as Python's objects."""
    kind = column.dtype.kind
    if kind in "mM":
        return list(pd.array(column))
    if kind == "f" and column.dtype.itemsize < 8:  # 0.1 is meant, not 0.10000000149
        return [None if _is_missing(value) else float(str(value)) for value in column]
    return column.tolist() if isinstance(column, np.ndarray) else np.asarray(column, dtype=object).tolist()


def _labels(items: list[Any]) -> list[str]:
    """Label values that are not NA; whole numbers among fractions are doubles too, as in R's `c`."""
    kinds = set(map(type, items))
    if kinds <= {str}:
        return items
    if len(kinds) > 1 and all(issubclass(kind, NUMBERS) for kind in kinds):
        items = list(map(float, items))
    return list(map(label_of, items))


def _labels_or_none(x: Any) -> list[str | None]:
    column = as_column(x)
    if isinstance(column, Factor | pd.Categorical):
        found = as_factor(column)
        return [None if code < 0 else found.levels[code] for code in found.codes.tolist()]
    items = _items(column)
    known = iter(_labels([item for item in items if not _is_missing(item)]))
    return [None if _is_missing(item) else next(known) for item in items]


def as_labels(x: Any) -> list[str]:
    """Return each element of `x` as text.

    >>> as_labels([1, 2.5, None])
    ['1', '2.5', 'NA']
    """
    return ["NA" if label is None else label for label in _labels_or_none(x)]


def matching_labels(x: Any, levels: Sequence[str]) -> list[str | None]:
    """Return each element of `x` as text, or None for NA; 100000 and 1e+05 are spelled as in `levels`."""
    known = set(levels)
    labels = _labels_or_none(x)
    if not is_numeric(x):
        return labels
    for position, label in enumerate(labels):
        if label and label[-1].isdigit() and label not in known and float(label).is_integer():
            spellings = known & {str(int(float(label))), number_text(float(label))}
            labels[position] = spellings.pop() if spellings else label
    return labels


def _ranked_levels(distinct: list[Any]) -> tuple[dict[Any, int], tuple[str, ...]]:
    """Return the code of each distinct value that is not NA, and the levels."""
    present = [value for value in distinct if type(value) is str or not _is_missing(value)]
    try:
        present.sort(key=_text_key if present and isinstance(present[0], str) else None)
    except (TypeError, AttributeError):  # values of several types sort as their text
        present.sort(key=lambda value: collation_key(label_of(value)))
    labels = _labels(present)
    levels = tuple(dict.fromkeys(labels))
    if len(levels) == len(labels):
        return dict(zip(present, range(len(levels)))), levels
    code_of = dict(zip(levels, range(len(levels))))
    return {value: code_of[label] for value, label in zip(present, labels)}, levels


def as_factor(x: Any) -> Factor:
    """Return `x` as a factor. A factor or a Categorical keeps all its levels, in their order.

    >>> from pylm import as_factor
    >>> as_factor([8, 4, 6, 4])
    [1] 8 4 6 4
    Levels: 4 6 8
    """
    column = as_column(x)
    if isinstance(column, Factor):
        return column
    if isinstance(column, pd.Categorical):
        return _from_categorical(column)
    if len(column) <= SHORT:
        items = _items(column)
        code_of, levels = _ranked_levels(list(dict.fromkeys(items)))
        return Factor(np.array([code_of.get(item, -1) for item in items], dtype=np.intp), levels)
    codes, uniques = pd.factorize(column)
    distinct = _items(uniques)
    code_of, levels = _ranked_levels(distinct)
    return Factor(np.array([*(code_of.get(value, -1) for value in distinct), -1])[codes], levels)


def _from_categorical(column: pd.Categorical) -> Factor:
    categories = column.categories
    labels = _labels(_items(categories.array) if categories.dtype.kind == "f" else categories.tolist())
    levels = tuple(dict.fromkeys(labels))
    codes = column.codes.astype(np.intp)
    if len(levels) < len(labels):
        codes = np.array([*map(levels.index, labels), -1])[codes]
    return Factor(codes, levels, bool(column.ordered) and not isinstance(categories, pd.IntervalIndex))
