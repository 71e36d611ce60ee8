"""A well-conditioned stand-in Z for a design, with `[X Y] = Z C`, whose cross-products are cheap.

Z holds a constant, the dense columns less their means, and, for each strip of many dummies, one
indicator for each cell, times the strip's centred numbers. Products with indicators are counts
and group sums, so the dummies are never written out.
"""

from typing import NamedTuple

import numpy as np

from pylm.linalg.columns import Columns, Strip
from pylm.linalg.products import add_cross_products, product, quickest_rows

MIN_GROUPED_COLUMNS = 8  # fewer dummies are quicker to multiply than to count
_SAMPLE_ROWS = 256


class _Group(NamedTuple):
    strip: Strip
    centre: float  # of the strip's numbers
    place: slice  # among the columns of Z


class _Block(NamedTuple):
    """Some rows of Z."""

    dense: np.ndarray
    cells: list[np.ndarray]  # for each group
    values: list[np.ndarray | None]  # for each group; None stands for ones


class Basis:
    """Z for `columns` and `responses`. `change` is C."""

    def __init__(self, columns: Columns, responses: np.ndarray, weights: np.ndarray | None) -> None:
        self.columns, self.responses, self.weights = columns, responses, weights
        strips = columns.layout.strips
        varying = [strip for strip in strips if strip.numbers or strip.factors]
        narrow = [strip for strip in varying if len(strip.positions) < MIN_GROUPED_COLUMNS]
        self.narrow = columns.restricted([Strip(np.zeros(1, np.intp)), *narrow])
        self.dense_width = self.width = self.narrow.width + responses.shape[1]

        # Any point near the means serves as the centre, so a sample of the rows will do.
        sample = slice(0, columns.count, max(1, columns.count // _SAMPLE_ROWS) | 1)
        self.centres = self._dense_rows(sample).mean(axis=0)
        self.centres[0] = 0.0
        self.groups: dict[tuple[tuple[int, ...], tuple[int, ...]], _Group] = {}
        wide = [strip for strip in varying if len(strip.positions) >= MIN_GROUPED_COLUMNS]
        for strip in wide:
            self._add_group(strip._replace(numbers=()), sample)
            self._add_group(strip, sample)

        self.change = np.zeros((self.width, columns.width + responses.shape[1]), order="F")
        dense = np.concatenate([*(s.positions for s in narrow), np.arange(columns.width, len(self.change.T))])
        self.change[np.arange(1, self.dense_width), dense] = 1.0
        self.change[0, dense] = self.centres[1:]
        self.change[0, [position for position, numbers in columns.layout.plain if not numbers]] = 1.0
        for strip in wide:
            group = self.groups[strip.factors, strip.numbers]
            self.change[self.groups[strip.factors, ()].place, strip.positions] = group.centre * strip.coding
            self.change[group.place, strip.positions] = strip.coding

    def _add_group(self, strip: Strip, sample: slice) -> None:
        if (key := (strip.factors, strip.numbers)) not in self.groups:
            centre = np.mean(self.columns.numbers(strip.numbers, self.columns.source_rows(sample)))
            self.groups[key] = _Group(strip, float(centre), slice(self.width, self.width + len(strip.coding)))
            self.width += len(strip.coding)

    def _dense_rows(self, span: slice) -> np.ndarray:
        responses = self.responses[span]
        dense = np.empty((len(responses), self.dense_width), order="F")
        self.narrow.fill(span, dense)
        dense[:, self.narrow.width :] = responses
        return dense

    def _block(self, span: slice) -> _Block:
        dense, rows, groups = self._dense_rows(span), self.columns.source_rows(span), self.groups.values()
        dense -= self.centres
        cells = [self.columns.cells(strip, rows) for strip, _, _ in groups]
        values = [
            np.subtract(self.columns.numbers(strip.numbers, rows), centre) if strip.numbers else None
            for strip, centre, _ in groups
        ]
        return _Block(dense, cells, values)

    def cross_products(self) -> np.ndarray:
        """Return Z'WZ, right in its upper triangle."""
        gram, groups = np.zeros((self.width, self.width), order="F"), list(self.groups.values())
        corner = np.zeros((self.dense_width, self.dense_width), order="F") if groups else gram
        for span in self.columns.spans(self.dense_width, quickest_rows(self.dense_width)):
            dense, cells, values = self._block(span)
            if self.weights is not None:
                roots = np.sqrt(self.weights[span])
                dense *= roots[:, None]
                values = [_times(value, roots) for value in values]
            add_cross_products(corner, dense)
            for j, (strip, _, place) in enumerate(groups):
                size = len(strip.coding)
                for i, column in enumerate(dense.T):
                    gram[i, place] += np.bincount(cells[j], _times(values[j], column), size)
                for i, (other, _, other_place) in enumerate(groups[: j + 1]):
                    table, products = gram[other_place, place], _times(values[i], values[j])
                    if other.factors == strip.factors:
                        table[np.diag_indices(size)] += np.bincount(cells[j], products, size)
                    else:
                        pairs = cells[i] * size + cells[j]
                        table += np.bincount(pairs, products, table.size).reshape(-1, size)
        gram[: self.dense_width, : self.dense_width] = corner
        return gram

    def apply(self, combinations: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the matrix V = Z `combinations`, and Z'WV, in one pass over the rows."""
        result = np.empty((self.columns.count, combinations.shape[1]), order="F")
        back, places = np.zeros(combinations.shape), [group.place for group in self.groups.values()]
        for span in self.columns.spans(self.dense_width):
            dense, all_cells, all_values = self._block(span)
            part = product(dense, combinations[: self.dense_width])
            for place, cells, values in zip(places, all_cells, all_values):
                part.T[...] += _times(values, combinations[place].T.take(cells, axis=1))
            result[span] = part
            if self.weights is not None:
                part *= self.weights[span, None]
            back[: self.dense_width] += product(dense.T, part)
            for place, cells, values in zip(places, all_cells, all_values):
                for j, column in enumerate(part.T):
                    back[place, j] += np.bincount(cells, _times(values, column), place.stop - place.start)
        return result, back


def _times(left: np.ndarray | None, right: np.ndarray | None) -> np.ndarray | None:
    if left is None or right is None:
        return right if left is None else left
    return left * right
