"""R's `summary` of data: a vector, a factor, a matrix or a data frame."""

import math
from typing import Any

import numpy as np
import pandas as pd

from pylm.base.coding import as_factor, as_labels
from pylm.base.elements import is_temporal, time_numbers
from pylm.base.inputs import as_array, as_column, as_count, as_numbers, dimnames_of, frame_columns, is_factor
from pylm.base.means import mean
from pylm.base.quantiles import five_numbers, quantile
from pylm.errors import PylmError
from pylm.printing.cells import mode
from pylm.printing.matrices import format_matrix
from pylm.printing.numbers import format_numbers
from pylm.printing.rounding import signif, zapsmall
from pylm.printing.text import display_width, pad
from pylm.printing.vectors import format_vector
from pylm.settings import shown_digits
from pylm.values.conversion import is_scalar
from pylm.values.matrix import Matrix
from pylm.values.missing import NA, undefined_as_nan
from pylm.values.vector import Vector

FIGURES = ("Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max.")
MISSING = "NA's"
# A figure is shown as 0 if it is this many digits beyond those shown of the largest entry.
ZAPPED_DIGITS = 4


class VectorSummary(Vector):
    """The figures or words that describe a vector.

    >>> summarize([1, 2, 6])["Mean"]
    3.0
    """

    def texts(self, digits: int | None = None) -> list[str]:
        """Return each entry as it is shown."""
        if self.dtype.kind != "f":
            return as_labels(self)
        digits = shown_digits(digits)
        entries = np.array(self)
        finite = np.isfinite(entries)
        entries[finite] = zapsmall(entries[finite], digits + ZAPPED_DIGITS)
        figures, counts = entries[: len(FIGURES)], self.tolist()[len(FIGURES) :]
        return [*format_numbers(figures, digits), *(f"{count:.0f}" for count in counts)]

    def format(self, digits: int | None = None, **arguments: Any) -> str:
        """Return R's printed text."""
        texts = self.texts(digits)
        if self.dtype.kind == "f" and len(self) == len(FIGURES) and math.isnan(self[0]):
            texts = [""] * len(texts)
        return format_vector(texts, self.names, **{"quote": False, **arguments})


class FrameSummary(Matrix):
    """The summaries of the columns of a data frame or a matrix, as a table of text.

    >>> summarize({"x": [1, 2, 6]})[0, 0]
    'Min.   :1.0  '
    """

    def _export_table(self, digits: int | None) -> Any:
        return Matrix(np.where(pd.isna(self), "", self), None, self.colnames)._export_table(digits)

    def format(self, digits: int | None = None, **arguments: Any) -> str:
        """Return R's printed text."""
        if not self.size:
            return "< table of extent 0 x 0 >"
        return format_matrix(
            self, self.rownames, self.colnames, **{"quote": False, "na_print": "", **arguments}
        )


def summarize(x: Any, digits: int | None = None, maxsum: int | None = None, quantile_type: int = 7) -> Any:
    """Describe numbers and dates by their quartiles and mean, factors and logicals by counts, text by length.

    Of a factor's levels, only the `maxsum` most frequent are listed: 100, or 7 in a data frame.

    >>> summarize([1, 2, None, 6])
       Min. 1st Qu.  Median    Mean 3rd Qu.    Max.    NA's
        1.0     1.5     2.0     3.0     4.0     6.0       1
    """
    if not (x is None or is_scalar(x) or isinstance(x, list | tuple | range | dict) or hasattr(x, "shape")):
        raise PylmError(
            f"cannot summarise a {type(x).__name__}: give a fitted model, a vector or a data frame"
        )
    columns = frame_columns(x)
    if columns is None and np.ndim(x) == 2:
        values = as_array(x)
        columns = list(zip(dimnames_of(x)[1] or (f"V{k + 1}" for k in range(values.shape[1])), values.T))
    most = as_count(maxsum, "maxsum") if maxsum is not None else 100 if columns is None else 7
    if columns is None:
        return _describe(x, digits, most, quantile_type)
    described = [(name, _describe(column, 12, most, quantile_type)) for name, column in columns]
    return _tabulated(described, shown_digits(digits))


def _describe(x: Any, digits: int | None, most: int, quantile_type: int) -> Vector:
    if x is None:
        return _words({"Length": 0, "Class": "NULL", "Mode": "NULL"})
    column = as_column(x)
    if is_factor(column):
        return _level_counts(column, most)
    if is_temporal(column):
        return _time_figures(column, quantile_type)
    values = as_array(column) if len(column) or column.dtype != object else np.empty(0)
    if mode(values) == "character":
        return _words({"Length": len(values), "Class": "character", "Mode": "character"})
    numbers = as_numbers(values)
    if mode(values) == "logical":
        counts = {
            "FALSE": (numbers == 0).sum(),
            "TRUE": (numbers == 1).sum(),
            MISSING: np.isnan(numbers).sum(),
        }
        return _words({"Mode": "logical"} | {name: count for name, count in counts.items() if count})
    figures, missing = _figures(numbers, quantile_type)
    if digits is not None:
        figures = signif(figures, as_count(digits, "digits"))
    return (
        VectorSummary(np.append(figures, missing), [*FIGURES, MISSING])
        if missing
        else VectorSummary(figures, FIGURES)
    )


def _words(entries: dict[str, Any]) -> Vector:
    return VectorSummary(np.array(list(map(str, entries.values())), dtype=object), list(entries))


def _figures(numbers: np.ndarray, quantile_type: int) -> tuple[np.ndarray, int]:
    """Return the quartiles with the mean among them, and the number of NAs."""
    known = numbers[numbers == numbers]
    if not len(known):
        five = [NA] * 5
    elif quantile_type == 7:
        five = undefined_as_nan(five_numbers(known)).tolist()
    else:
        five = quantile(known, names=False, type=quantile_type).tolist()
    return np.array([*five[:3], mean(known), *five[3:]]), len(numbers) - len(known)


def _level_counts(column: Any, most: int) -> Vector:
    found = as_factor(column)
    missing, *counts = np.bincount(found.codes + 1, minlength=len(found.levels) + 1).tolist()
    entries = list(zip(found.levels, counts))
    room = max(most - bool(missing), 1)
    if len(entries) > room:
        entries.sort(key=lambda entry: -entry[1])
        entries[room - 1 :] = [("(Other)", sum(count for _, count in entries[room - 1 :]))]
    entries += [(MISSING, missing)] * bool(missing)
    return Vector(np.array([count for _, count in entries], dtype=np.int64), [name for name, _ in entries])


def _time_figures(column: Any, quantile_type: int) -> Vector:
    numbers, unit = time_numbers(column)
    if column.dtype.kind == "m":
        return _describe(numbers, None, 0, quantile_type)
    figures, missing = _figures(numbers, quantile_type)
    zone = getattr(column.dtype, "tz", None)
    pattern = "%Y-%m-%d" if unit == "D" else "%Y-%m-%d %H:%M:%S"
    texts = [
        pd.Timestamp(math.floor(figure), unit=unit, tz=zone).strftime(pattern) if figure == figure else None
        for figure in figures.tolist()
    ]
    entries = dict(zip(FIGURES, texts)) | ({MISSING: str(missing)} if missing else {})
    return Vector(np.array(list(entries.values()), dtype=object), list(entries))


def _tabulated(described: list[tuple[str, Vector]], digits: int) -> Matrix:
    rows = max((len(entries) for _, entries in described), default=0)
    cells = np.full((rows, len(described)), None, dtype=object)
    headings = []
    for position, (name, entries) in enumerate(described):
        labels = pad(list(entries.names or ()))
        texts = entries.texts(digits) if isinstance(entries, VectorSummary) else as_labels(entries)
        if entries.dtype.kind == "i":
            texts = pad(texts, right=True)
        cells[: len(labels), position] = [f"{label}:{text}  " for label, text in zip(labels, texts)]
        # The name is centred on the colons.
        indent = math.floor(display_width(labels[0] if labels else "") - display_width(name) / 2)
        headings.append(" " * indent + name)
    return FrameSummary(cells, [""] * rows, headings)
