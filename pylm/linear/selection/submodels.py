"""Models that are fitted from the triangular factor of a larger one, with no pass over the rows."""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from pylm.design.rows import incomplete
from pylm.design.terms import Terms, terms_of
from pylm.language.formula import Formula
from pylm.language.scope import Scope
from pylm.linalg.neighbours import Neighbours, with_each, without_each
from pylm.linalg.triangle import factorize
from pylm.linear.model import LinearModel
from pylm.models.refitting import recalled, refit
from pylm.models.term_scope import NamedTerm, extended, named_terms

# A term's variables, and those of its factors that have dummies: the rest of the formula decides which do.
Coding = tuple[frozenset[str], frozenset[str]]

_NO_DUMMIES = frozenset[str]()
_POOLS_HELD = 4


@lru_cache(maxsize=256)
def _codings(terms: Terms, factors: frozenset[str]) -> tuple[Coding, ...]:
    if not factors:
        return tuple((term.variables, _NO_DUMMIES) for term in named_terms(terms))
    labels = terms.labels
    dummies = [factors.intersection(labels[number] for number in needs) for needs in terms.needs_dummies]
    if not terms.has_intercept:  # the first factor stands in for it
        found = (
            (place, labels[n]) for place, term in enumerate(terms.terms) for n in term if labels[n] in factors
        )
        for place, label in found:
            dummies[place] |= {label}
            break
    return tuple(zip((term.variables for term in named_terms(terms)), dummies))


class Pool:
    """The columns of one fit, scaled to norm 1, in a few rows with the cross-products of the data."""

    def __init__(self, fit: LinearModel) -> None:
        frame, terms, assign = fit.frame, fit.frame.terms, fit.design.plan.assign
        self.rows = fit.triangle.stand_in()
        norms = np.hypot.reduce(self.rows, axis=0, initial=0.0)
        norms[norms == 0] = 1.0
        self.rows /= norms
        self.response_norm, self.tol = float(norms[-1]), fit.request.arguments["tol"]
        self.row_count, self.nobs = frame.rows.count, fit.nobs()
        self.variables = frozenset(terms.labels)
        self.factors = frozenset(terms.labels[place] for place in fit.design.contrast_of)
        gaps = zip(terms.labels, map(incomplete, frame.values)) if len(frame.rows.omitted) else ()
        self.gapped = frozenset(label for label, gap in gaps if gap is not None)
        bounds = np.searchsorted(assign, np.arange(1, len(terms.terms) + 2)).tolist()
        self.columns = dict(zip(self.codings(terms), map(np.arange, bounds, bounds[1:])))

    def codings(self, terms: Terms) -> tuple[Coding, ...]:
        """Return how each of `terms` would be coded."""
        return _codings(terms, self.factors)

    def has_rows_of(self, variables: Collection[str]) -> bool:
        """Say whether a frame of these `variables` is sure to have just the rows of this fit."""
        return self.gapped.issubset(variables) and self.variables.issuperset(variables)

    def has_columns_of(self, terms: Terms) -> bool:
        """Say whether the model matrix of `terms` is among the columns."""
        return all(map(self.columns.__contains__, self.codings(terms)))


class SubModel:
    """The fit of `terms` on the columns of a pool. Sums of squares are shares of the response's."""

    def __init__(self, pool: Pool, terms: Terms) -> None:
        self.pool, self.terms = pool, terms
        parts = [pool.columns[coding] for coding in pool.codings(terms)]
        self.columns = np.concatenate([np.arange(int(terms.has_intercept)), *parts, [-1]])
        self.widths = [len(part) for part in parts]
        self.triangle = factorize(pool.rows[:, self.columns], len(self.columns) - 1, pool.tol)
        self.rank = self.triangle.rank
        self.df_residual = pool.nobs - self.rank
        self.left = self.triangle.residual_norm() ** 2 if self.df_residual else 0.0

    def without(self, candidates: Sequence[NamedTerm], refills: bool = True) -> Neighbours:
        """Drop the columns of each term in turn; those of the other terms stay as they are."""
        bounds = np.cumsum([int(self.terms.has_intercept), *self.widths]).tolist()
        spans = dict(zip((term.variables for term in named_terms(self.terms)), pairwise(bounds)))
        sets = [np.arange(*spans[term.variables]) for term in candidates]
        return without_each(self.triangle, sets, self.pool.tol, refills)

    def added_columns(self, candidates: Sequence[NamedTerm]) -> list[np.ndarray | None]:
        """Return the pool's columns for each new term; None if it lacks them or old terms get recoded."""
        pool, own = self.pool, set(self.pool.codings(self.terms))
        is_plain = self.terms.has_intercept and not any(dummies for _, dummies in own)

        def find(term: NamedTerm) -> np.ndarray | None:
            variables = term.variables
            margins = ((variables - {one}, _NO_DUMMIES) for one in variables if len(variables) > 1)
            if not pool.factors or (is_plain and own.issuperset(margins)):
                return pool.columns.get((variables, _NO_DUMMIES))
            new = set(pool.codings(terms_of(extended(self.terms.source, [term])))) - own
            return pool.columns.get(new.pop()) if len(new) == 1 else None

        return [find(term) for term in candidates]


class Family:
    """The models that differ from `fit` in their terms. It goes back to the rows only for new columns."""

    def __init__(self, fit: LinearModel, scope: Scope) -> None:
        self.fit, self.scope = fit, scope
        self.pools = deque([Pool(fit)], _POOLS_HELD)

    def refitted(self, formula: Formula, **changes: Any) -> LinearModel:
        """Fit `formula` to the rows."""
        return refit(self.fit, recalled(self.fit, self.scope), {"formula": formula, **changes})

    def _pool(self, is_suitable: Callable[[Pool], bool], formula: Callable[[], Formula]) -> Pool:
        for pool in self.pools:
            if is_suitable(pool):
                return pool
        self.pools.appendleft(Pool(self.refitted(formula(), singular_ok=True)))
        return self.pools[0]

    def member(self, terms: Terms, beside: Sequence[NamedTerm] = ()) -> SubModel:
        """Return the fit of `terms`, on the rows that are complete in the terms `beside` them too."""
        variables = set(terms.labels).union(*(term.variables for term in beside))
        pool = self._pool(
            lambda pool: pool.has_rows_of(variables) and pool.has_columns_of(terms),
            lambda: extended(terms.source, (), [t for t in beside if not t.variables.issubset(terms.labels)]),
        )
        return SubModel(pool, terms)

    def additions(self, terms: Terms, candidates: Sequence[NamedTerm]) -> tuple[SubModel, Neighbours]:
        """Return the fit of `terms` and the effect of adding each candidate, on the rows complete in all."""
        wanted = {term.variables for term in (*named_terms(terms), *candidates)}
        variables = set(terms.labels).union(*wanted)
        pool = self._pool(
            lambda pool: pool.has_rows_of(variables) and wanted.issubset(each for each, _ in pool.columns),
            lambda: extended(terms.source, candidates),
        )
        base = SubModel(pool, terms) if pool.has_columns_of(terms) else self.member(terms, candidates)
        found, sets = np.empty((3, len(candidates))), base.added_columns(candidates)
        if at_hand := {i: columns for i, columns in enumerate(sets) if columns is not None}:
            kept = base.columns[base.triangle.kept]
            found[:, list(at_hand)] = with_each(base.pool.rows, kept, list(at_hand.values()), pool.tol)
        for i in (i for i, columns in enumerate(sets) if columns is None):
            larger = self.member(terms_of(extended(terms.source, [candidates[i]])), candidates)
            left = larger.left * (larger.pool.response_norm / base.pool.response_norm) ** 2
            df = larger.rank - base.rank
            found[:, i] = (df, max(base.left - left, 0.0), left) if df else (0, 0.0, base.left)
        found[2, found[0] >= base.df_residual] = 0.0  # what is left of a saturated fit is rounding error
        return base, Neighbours(*found)
