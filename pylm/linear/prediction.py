"""Predictions from a linear model, with their standard errors and intervals."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from pylm.design.design import NewRows
from pylm.errors import PylmError, match_choice, warn
from pylm.linalg.leverage import row_norms
from pylm.linear.contributions import term_contributions
from pylm.models.intervals import t_multiplier
from pylm.models.noise import noise_of_new_rows
from pylm.values.labels import select
from pylm.values.matrix import Matrix
from pylm.values.missing import NA, undefined_as_nan
from pylm.values.record import Record
from pylm.values.vector import Vector

if TYPE_CHECKING:
    from pylm.linear.model import LinearModel

_INTERVALS = ("none", "confidence", "prediction")
_RANK_DEFICIENT = ("warnif", "simple", "non-estim", "NA", "NAwarn")


def predict_lm(
    object: "LinearModel",
    newdata: Any = None,
    se_fit: bool = False,
    scale: float | None = None,
    df: float = math.inf,
    interval: str = "none",
    level: float = 0.95,
    type: str = "response",
    terms: Any = None,
    na_action: Any = "na.pass",
    pred_var: Any = None,
    weights: Any = None,
    rankdeficient: str = "warnif",
    tol: float = 1e-6,
) -> Any:
    """Predict from a linear model, for `newdata` or else for the fitted rows.

    `interval` is "confidence" (for the mean) or "prediction" (for a new observation, whose variance is
    `pred_var`, or that of the errors over `weights`). `se_fit` gives a list with the standard errors; `scale`
    and `df` replace the fit's own in them. `type="terms"` gives the centred share of each of `terms`.
    `rankdeficient` treats the rows whose prediction hangs, beyond `tol`, on which columns were aliased.

    >>> from pylm import lm, predict_lm
    >>> from pylm.datasets import cars
    >>> predict_lm(lm("dist ~ speed", data=cars), {"speed": [10, 21]}, interval="prediction")
           fit       lwr      upr
    1 21.74499 -9.809601 53.29959
    2 65.00149 33.422574 96.58040
    """
    if not hasattr(object, "triangle"):
        raise PylmError(f"invalid 'lm' object: predict_lm() got a {object.__class__.__name__}")
    fit, interval = object, match_choice("interval", interval, _INTERVALS)
    by_term = match_choice("type", type, ("response", "terms")) == "terms"
    wants_errors = se_fit or interval != "none"
    if newdata is None and not by_term and not wants_errors:
        return fit.fitted()
    new = (
        fit.design.fitted_rows(fit.columns())
        if newdata is None
        else fit.design.for_new_data(newdata, na_action)
    )
    sigma, df = (fit.scale(), fit.df_residual) if scale is None else (float(scale), df)
    with np.errstate(all="ignore"):
        attributes: dict[str, Any] = {}
        if by_term:
            values, lengths, colnames, attributes["constant"] = term_contributions(
                fit, new, terms, wants_errors
            )
        else:
            values, colnames = predicted(fit, new)[:, 0], None
            lengths = (
                new.blanked(row_norms(new.columns, fit.triangle.padded(fit.inverse)))
                if wants_errors
                else values
            )
        if newdata is not None and fit.triangle.rank < len(fit.estimates):
            action = match_choice("rankdeficient", rankdeficient, _RANK_DEFICIENT)
            if not by_term:
                attributes = _doubtful(fit, new, values, action, tol)
            elif action in ("warnif", "simple"):  # R marks no share of a term, and only warns
                _doubtful(fit, new, values, action, tol)
        errors = spread = undefined_as_nan(lengths * sigma) if wants_errors else values
        if interval == "prediction":
            noise = noise_of_new_rows(fit, newdata, len(values), sigma, pred_var, weights)
            spread = np.hypot(errors, noise[:, None] if by_term else noise)
        reach = undefined_as_nan(t_multiplier(level, df) * spread) if interval != "none" else values

    def labelled(
        part: np.ndarray, names: Sequence[str] | None = None, attrs: dict[str, Any] | None = None
    ) -> Any:
        if newdata is None and fit.frame.rows.is_padded:
            return fit.frame.rows.named(part, names, pad=True)
        labels = new.labels if len(part) else None
        return Vector(part, labels, attrs) if part.ndim == 1 else Matrix(part, labels, names, attrs)

    parts = {"fit": labelled(values, colnames, attributes)}
    if wants_errors:
        parts["se.fit"] = labelled(errors, colnames)
        # R's own route to these loses their names.
        is_bare = (
            len(values) == 1 or fit.triangle.rank == 1 or (newdata is None and fit.frame.weights is None)
        )
        if is_bare and not by_term:
            parts["se.fit"].names = None
    if interval != "none":
        lower, upper = (np.where(np.isnan(values), values, end) for end in (values - reach, values + reach))
        if by_term:
            parts |= {
                "lwr": labelled(lower, colnames, attributes),
                "upr": labelled(upper, colnames, attributes),
            }
        else:
            parts["fit"] = labelled(np.array((values, lower, upper)).T, ("fit", "lwr", "upr"))
    if se_fit or "lwr" in parts:
        return Record(parts | {"df": df, "residual.scale": sigma})
    return parts["fit"]


def predicted(fit: "LinearModel", new: NewRows) -> np.ndarray:
    """Return the predictions for `new`, rows by responses."""
    values = new.columns.times(fit.estimates)
    return new.blanked(values if new.offset is None else values + new.offset)


def reproduces_fit(fit: "LinearModel") -> bool:
    """Say whether the arrays that the fit reads still give its fitted values and its response."""
    with np.errstate(all="ignore"):
        again = predicted(fit, fit.design.fitted_rows(fit.design.columns))
        response = fit.frame.numbers(0, "the response").reshape(again.shape)
        # Large columns may cancel, and their rounding errors do not.
        slack = 1e-9 * (np.abs(fit.triangle.r) @ np.abs(fit.estimates[fit.triangle.pivot])).max(initial=0)
        slack = slack / math.sqrt(fit.nobs()) + 1e-9 * np.abs(response).max()
        return bool(
            np.abs(again - fit.means).max() <= slack
            and np.abs(response - fit.response_values()).max() <= slack
        )


def _doubtful(
    fit: "LinearModel", new: NewRows, values: np.ndarray, action: str, tol: float
) -> dict[str, Any]:
    """Treat the rows that reach outside the space of the fitted rows; return attributes that mark them."""
    if action == "simple":
        warn('prediction from rank-deficient fit; consider predict(., rankdeficient="NA")')
        return {}
    outside = row_norms(new.columns, np.linalg.qr(fit.triangle.null_space())[0])
    rows = np.flatnonzero(new.blanked(outside) > tol * row_norms(new.columns))
    if not len(rows):
        return {}
    if action == "NAwarn":
        warn("prediction from rank-deficient fit: NAs produced for non-estimable cases")
    if action == "warnif":
        warn('prediction from rank-deficient fit; attr(*, "non-estim") has doubtful cases')
    if action.startswith("NA"):
        values[rows] = NA
        return {}
    return {"non-estim": Vector(rows + 1, select(new.labels, rows))}
