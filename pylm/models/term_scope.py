"""Which terms may be dropped from a model, or added to it, so that no interaction loses its margins."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from pylm.design.terms import DOT, Terms, terms_of, update_formula
from pylm.errors import PylmError, suggestion
from pylm.language.formula import Formula, as_formula
from pylm.language.parser import parse
from pylm.language.syntax import Chain, Expr


class NamedTerm(NamedTuple):
    """A term apart from any formula. `a:b` and `b:a` have the same `variables`."""

    label: str
    variables: frozenset[str]
    expr: Expr


@lru_cache(maxsize=256)
def named_terms(terms: Terms) -> tuple[NamedTerm, ...]:
    """Return the terms of a formula, in their order."""
    labels = terms.labels
    return tuple(
        NamedTerm(label, frozenset([labels[number] for number in term]), terms.term_expression(term))
        for label, term in zip(terms.term_labels, terms.terms)
    )


def scope_terms(terms: Terms, scope: Any) -> tuple[NamedTerm, ...]:
    """Return the terms of `scope`: a model, or a formula in which `.` stands for `terms`."""
    return named_terms(terms_of(update_formula(terms.source, as_formula(scope))))


def listed_terms(scope: Any) -> list[NamedTerm] | None:
    """Return the terms of a `scope` that is one label or a list of them; None for any other."""
    if isinstance(scope, str):
        labels = None if "~" in scope else [scope]
    else:
        labels = list(scope) if isinstance(scope, list | tuple) or hasattr(scope, "dtype") else None
    return None if labels is None else list(dict.fromkeys(map(_labelled, labels)))


def _labelled(label: Any) -> NamedTerm:
    is_label = isinstance(label, str) and "~" not in label
    found = named_terms(Terms(Formula(None, parse(label)))) if is_label else ()
    if len(found) != 1:
        raise PylmError(
            f'invalid \'scope\': {label!r} is not the label of one term; give labels such as ["x", "a:b"], '
            'or a formula such as "~ . + x + a:b"'
        )
    return found[0]._replace(label=str(label))


def droppable(terms: Terms, lower: Sequence[NamedTerm] = ()) -> list[NamedTerm]:
    """Return the terms that are not in `lower`, and are part of no other such term."""
    own = named_terms(terms)
    if missing := _absent(lower, own):
        raise PylmError(
            f"lower scope has {_listed(missing)} not included in model: start from one that has all"
        )
    free = _absent(own, lower)
    crossed = [term.variables for term in free if len(term.variables) > 1]
    return [term for term in free if not any(map(term.variables.__lt__, crossed))]


def addable(terms: Terms, upper: Sequence[NamedTerm]) -> list[NamedTerm]:
    """Return the terms of `upper` that the model lacks, and of which no other such term is part."""
    own = named_terms(terms)
    if missing := _absent(own, upper):
        raise PylmError(
            f'upper scope has {_listed(missing)} not included in model: start the scope with "~ . +", '
            "so that it holds every term of the model"
        )
    new = _absent(upper, own)
    sets = [term.variables for term in new]
    return [t for t in new if len(t.variables) == 1 or not any(map(t.variables.__gt__, sets))]


def check_present(chosen: Sequence[NamedTerm], terms: Terms) -> None:
    """Refuse unless every one of `chosen` is a term of the model."""
    if missing := _absent(chosen, named_terms(terms)):
        raise PylmError(
            f"scope is not a subset of term labels: the model has no {_listed(missing)}."
            + suggestion(missing[0].label, terms.term_labels)
        )


def _absent(terms: Iterable[NamedTerm], among: Iterable[NamedTerm]) -> list[NamedTerm]:
    known = {term.variables for term in among}
    return [term for term in terms if term.variables not in known]


def _listed(terms: Sequence[NamedTerm]) -> str:
    return f"term{'s' * (len(terms) > 1)} " + ", ".join(f"'{term.label}'" for term in terms[:8])


def extended(formula: Formula, added: Sequence[NamedTerm], removed: Sequence[NamedTerm] = ()) -> Formula:
    """Return `formula` with terms written after it. The variables of `removed` ones stay in the frame."""
    if not added and not removed:
        return formula
    operands = (formula.right, *(term.expr for term in (*added, *removed)))
    return Formula(formula.left, Chain(operands, ("+",) * len(added) + ("-",) * len(removed)))


@lru_cache(maxsize=512)
def updated(formula: Formula, sign: str, term: NamedTerm) -> Formula:
    """Return what `update` makes of `formula` and `~ . + term` or `~ . - term`."""
    return update_formula(formula, Formula(None, Chain((DOT, term.expr), (sign,))))
