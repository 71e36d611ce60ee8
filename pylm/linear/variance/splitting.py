"""The `split` of an `aov` summary: which columns of each term make up each named part."""

import itertools
from collections.abc import Mapping
from typing import Any

import numpy as np

from pylm.design.contrasts import contrast_matrix
from pylm.errors import PylmError, suggestion
from pylm.linear.model import LinearModel

Parts = dict[str, np.ndarray]  # for each name, whether each of the term's columns belongs


def split_terms(fit: LinearModel, split: Any, expands: bool) -> dict[int, Parts]:
    """Return the parts of each term that is split. If `expands`, interactions inherit their factors'."""
    terms = fit.frame.terms
    if not isinstance(split, Mapping) or not all(isinstance(each, Mapping) for each in split.values()):
        raise PylmError(
            'the \'split\' argument must be a list: a dict such as {"dose": {"L": 1, "rest": [2, 3]}}'
        )
    widths = np.bincount(fit.design.plan.assign, minlength=len(terms.terms) + 1)
    found: dict[int, Parts] = {}
    for label, parts in split.items():
        if label not in terms.term_labels:
            raise PylmError(
                f"unknown name '{label}' in the 'split' list." + suggestion(str(label), terms.term_labels)
            )
        term = terms.term_labels.index(label) + 1
        found[term] = {str(name): _chosen(numbers, widths[term], label) for name, numbers in parts.items()}
    by_factor = {
        terms.terms[term - 1][0]: parts for term, parts in found.items() if len(terms.terms[term - 1]) == 1
    }
    for term, places in enumerate(terms.terms if expands else (), 1):
        if term not in found and not by_factor.keys().isdisjoint(places):
            crossed = _crossed(fit, term, by_factor)
            found[term] = {name: mask for name, mask in crossed.items() if name and len(mask) == widths[term]}
    return found


def _chosen(numbers: Any, width: int, label: str) -> np.ndarray:
    given = np.ravel(numbers)
    if given.dtype.kind not in "iuf" or not given.size or not np.isin(given, np.arange(1, width + 1)).all():
        raise PylmError(
            f"invalid 'split': the contrasts of '{label}' are numbered 1 to {width}, not {numbers!r}"
        )
    return np.isin(np.arange(1, width + 1), given)


def _crossed(fit: LinearModel, term: int, by_factor: Mapping[int, Parts]) -> Parts:
    terms, choices = fit.frame.terms, []
    for place in terms.terms[term - 1]:
        suffixes, contrast = fit.design.shapes[place]
        if contrast is not None and place not in terms.needs_dummies[term - 1]:
            suffixes = tuple(contrast_matrix(contrast, suffixes)[1])
        own = [(name, mask) for name, mask in by_factor.get(place, {}).items() if len(mask) == len(suffixes)]
        choices.append(own or [("", np.ones(len(suffixes), dtype=bool))])
    parts = {}
    for backwards in itertools.product(*choices[::-1]):  # the first variable varies fastest
        mask = np.ones(1, dtype=bool)
        for _, own_mask in backwards:
            mask = np.outer(mask, own_mask).ravel()
        parts[".".join(name for name, _ in backwards[::-1] if name)] = mask
    return parts
