"""The share of each term in a prediction: `predict(type="terms")`."""

from typing import TYPE_CHECKING, Any

import numpy as np

from pylm.base import mean
from pylm.design.design import NewRows
from pylm.values.labels import locate

if TYPE_CHECKING:
    from pylm.linear.model import LinearModel


def term_contributions(
    fit: "LinearModel", new: NewRows, chosen: Any, with_errors: bool
) -> tuple[np.ndarray, np.ndarray, list[str], float]:
    """Return the shares (rows by terms), their standard errors over sigma, their labels and the constant.

    With an intercept, each share is taken about its mean in the fitted rows; the constant holds the means.
    """
    terms, assign = fit.frame.terms, fit.design.plan.assign
    places = np.arange(len(terms.terms))
    if chosen is not None:
        places = np.atleast_1d(places[locate(terms.term_labels, chosen)])
    centres = np.zeros(len(assign))
    if terms.has_intercept:
        for _, block in fit.columns().blocks():
            centres += block.sum(axis=0)
        centres /= fit.frame.rows.count
    estimates, inverse = fit.estimates[:, 0], fit.triangle.padded(fit.inverse)
    spans = [slice(*np.searchsorted(assign, (place + 1, place + 2))) for place in places]
    shares = np.empty((new.columns.count, len(places)), order="F")
    lengths = np.zeros_like(shares)
    for rows, block in new.columns.blocks():
        block -= centres
        for column, span in enumerate(spans):
            shares[rows, column] = block[:, span] @ estimates[span]
            if with_errors:
                lengths[rows, column] = np.linalg.norm(block[:, span] @ inverse[span], axis=1)
    for column, place in enumerate(places):
        new.blanked(shares[:, column], terms.terms[place])
        new.blanked(lengths[:, column], terms.terms[place])
    constant = float(centres @ estimates)
    if terms.has_intercept and fit.frame.weights is None and not fit.frame.offset_places:
        constant = mean(fit.response_values()[:, 0])  # the same, without the rounding errors
    return shares, lengths, [terms.term_labels[place] for place in places], constant
