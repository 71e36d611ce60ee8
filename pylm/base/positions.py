"""Finding elements. A position counts from 0, so that it indexes, and prints from 1, as R shows it."""

from typing import Any

import numpy as np
import pandas as pd

from pylm.base.inputs import as_array, as_numbers, names_of
from pylm.errors import PylmError
from pylm.printing.cells import mode
from pylm.printing.vectors import format_vector
from pylm.values.labels import select
from pylm.values.printable import Printable
from pylm.values.vector import Vector


class Position(Printable, int):
    """An int that counts from 0 and prints from 1.

    >>> int(Position(2)), Position(2)
    (2, [1] 3)
    """

    __slots__ = ()

    def format(self, digits: int | None = None, **arguments: Any) -> str:
        """Return R's printed text."""
        return format_vector([self + 1], digits=digits, **arguments)


class Positions(Vector):
    """A vector of ints that count from 0 and print from 1.

    >>> Positions([0, 2])
    [1] 1 3
    """

    def __index__(self) -> int:
        return int(self)

    def __getitem__(self, key: Any) -> Any:
        part = super().__getitem__(key)
        if isinstance(part, Vector):
            return Positions(part, part.names)
        return Position(part) if type(part) is int else part

    def format(self, digits: int | None = None, **arguments: Any) -> str:
        """Return R's printed text."""
        values = np.asarray(self)
        return Vector(values + 1 if values.dtype.kind == "i" else values, self.names).format(
            digits, **arguments
        )


def which(x: Any) -> Positions:
    """Return the positions of the true elements, with their names. They count from 0 and print from 1.

    >>> from pylm import which
    >>> found = which([False, True, None, True])
    >>> found
    [1] 2 4
    >>> found.tolist()
    [1, 3]
    """
    values = as_array(x).ravel(order="F")
    if values.size and mode(values) != "logical":
        raise PylmError("argument to 'which' is not logical: pass a comparison, such as x > 0")
    found = np.flatnonzero(values if values.dtype == bool else np.where(pd.isna(values), False, values))
    return Positions(found, select(names_of(x), found))


def _extreme(x: Any, largest: bool) -> Any:
    values = as_numbers(x).ravel(order="F")
    at = int(values.argmax() if largest else values.argmin()) if len(values) else None
    if at is not None and np.isnan(values[at]):
        matches = np.flatnonzero(values == (np.fmax if largest else np.fmin).reduce(values))
        at = int(matches[0]) if len(matches) else None
    if at is None:
        return Positions(np.empty(0, dtype=np.intp))
    names = names_of(x)
    return Position(at) if names is None else Positions([at], names[at : at + 1])


def which_max(x: Any) -> Any:
    """Return the position of the first largest element, passing over NAs. It counts from 0 and prints from 1.

    It is an int, or, if the element has a name, a named vector of one int; either kind indexes `x`.

    >>> from pylm import which_max
    >>> x = [3, 9, 4]
    >>> x[which_max(x)]
    9
    >>> which_max(x)
    [1] 2
    """
    return _extreme(x, largest=True)


def which_min(x: Any) -> Any:
    """Return the position of the first smallest element, as `which_max` does for the largest.

    >>> from pylm import which_min
    >>> which_min({"a": 3, "b": 1})
    b
    2
    """
    return _extreme(x, largest=False)
