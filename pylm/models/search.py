"""Stepwise search by AIC, for any kind of model (Hastie and Pregibon 1992; Venables and Ripley 2002, 6.8)."""

import math
from collections.abc import Callable, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple, Protocol

import numpy as np

from pylm.design.terms import Terms
from pylm.errors import PylmError, match_choice
from pylm.language.formula import Formula
from pylm.models.model import Model
from pylm.models.search_path import Visit, with_path
from pylm.models.term_scope import NamedTerm, addable, droppable, scope_terms, updated
from pylm.printing.numbers import format_number
from pylm.printing.rounding import round_number
from pylm.values.anova_table import AnovaTable

Changes = dict[str, np.ndarray]  # a row for no change, then one for each term; "Df" first, the criterion last

_TIE_DECIMALS = 9  # criteria that differ by rounding error alone keep the order of their terms
_NO_GAIN = 1e-7


class Stage(Protocol):
    """One model on the way. It need not be fitted to the rows until `model` is called."""

    terms: Terms
    row_count: int
    df_residual: int
    deviance: float
    criterion: float
    criterion_name: str

    def deletions(self, candidates: Sequence[NamedTerm]) -> Changes:
        """Return what dropping each of `candidates` does."""

    def additions(self, candidates: Sequence[NamedTerm]) -> Changes:
        """Return what adding each of `candidates` does."""

    def moved(self, formula: Formula) -> "Stage":
        """Return the stage with another formula."""

    def model(self) -> Model:
        """Return the fitted model, as an object that no one else holds."""


class _Limits(NamedTuple):
    lower: Sequence[NamedTerm] | None  # None where the search may not go that way
    upper: Sequence[NamedTerm] | None


def stepwise(
    stage: Stage,
    scope: Any,
    direction: str | None,
    trace: Any,
    keep: Callable[[Any, float], Any] | None,
    steps: float,
    has_heading: bool,
) -> Model:
    """Take the best single change, again and again, until none lowers the criterion."""
    limits = _limits(stage.terms, scope, direction)
    if not isinstance(steps, Real) or math.isnan(steps):
        raise PylmError(f"'steps' must be a number, not {steps!r}")
    if keep is not None and not callable(keep):
        raise PylmError("'keep' must be a function of a model and its AIC")
    if math.isnan(stage.criterion) or stage.criterion == -math.inf:
        raise PylmError(
            "AIC is -infinity for this model, so 'step' cannot proceed: it fits every row exactly. "
            "Start from a smaller model"
        )

    def visit(change: str) -> Visit:
        kept = keep(stage.model(), stage.criterion) if keep else None
        return Visit(change, stage.terms.source, stage.df_residual, stage.deviance, stage.criterion, kept)

    if trace:
        _announce("Start", stage)
    path, row_count = [visit("")], stage.row_count
    while len(path) - 1 < steps and (move := _best_move(stage, limits, trace)):
        sign, term = move
        stage = stage.moved(updated(stage.terms.source, sign, term))
        if stage.row_count != row_count:
            raise PylmError(
                f"number of rows in use has changed: remove missing values? The step {sign} {term.label} "
                f"leaves {stage.row_count} rows, not {row_count}; fit to complete rows, as with "
                "data=na_omit(d[columns])"
            )
        if trace:
            _announce("\nStep", stage)
        is_same_fit = stage.df_residual == path[-1].df_residual  # its criterion differs by rounding alone
        if not is_same_fit and stage.criterion >= path[-1].criterion + _NO_GAIN:
            break
        path.append(visit(f"{sign} {term.label}"))
    name = stage.criterion_name if len(path) > 1 else "AIC"  # R says Cp only once it has moved
    return with_path(stage.model(), path, name, keep is not None, has_heading)


def _limits(terms: Terms, scope: Any, direction: str | None) -> _Limits:
    default = "backward" if scope is None else "both"
    way = match_choice(
        "direction", default if direction is None else direction, ("both", "backward", "forward")
    )
    if not isinstance(scope, Mapping):
        scope = {"upper": "~ ." if scope is None else scope}
    if unknown := set(scope) - {"lower", "upper"}:
        raise PylmError(f"'scope' may have the parts 'lower' and 'upper', not {unknown.pop()!r}")
    lower, upper = (
        None if scope.get(p) is None else scope_terms(terms, scope[p]) for p in ("lower", "upper")
    )
    # Each refuses a model outside its limit, whichever way the search goes.
    droppable(terms, lower or ())
    if upper is not None:
        addable(terms, upper)
    return _Limits(None if way == "forward" else lower or (), None if way == "backward" else upper)


def _announce(word: str, stage: Stage) -> None:
    print(f"{word}:  AIC={format_number(round_number(stage.criterion, 2))}\n{stage.terms.source}\n")


def _best_move(stage: Stage, limits: _Limits, trace: Any) -> tuple[str, NamedTerm] | None:
    moves: list[tuple[str, NamedTerm] | None] = [None]
    table: Changes = {}
    if limits.lower is not None and (terms := droppable(stage.terms, limits.lower)):
        table = stage.deletions(terms)
        if len(idle := np.flatnonzero(table["Df"] == 0)):
            return "-", terms[idle[-1] - 1]  # a term that adds nothing goes at once
        moves += [("-", term) for term in terms]
    if limits.upper is not None and (terms := addable(stage.terms, limits.upper)):
        more = stage.additions(terms)
        table = {name: np.concatenate((table[name], more[name][1:])) for name in table} or more
        moves += [("+", term) for term in terms]
    if not table:
        return None
    order = np.argsort(table[stage.criterion_name].round(_TIE_DECIMALS), kind="stable")
    order = order[table["Df"][order] != 0]
    if trace:
        labels = [
            f"{move[0]} {move[1].label}" if move else "<none>" for move in map(moves.__getitem__, order)
        ]
        print(AnovaTable({name: column[order] for name, column in table.items()}, labels))
    return moves[order[0]]
