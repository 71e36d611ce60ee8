"""R's factor: integer codes into a tuple of levels."""

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pylm.errors import PylmError
from pylm.printing.vectors import format_factor
from pylm.values.labels import Labels, label_text, locate, pandas_index, select
from pylm.values.printable import Printable
from pylm.values.vector import Vector


def _comparison(relation: Callable[[Any, Any], Any]) -> Callable[["Factor", Any], Any]:
    return lambda self, other: self._compare(relation, other)


class Factor(Printable, pd.api.extensions.ExtensionArray):
    """A categorical vector. `codes` count from 0, and are -1 for NA.

    Put in a DataFrame, it becomes a Categorical column with the same levels in the same order.

    >>> dose = Factor([1, 0, 1], ("low", "high"))
    >>> dose
    [1] high low  high
    Levels: low high
    >>> dose == "high"
    [1]  TRUE FALSE  TRUE
    """

    __pandas_priority__ = 3500
    __array_priority__ = 1000

    def __init__(self, codes: Any, levels: Sequence[str], ordered: bool = False, names: Labels = None):
        self.codes: NDArray[np.integer] = np.asarray(codes)
        if self.codes.dtype.kind != "i":
            self.codes = self.codes.astype(np.intp)
        self.levels = tuple(levels)
        self.ordered = ordered
        self.names = names

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, key: Any) -> Any:
        key = locate(self.names, key[-1] if type(key) is tuple and key[0] is Ellipsis else key)
        codes = self.codes[key]
        if np.ndim(codes):
            return Factor(codes, self.levels, self.ordered, select(self.names, key))
        return self.levels[int(codes)] if codes >= 0 else None

    def __iter__(self) -> Iterator[str | None]:
        return iter(np.asarray(self).tolist())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        labels = np.array([*self.levels, None], dtype=object)[self.codes]
        return labels if dtype is None else labels.astype(dtype)

    def _compare(self, relation: Callable[[Any, Any], Any], other: Any) -> Any:
        """Compare with a level or with a vector of levels. A missing element satisfies no relation."""
        is_equality = relation in (operator.eq, operator.ne)
        if not (is_equality or self.ordered):
            raise PylmError("order is not meaningful for factors: make this one with ordered=True")
        labels = np.asarray(other, dtype=object)
        if labels.ndim > 1 or labels.size not in (1, len(self)):
            raise PylmError(f"a factor of length {len(self)} cannot be compared with {labels.size} values")
        which, distinct = pd.factorize(labels.ravel())
        known = {level: code for code, level in enumerate(self.levels)}
        unknown = len(known) if is_equality else -1
        codes = np.array([*(known.get(label_text(one), unknown) for one in distinct), -1])[which]
        return Vector(relation(self.codes, codes) & (self.codes >= 0) & (codes >= 0))

    __eq__ = _comparison(operator.eq)
    __ne__ = _comparison(operator.ne)
    __lt__ = _comparison(operator.lt)
    __le__ = _comparison(operator.le)
    __gt__ = _comparison(operator.gt)
    __ge__ = _comparison(operator.ge)

    def to_categorical(self) -> pd.Categorical:
        """A pandas Categorical with the same levels."""
        return pd.Categorical.from_codes(self.codes.copy(), dtype=self.dtype)

    def to_pandas(self) -> pd.Series:
        """A categorical Series with the same levels."""
        return pd.Series(self.to_categorical(), index=pandas_index(self.names))

    def format(self, digits: int | None = None, **arguments: Any) -> str:
        """R's printed text. `max_levels=0` leaves out the levels."""
        return format_factor(self.codes, self.levels, self.ordered, self.names, **arguments)

    # pandas' interface for arrays. It copies an array that it is given, and so comes to hold a Categorical.

    copy = to_categorical

    @property
    def dtype(self) -> pd.CategoricalDtype:
        """The pandas type with these levels."""
        return pd.CategoricalDtype(list(self.levels), self.ordered)

    @property
    def categories(self) -> pd.Index:
        """The levels, under pandas' name for them."""
        return self.dtype.categories

    @property
    def _codes(self) -> NDArray[np.integer]:
        return self.to_categorical().codes.copy()

    @property
    def nbytes(self) -> int:
        """The size of the codes."""
        return self.codes.nbytes

    def isna(self) -> NDArray[np.bool_]:
        """Which elements are NA."""
        return self.codes < 0

    def take(self, indices: Any, **arguments: Any) -> pd.Categorical:
        """As `Categorical.take`."""
        return self.to_categorical().take(indices, **arguments)

    def astype(self, dtype: Any, copy: bool = True) -> Any:
        """As `Categorical.astype`."""
        return self.to_categorical().astype(dtype, copy=False)

    def unique(self) -> pd.Categorical:
        """As `Categorical.unique`."""
        return self.to_categorical().unique()

    def value_counts(self, dropna: bool = True) -> pd.Series:
        """As `Categorical.value_counts`."""
        return self.to_categorical().value_counts(dropna)

    @classmethod
    def _from_sequence(cls, scalars: Any, *, dtype: Any = None, copy: bool = False) -> pd.Categorical:
        return pd.Categorical(scalars, dtype=dtype)

    @classmethod
    def _from_factorized(cls, values: Any, original: "Factor") -> pd.Categorical:
        return pd.Categorical(values, dtype=original.dtype)

    @classmethod
    def _concat_same_type(cls, to_concat: Sequence[Any]) -> pd.Categorical:
        return pd.api.types.union_categoricals([one.copy() for one in to_concat])
