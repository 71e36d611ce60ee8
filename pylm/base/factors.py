"""Making factors: from data, from other factors and from patterns."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from pylm.base.coding import as_factor, as_labels, matching_labels
from pylm.base.inputs import as_count, is_factor, names_of
from pylm.base.limits import check_length
from pylm.errors import PylmError
from pylm.values.factor import Factor
from pylm.values.missing import NA

MAX_LEVELS = 10**7


def _recoded(codes: np.ndarray, new_codes: Any, missing: int = -1) -> np.ndarray:
    """Replace each code by the new code of its level, and each NA by `missing`."""
    return np.array([*new_codes, missing], dtype=np.intp)[codes]


def merged_factor(codes: np.ndarray, labels: Sequence[str], is_ordered: bool = False) -> Factor:
    """Return the factor with these codes, in which levels that share a label become one."""
    distinct = {label: code for code, label in enumerate(dict.fromkeys(labels))}
    if len(distinct) < len(labels):
        codes = _recoded(codes, map(distinct.__getitem__, labels))
    return Factor(codes, tuple(distinct), is_ordered)


class _FactorWithNA(Factor):
    """A factor in which NA is a level. A model's column names spell it NA, and the console <NA>."""

    def format(self, digits: int | None = None, **arguments: Any) -> str:
        shown = self.levels if "<NA>" in self.levels else ["<NA>" if x == "NA" else x for x in self.levels]
        return Factor(self.codes, shown, self.ordered, self.names).format(digits, **arguments)


def _with_levels(codes: np.ndarray, levels: Sequence[str | None], is_ordered: bool) -> Factor:
    """Return a factor with distinct `levels`, of which None stands for NA."""
    spelling = "<NA>" if "NA" in levels else "NA"
    named = [spelling if level is None else level for level in levels]
    return (_FactorWithNA if None in levels else Factor)(codes, named, is_ordered)


def rearranged(x: Factor, order: Sequence[int], is_ordered: bool) -> Factor:
    """Return `x` with only the levels at the positions `order`."""
    new_codes = [-1] * len(x.levels)
    for new, old in enumerate(order):
        new_codes[old] = new
    return Factor(_recoded(x.codes, new_codes), tuple(x.levels[old] for old in order), is_ordered)


def without_unused(x: Factor) -> Factor:
    used = np.zeros(len(x.levels) + 1, dtype=bool)
    used[x.codes] = True
    return rearranged(x, np.flatnonzero(used[:-1]).tolist(), x.ordered)


def factor(
    x: Any = (), levels: Any = None, labels: Any = None, exclude: Any = NA, ordered: bool | None = None
) -> Factor:
    """Code `x` as a factor, whose levels are by default its sorted distinct values.

    Values that are not in `levels`, or that are in `exclude`, become NA; `exclude=None` keeps NA as a
    level. `labels` renames the levels, and merges those that it names alike.

    >>> from pylm import factor
    >>> factor([0, 1, 1], labels=["automatic", "manual"])
    [1] automatic manual    manual
    Levels: automatic manual
    """
    found = as_factor(x)
    if levels is None and is_factor(x):
        found = without_unused(found)
    is_ordered = found.ordered if ordered is None else bool(ordered)
    if levels is not None or labels is not None or exclude is not NA:
        found = _relabelled(found, levels, labels, exclude)
    return type(found)(found.codes, found.levels, is_ordered, names_of(x))


def _relabelled(found: Factor, levels: Any, labels: Any, exclude: Any) -> Factor:
    if levels is None:
        wanted: list[str | None] = [*found.levels, *[None] * bool((found.codes < 0).any())]
    else:
        wanted = matching_labels(levels, found.levels)
    if exclude is not None:
        unwanted = set(matching_labels(exclude, found.levels))
        wanted = [level for level in wanted if level not in unwanted]
    place = {level: code for code, level in reversed(list(enumerate(wanted)))}
    codes = _recoded(found.codes, [place.get(level, -1) for level in found.levels], place.get(None, -1))
    if labels is not None:
        return merged_factor(codes, _renamed(as_labels(labels), len(wanted)))
    if len(place) < len(wanted):
        repeat = next(code for code, level in enumerate(wanted) if place[level] != code)
        raise PylmError(f"factor level [{repeat + 1}] is duplicated: {wanted[repeat]!r}")
    return _with_levels(codes, wanted, False)


def _renamed(labels: list[str], count: int) -> list[str]:
    if len(labels) == count:
        return labels
    if len(labels) != 1:
        raise PylmError(f"invalid 'labels'; length {len(labels)} should be 1 or {count}")
    return [f"{labels[0]}{k + 1}" for k in range(count)]


def ordered(x: Any = (), levels: Any = None, labels: Any = None, exclude: Any = NA) -> Factor:
    """Code `x` as a factor whose levels have an order, which models code by polynomials.

    >>> from pylm import ordered
    >>> ordered(["high", "low"], levels=["low", "high"])
    [1] high low
    Levels: low < high
    """
    return factor(x, levels, labels, exclude, ordered=True)


def as_ordered(x: Any) -> Factor:
    """Return `x` if it is an ordered factor, and otherwise `ordered(x)`.

    >>> from pylm import as_ordered
    >>> as_ordered([2, 1])
    [1] 2 1
    Levels: 1 < 2
    """
    found = as_factor(x)
    return found if found.ordered else ordered(found)


def addNA(x: Any, ifany: bool = False) -> Factor:
    """Make NA a level of its own, named "NA"; with `ifany`, only if it occurs.

    >>> from pylm import addNA
    >>> addNA(["a", None]).levels
    ('a', 'NA')
    """
    found = as_factor(x)
    if isinstance(found, _FactorWithNA) or (ifany and not (found.codes < 0).any()):
        return found
    codes = _recoded(found.codes, range(len(found.levels)), len(found.levels))
    return _with_levels(codes, [*found.levels, None], found.ordered)


def interaction(*factors: Any, drop: bool = False, sep: str = ".", lex_order: bool = False) -> Factor:
    """Cross several factors into one; the first varies fastest in the levels, unless `lex_order`.

    >>> from pylm import interaction
    >>> interaction(["a", "b"], [1, 2])
    [1] a.1 b.2
    Levels: a.1 b.1 a.2 b.2
    """
    if len(factors) == 1 and isinstance(factors[0], pd.DataFrame | dict):
        factors = tuple(column for _, column in factors[0].items())
    if not factors:
        raise PylmError("No factors specified")
    parts = [as_factor(each) for each in factors]
    if len({len(part.codes) for part in parts}) > 1:
        raise PylmError("the factors of an interaction must have the same length")
    result = without_unused(parts[0]) if drop else parts[0]
    for part in parts[1:]:
        result = _crossed(result, part, drop, sep, lex_order)
    return Factor(result.codes, result.levels, False)


def _crossed(first: Factor, second: Factor, drop: bool, sep: str, lex_order: bool) -> Factor:
    slow, fast = (first, second) if lex_order else (second, first)
    width = len(fast.levels)
    known = (slow.codes >= 0) & (fast.codes >= 0)
    codes = np.where(known, slow.codes.astype(np.int64) * width + fast.codes, -1)
    cells: Any = range(len(slow.levels) * width)
    if drop:
        codes[known], cells = pd.factorize(codes[known], sort=True)
    if len(cells) > MAX_LEVELS:
        raise PylmError(f"the interaction would have more than {MAX_LEVELS} levels: pass drop=TRUE")
    pairs = ((slow.levels[cell // width], fast.levels[cell % width]) for cell in cells)
    return merged_factor(codes, [sep.join(pair if lex_order else pair[::-1]) for pair in pairs])


def gl(n: int, k: int, length: int | None = None, labels: Any = None, ordered: bool = False) -> Factor:
    """Generate a factor of `n` levels, each repeated `k` times, and recycled to `length`.

    >>> from pylm import gl
    >>> gl(2, 2, labels=["control", "treated"])
    [1] control control treated treated
    Levels: control treated
    """
    n, k = as_count(n, "n"), as_count(k, "k")
    length = n * k if length is None else as_count(length, "length")
    check_length(length, "gl()")
    if min(n, k, length) < 0 or (length and not n * k) or n > MAX_LEVELS:
        raise PylmError(f"invalid 'n', 'k' or 'length': each must be positive, and 'n' at most {MAX_LEVELS}")
    names = [str(code + 1) for code in range(n)] if labels is None else as_labels(labels)
    if len(names) < n:
        raise PylmError(f"malformed factor: {n} levels need as many 'labels', not {len(names)}")
    codes = np.arange(min(n, math.ceil(length / max(k, 1)))).repeat(min(k, length))
    return merged_factor(np.resize(codes, length), names, bool(ordered))
