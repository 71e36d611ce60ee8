"""Which rows each replicate draws."""

import tempfile
from collections.abc import Iterator
from typing import Any

import numpy as np

from pylm.random.indices import indices_with_replacement

BATCH_CELLS = 2**19
"""The most numbers that one array of a batch of replicates holds, unless one replicate needs more."""

_MOST_BYTES_IN_MEMORY = 2**26


class Resamples:
    """`count` resamples of `size` rows, drawn within `strata` (codes from 0) from R's stream.

    R draws the first row of every resample, then the second row of every resample, and so on, so no
    resample is complete until all are. They are kept as narrow integers, in a temporary file if many.
    """

    def __init__(self, size: int, count: int, strata: np.ndarray | None = None) -> None:
        self.size, self.count = size, count
        self.strata = np.zeros(size, np.intp) if strata is None else strata
        self._drawn = _storage((size, count), np.min_scalar_type(size - 1))
        step = max(1, BATCH_CELLS // count)
        for stratum in range(self.strata.max() + 1):
            members = np.flatnonzero(self.strata == stratum)
            if len(members) == 1:
                self._drawn[members] = members
                continue
            for start in range(0, len(members), step):
                places = members[start : start + step]
                drawn = indices_with_replacement(len(members), len(places) * count).reshape(-1, count)
                self._drawn[places] = drawn if strata is None else members.take(drawn)

    def batches(self, cells_each: int = 0) -> Iterator[tuple[slice, np.ndarray]]:
        """Runs of replicates with their rows, one replicate a line, if each needs `cells_each` numbers."""
        step = max(1, BATCH_CELLS // max(cells_each, self.size))
        for start in range(0, self.count, step):
            span = slice(start, min(start + step, self.count))
            yield span, self._drawn[:, span].T.astype(np.intp, order="C")


def frequencies(rows: np.ndarray) -> np.ndarray:
    """How often each row is in each resample, as floats."""
    count, size = rows.shape
    cells = rows + np.arange(0, count * size, size)[:, None]
    return np.bincount(cells.ravel(), minlength=count * size).reshape(count, size).astype(float)


def _storage(shape: tuple[int, int], dtype: Any) -> np.ndarray:
    if shape[0] * shape[1] * dtype.itemsize <= _MOST_BYTES_IN_MEMORY:
        return np.empty(shape, dtype)
    with tempfile.TemporaryFile() as file:  # the mapping keeps the file alive
        return np.memmap(file, dtype, "w+", shape=shape).view(np.ndarray)
