"""Reading and rearranging the levels of a factor."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from pylm.base.coding import as_factor
from pylm.base.factors import rearranged, without_unused
from pylm.base.inputs import as_column, as_count, as_numbers, is_factor, is_numeric
from pylm.base.means import mean
from pylm.errors import PylmError, suggestion
from pylm.values.factor import Factor
from pylm.values.missing import NA
from pylm.values.vector import Vector


def levels(x: Any) -> Vector | None:
    """Return the levels of a factor, or those that a model would give to text; otherwise None.

    >>> from pylm import levels
    >>> levels(["b", "A", "a"])
    [1] "a" "A" "b"
    """
    return Vector(np.array(as_factor(x).levels, dtype=object)) if _holds_categories(x) else None


def nlevels(x: Any) -> int:
    """Return the number of levels.

    >>> from pylm import gl, nlevels
    >>> nlevels(gl(3, 2))
    3
    """
    return len(as_factor(x).levels) if _holds_categories(x) else 0


def _holds_categories(x: Any) -> bool:
    return is_factor(x) or (as_column(x).dtype.kind in "OUST" and not is_numeric(x))


def relevel(x: Any, ref: Any) -> Factor:
    """Make `ref`, a level or its number counted from 1, the first level and so the baseline.

    >>> from pylm import relevel
    >>> relevel(["a", "b", "c"], ref="b")
    [1] a b c
    Levels: b a c
    """
    if not _holds_categories(x):
        raise PylmError("'relevel' only for (unordered) factors: wrap the variable in factor()")
    found = as_factor(x)
    if found.ordered:
        raise PylmError("'relevel' only for unordered factors: use factor(x, ordered=FALSE) first")
    if np.size(ref) != 1:
        raise PylmError("'ref' must be of length one")
    name = np.asarray(ref).item()
    if isinstance(name, str) and name not in found.levels:
        raise PylmError(f"'{name}' must be an existing level.{suggestion(name, found.levels)}")
    first = found.levels.index(name) if isinstance(name, str) else as_count(ref, "ref") - 1
    if not 0 <= first < len(found.levels):
        raise PylmError(f"ref = {first + 1} must be in 1L:{len(found.levels)}: quote it to name a level")
    return rearranged(found, [first, *range(first), *range(first + 1, len(found.levels))], False)


def reorder(
    x: Any,
    X: Any,
    FUN: Callable[..., Any] = mean,
    *,
    order: bool | None = None,
    decreasing: bool = False,
    **arguments: Any,
) -> Factor:
    """Sort the levels of `x` by `FUN` of the values of `X` at each; further arguments go to `FUN`.

    >>> from pylm import reorder
    >>> reorder(["a", "b", "a"], [3, 1, 2])
    [1] a b a
    Levels: b a
    """
    if not callable(FUN):
        raise PylmError(f"'FUN' must be a function, such as median, not {FUN!r:.40}")
    found, values = as_factor(x), as_numbers(X, "X").ravel()
    if len(values) != len(found.codes):
        raise PylmError(f"arguments must have same length: 'x' has {len(found.codes)}, 'X' has {len(values)}")
    rows = np.argsort(found.codes, kind="stable")
    groups = np.split(values[rows], found.codes[rows].searchsorted(np.arange(len(found.levels))))[1:]
    scores = as_numbers([FUN(Vector(group), **arguments) if len(group) else NA for group in groups], "FUN")
    ranked = np.argsort(-scores.ravel() if decreasing else scores.ravel(), kind="stable")
    return rearranged(found, ranked.tolist(), found.ordered if order is None else bool(order))


def droplevels(x: Any) -> Any:
    """Drop the levels that do not occur, from a factor or from each factor of a pandas data frame.

    >>> from pylm import droplevels, factor
    >>> droplevels(factor(["a"], levels=["a", "b"]))
    [1] a
    Levels: a
    """
    if not isinstance(x, pd.DataFrame):
        return without_unused(as_factor(x))
    frame = x.copy()
    for position, (_, column) in enumerate(x.items()):
        if is_factor(column):
            frame.isetitem(position, column.cat.remove_unused_categories())
    return frame
