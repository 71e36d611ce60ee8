"""The column plan: the order, the name and the recipe of each column of the model matrix."""

import itertools
import math
from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import Any, NamedTuple

import numpy as np

from pylm.design.contrasts import Contrast, contrast_matrix
from pylm.design.terms import Terms
from pylm.errors import PylmError
from pylm.linalg.columns import Layout, Strip

MAX_COLUMNS = 25_000
_MAX_CACHED_LEVELS = 256


class Shape(NamedTuple):
    """All that the plan needs to know of a variable."""

    suffixes: tuple[str, ...] = ("",)  # a factor's levels, or what a matrix's columns add to their names
    contrast: Contrast | None = None  # None unless it is a factor


NUMERIC = Shape()


class Plan(NamedTuple):
    """`layout` reads the arrays of the used variables: a factor's codes, a matrix's columns."""

    layout: Layout
    names: tuple[str, ...]
    assign: np.ndarray  # each column's term, counted from 1; 0 for the intercept


class _Part(NamedTuple):
    """One variable in one term."""

    names: Sequence[str]
    array: int  # the place of its first array
    coding: np.ndarray | None


def plan_for(terms: Terms, shapes: tuple[Shape, ...]) -> Plan:
    """Return the plan of `terms`, given the shape of each variable in `terms.used`."""
    level_count = 1
    for shape in shapes:
        if shape.contrast is not None:
            level_count = max(level_count, len(shape.suffixes) if type(shape.contrast) is str else 2**31)
    planner: Any = _cached_plan if level_count <= _MAX_CACHED_LEVELS else _plan
    return planner(terms, shapes)


def _plan(terms: Terms, shapes: tuple[Shape, ...]) -> Plan:
    shape_of = dict(zip(terms.used, shapes))
    array_counts = (len(shape.suffixes) if shape.contrast is None else 1 for shape in shapes)
    first_array = dict(zip(terms.used, itertools.accumulate(array_counts, initial=0)))
    dummies = _dummy_coded(terms, shape_of)
    _check_width(terms, shape_of)
    strips = [Strip(np.zeros(1, np.intp))] * terms.has_intercept
    names, assign = ["(Intercept)"] * terms.has_intercept, [0] * terms.has_intercept
    for place, term in enumerate(terms.terms):
        parts = [_part(terms.labels[v], shape_of[v], first_array[v], v in dummies[place]) for v in term]
        strips += _strips(parts, len(names))
        # The first variable varies fastest.
        names += [":".join(pieces[::-1]) for pieces in itertools.product(*(p.names for p in parts[::-1]))]
        assign += [place + 1] * (len(names) - len(assign))
    return Plan(Layout(strips), tuple(names), np.array(assign, dtype=np.intp))


_cached_plan = lru_cache(maxsize=128)(_plan)


def _dummy_coded(terms: Terms, shape_of: dict[int, Shape]) -> list[set[int]]:
    """Without an intercept, the first factor of the model stands in for it, and so keeps all its levels."""
    dummies = list(terms.needs_dummies)
    if not terms.has_intercept:
        for place, term in enumerate(terms.terms):
            if factors := [number for number in term if shape_of[number].contrast is not None]:
                dummies[place] = dummies[place] | {factors[0]}
                break
    return dummies


def _check_width(terms: Terms, shape_of: dict[int, Shape]) -> None:
    widths = [math.prod(len(shape_of[number].suffixes) for number in term) for term in terms.terms]
    if sum(widths) > 2 * MAX_COLUMNS or max(widths, default=0) > MAX_COLUMNS:
        widest = int(np.argmax(widths))
        raise PylmError(
            f"the model matrix would have too many columns (the limit is {MAX_COLUMNS:,}): "
            f"{terms.term_labels[widest]} alone has {widths[widest]:,}. "
            "Is it an identifier, or numbers held as text?"
        )


def _part(label: str, shape: Shape, array: int, as_dummies: bool) -> _Part:
    if shape.contrast is None:
        coding, suffixes = None, list(shape.suffixes)
    elif as_dummies:
        coding, suffixes = np.eye(len(shape.suffixes)), list(shape.suffixes)
    else:
        coding, suffixes = contrast_matrix(shape.contrast, shape.suffixes)
    if "NA" in shape.suffixes:  # only then does addNA() spell its own level otherwise
        suffixes = ["NA" if suffix == "<NA>" else suffix for suffix in suffixes]
    return _Part([label + suffix for suffix in suffixes], array, coding)


def _strips(parts: list[_Part], start: int) -> list[Strip]:
    """Return a term's strips: one for each choice of a column from each of its numeric variables."""
    if len(parts) == 1 and parts[0].coding is None:
        return [Strip(np.array([start + j]), (parts[0].array + j,)) for j in range(len(parts[0].names))]
    widths = [len(part.names) for part in parts]
    positions = start + np.arange(math.prod(widths)).reshape(widths, order="F")
    factors = tuple(part.array for part in parts if part.coding is not None)
    codings = [part.coding for part in parts if part.coding is not None]
    coding = np.asfortranarray(reduce(np.kron, codings[::-1])) if codings else np.ones((1, 1))
    choices: list[Any] = [range(len(part.names)) if part.coding is None else [slice(None)] for part in parts]
    return [
        Strip(
            np.ravel(positions[choice], order="F"),
            tuple(part.array + column for part, column in zip(parts, choice) if isinstance(column, int)),
            factors,
            tuple(map(len, codings)),
            coding,
        )
        for choice in itertools.product(*choices)
    ]
