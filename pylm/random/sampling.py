"""`sample` and `sample_int`."""

import math
from collections.abc import Iterator, Set
from typing import Any

import numpy as np
import pandas as pd

from pylm.base.inputs import as_column, as_numbers, names_of
from pylm.base.limits import check_length
from pylm.errors import PylmError
from pylm.random.arguments import whole_count
from pylm.random.indices import (
    LARGEST_INTEGER,
    distinct_indices,
    indices_with_replacement,
    indices_without_replacement,
    one_index,
)
from pylm.random.weighted import weighted_with_replacement, weighted_without_replacement
from pylm.values.conversion import as_vector, from_other_library, is_scalar
from pylm.values.labels import select
from pylm.values.vector import Vector

_LARGEST_POPULATION = 4.5e15
_LARGEST_UNHASHED = 10**7
_FLAGS = (int, float, np.bool_, np.number)


def sample(x: Any, size: Any = None, replace: bool = False, prob: Any = None) -> Any:
    """Draw `size` of the elements of `x` (by default as many as it has), keeping their names.

    As in R, an `x` that is one number, 1 or more, stands for 1 to `x`. `prob` gives weights, which need
    not sum to 1. One draw without a name is a plain number or string. A data frame gives its columns.

    >>> from pylm import set_seed
    >>> set_seed(1)
    >>> sample(5)
    [1] 1 4 3 5 2
    >>> sample({"a": 1.5, "b": 2.5}, 3, replace=True, prob=[1, 3])
      a   a   b
    1.5 1.5 2.5
    """
    if type(x) is int and x >= 1:
        return sample_int(x, size, replace, prob)
    population = _population(x)
    n = population.shape[1] if isinstance(population, pd.DataFrame) else len(population)
    if n == 1 and _stands_for_a_range(population):
        return sample_int(population[0], size, replace, prob)
    return _elements(population, _indices(n, size, replace, prob, None))


def sample_int(n: Any, size: Any = None, replace: bool = False, prob: Any = None, useHash: Any = None) -> Any:
    """Draw `size` of the numbers 1 to `n` (by default `n` of them).

    `useHash` rejects repeats instead of keeping a pool. It gives other draws, and as in R it is the
    default for at most half of more than ten million.

    >>> from pylm import set_seed
    >>> set_seed(1)
    >>> sample_int(100, 3)
    [1] 68 39  1
    """
    if type(n) is not int:
        number = as_numbers(n, "n")
        n = number.item() if number.size == 1 else math.nan
    if not 0 <= n <= _LARGEST_POPULATION:
        raise PylmError(f"invalid first argument: it must be one number from 0 to {_LARGEST_POPULATION:g}")
    drawn = _indices(int(n), size, replace, prob, useHash)
    if len(drawn) == 1:
        return drawn.item() + 1
    drawn += 1
    return Vector(drawn if n <= LARGEST_INTEGER else drawn.astype(float))


def _indices(n: int, size: Any, replace: Any, prob: Any, hashed: Any) -> np.ndarray:
    size = _checked_size(n, size, replace)
    if hashed is None:
        hashed = n > _LARGEST_UNHASHED and not replace and prob is None and 2 * size <= n
    if hashed:
        if replace or prob is not None or 2 * size > n:
            raise PylmError("useHash is for size <= n/2, without 'replace' or 'prob'")
        return distinct_indices(n, size)
    if prob is not None:
        weights = _probabilities(prob, n, 1 if replace else max(size, 1))
        return (weighted_with_replacement if replace else weighted_without_replacement)(weights, size)
    if size <= 1:
        return np.array([one_index(n)] if size else [], np.intp)
    if replace:
        return indices_with_replacement(n, size)
    check_length(n, "the pool to draw from without useHash")
    return indices_without_replacement(n, size)


def _checked_size(n: int, size: Any, replace: Any) -> int:
    if not isinstance(replace, _FLAGS) or replace != replace:
        raise PylmError(f"invalid 'replace' argument: it must be True or False, not {replace!r}")
    if size is None:
        size = n
    if type(size) is not int or not 0 <= size <= n or size > _LARGEST_UNHASHED:
        size = whole_count(size, "size", "invalid 'size' argument")
    if size and not n:
        raise PylmError("invalid first argument: there is nothing to draw from")
    if size > n and not replace:
        raise PylmError(
            f"cannot take a sample larger than the population when 'replace = FALSE': size is {size} and "
            f"the population has {n}. Ask for fewer, or pass replace=True."
        )
    return size


def _probabilities(prob: Any, n: int, needed: int) -> np.ndarray:
    """`prob` scaled to sum to 1, if at least `needed` of its `n` weights are positive."""
    weights = as_numbers(prob, "prob").ravel(order="F")
    if len(weights) != n:
        raise PylmError(
            f"incorrect number of probabilities: 'prob' has {len(weights)} for a population of {n}"
        )
    highest = weights.max(initial=0)
    if not highest < math.inf:
        raise PylmError("NA in probability vector: 'prob' must be finite")
    if weights.min(initial=0) < 0:
        raise PylmError("negative probability: 'prob' must be zero or more")
    if (positive := np.count_nonzero(weights)) < needed:
        raise PylmError(
            f"too few positive probabilities: 'prob' has {positive}, and the sample needs {needed}"
        )
    if highest > 1e290:  # the sum could overflow
        weights = weights / highest
    return weights / weights.cumsum()[-1]  # summed from left to right, which rounds as R does


def _population(x: Any) -> Any:
    """`x` as something that positions index: a Vector or Factor, unless that would lose what it holds."""
    if type(x) is Vector or (isinstance(x, range) and len(x) > 1):
        return x
    if isinstance(x, Set | Iterator):
        raise PylmError(f"cannot sample from a {type(x).__name__}, which has no positions: pass a list")
    x = from_other_library(x)
    if isinstance(x, pd.DataFrame):
        return x
    if isinstance(x, list | tuple) and not all(item is None or is_scalar(item) for item in x):
        return x
    if isinstance(x, pd.Series) and names_of(x) is None:
        x = as_column(x)
    return as_vector(np.empty(0) if x is None else x)


def _stands_for_a_range(population: Any) -> bool:
    return isinstance(population, Vector) and population.dtype.kind in "iuf" and 1 <= population[0] < math.inf


def _elements(population: Any, drawn: np.ndarray) -> Any:
    if isinstance(population, Vector):
        values, names = population.view(np.ndarray).take(drawn), select(population.names, drawn)
    elif isinstance(population, range):
        values, names = population.start + population.step * drawn, None
    elif isinstance(population, list | tuple):
        return [population[position] for position in drawn.tolist()]
    else:
        return population.iloc[:, drawn] if isinstance(population, pd.DataFrame) else population[drawn]
    if len(values) == 1 and names is None and values[0] is not None:
        return values.item()
    return Vector(values, names)
