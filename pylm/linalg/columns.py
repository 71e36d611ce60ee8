"""A design matrix that is never held whole: a recipe for its columns, and the arrays that it reads."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pylm.linalg.products import product

BLOCK_CELLS = 2**17  # 1 MiB: a block stays in cache between being filled and being used
MIN_BLOCK_ROWS = 4096


class Strip(NamedTuple):
    """Columns that share one product of numbers: `coding[cell] * numbers[0] * numbers[1] * ...`.

    `factors` and `numbers` are places in the list of arrays. The codes of the factors, the first
    varying fastest, make a row's cell. Without factors the strip is one column.
    """

    positions: np.ndarray
    numbers: tuple[int, ...] = ()
    factors: tuple[int, ...] = ()
    level_counts: tuple[int, ...] = ()
    coding: np.ndarray = np.ones((1, 1))  # cells by columns


class Layout:
    """The strips of a matrix, sorted by the work that they take."""

    __slots__ = ("coded", "plain", "strips", "width")

    def __init__(self, strips: Sequence[Strip]) -> None:
        self.strips = tuple(strips)
        self.width = sum(len(strip.positions) for strip in strips)
        self.coded = [strip for strip in strips if strip.factors]
        self.plain = [(int(strip.positions[0]), strip.numbers) for strip in strips if not strip.factors]


class Columns:
    """`count` rows of the matrix that `layout` makes of `arrays`: those at `rows`, or else all."""

    __slots__ = ("arrays", "count", "layout", "rows")

    def __init__(
        self, layout: Layout, arrays: Sequence[np.ndarray], count: int, rows: np.ndarray | None = None
    ) -> None:
        self.layout = layout
        self.arrays = arrays
        self.count = count
        self.rows = rows

    @property
    def width(self) -> int:
        """The number of columns."""
        return self.layout.width

    def spans(self, width: int | None = None, most_rows: int | None = None) -> list[slice]:
        """Cut the rows into blocks that suit a matrix of `width` columns."""
        size = max(MIN_BLOCK_ROWS, BLOCK_CELLS // max(width or self.width, 1))
        size = min(size, most_rows or size)
        return [slice(start, min(start + size, self.count)) for start in range(0, self.count, size)]

    def source_rows(self, span: slice) -> slice | np.ndarray:
        """Return where the rows of `span` stand in the arrays."""
        return span if self.rows is None else self.rows[span]

    def numbers(self, places: tuple[int, ...], rows: slice | np.ndarray) -> np.ndarray | float:
        """Return the product of some of the arrays, in float64."""
        numbers: np.ndarray | float = 1.0
        for place in places:
            numbers = np.multiply(numbers, self.arrays[place][rows], dtype=np.float64)
        return numbers

    def cells(self, strip: Strip, rows: slice | np.ndarray) -> np.ndarray:
        """Return each row's cell in `strip`."""
        cells = self.arrays[strip.factors[-1]][rows].astype(np.intp, copy=False)
        for place, level_count in zip(strip.factors[-2::-1], strip.level_counts[-2::-1]):
            cells = cells * level_count + self.arrays[place][rows]
        return cells

    def fill(self, span: slice, out: np.ndarray) -> None:
        """Write the rows of `span` into the first columns of `out`, which is best column-major."""
        rows, by_column, arrays = self.source_rows(span), out.T, self.arrays
        for position, places in self.layout.plain:
            by_column[position] = arrays[places[0]][rows] if len(places) == 1 else self.numbers(places, rows)
        for strip in self.layout.coded:
            coded = strip.coding.T.take(self.cells(strip, rows), axis=1)
            if strip.numbers:
                coded *= self.numbers(strip.numbers, rows)
            by_column[strip.positions] = coded

    def blocks(self) -> Iterator[tuple[slice, np.ndarray]]:
        """Yield each block of rows, with its span. The caller may overwrite a block."""
        for span in self.spans():
            block = np.empty((span.stop - span.start, self.width), order="F")
            self.fill(span, block)
            yield span, block

    def matrix(self) -> np.ndarray:
        """Return the whole matrix."""
        whole = np.empty((self.count, self.width), order="F")
        for span in self.spans():
            self.fill(span, whole[span])
        return whole

    def times(self, coefficients: np.ndarray) -> np.ndarray:
        """Return the matrix times `coefficients`, a matrix too. Factors cost a look-up, not their dummies."""
        plain = self.restricted([strip for strip in self.layout.strips if not strip.factors])
        of_plain = coefficients[[position for position, _ in self.layout.plain]]
        by_cell = [
            (strip, product(strip.coding, coefficients[strip.positions])) for strip in self.layout.coded
        ]
        result = np.empty((self.count, coefficients.shape[1]))
        for span, block in plain.blocks():
            rows, total = self.source_rows(span), product(block, of_plain)
            for strip, table in by_cell:
                total.T[...] += table[self.cells(strip, rows)].T * self.numbers(strip.numbers, rows)
            result[span] = total
        return result

    def restricted(self, strips: Sequence[Strip]) -> "Columns":
        """Return the matrix of `strips` alone, side by side in the order given."""
        if len(strips) == len(self.layout.strips) and not self.layout.coded:
            positions = [strip.positions[0] for strip in strips]
            if positions == list(range(self.width)):
                return self
        moved, start = [], 0
        for strip in strips:
            moved.append(strip._replace(positions=np.arange(start, start := start + len(strip.positions))))
        return Columns(Layout(moved), self.arrays, self.count, self.rows)
