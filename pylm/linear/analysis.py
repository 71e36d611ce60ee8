"""Analysis of variance for linear models, from the triangular factor alone."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy import special

from pylm.errors import match_choice, warn
from pylm.language.deparse import deparse_lines
from pylm.linalg.triangle import norm
from pylm.models.comparison import comparable, model_lines
from pylm.values.anova_table import AnovaTable
from pylm.values.missing import NA, undefined_as_nan

if TYPE_CHECKING:
    from pylm.linear.model import LinearModel

TITLE = "Analysis of Variance Table\n"
_TESTS = ("F", "Chisq", "LRT", "Rao", "Cp")


def effects_by_term(fit: "LinearModel") -> dict[int, np.ndarray]:
    """Return the rows of effects of each term that has a kept column. The intercept is term 0."""
    assign = fit.design.plan.assign[fit.triangle.kept]
    starts = np.flatnonzero(np.diff(assign, prepend=-1)).tolist()
    stops = [*starts[1:], len(assign)]
    return {int(assign[start]): fit.triangle.effects[start:stop] for start, stop in zip(starts, stops)}


def anova_lm(object: "LinearModel", *others: Any, test: str | None = "F", scale: float = 0) -> AnovaTable:
    """Test the terms of a model in their order, or each of several models against the one before it.

    For several, `test` is "F", "Chisq", "Cp" or None, and `scale`, if positive, is the errors' variance.
    """
    from pylm.linear.model import LinearModel

    models = comparable((object, *others), LinearModel, "lm()")
    return _sequential(object) if len(models) == 1 else _between_models(models, test, scale)


def _sequential(fit: "LinearModel") -> AnovaTable:
    effects = {term: rows for term, rows in effects_by_term(fit).items() if term}
    if fit.triangle.residual_norm() < 1e-5 * norm(fit.triangle.effects[:, 0]):
        warn("ANOVA F-tests on an essentially perfect fit are unreliable")
    return AnovaTable(
        f_tests(fit, list(effects.values())),
        [*(fit.frame.terms.term_labels[term - 1] for term in effects), "Residuals"],
        [TITLE, *(f"Response: {line}" for line in _response_lines(fit))],
    )


def f_tests(fit: "LinearModel", effects: Sequence[np.ndarray], response: int = 0) -> dict[str, np.ndarray]:
    """Return the columns of a table with a row for each set of `effects`, then one for the residuals."""
    df = np.array([*map(len, effects), fit.df_residual])
    norms = np.array([*(norm(rows[:, response]) for rows in effects), fit.triangle.residual_norm(response)])
    with np.errstate(all="ignore"):
        squares = norms * norms
        mean_squares = undefined_as_nan(squares / df)
        f_values = undefined_as_nan((norms / fit.scale(response)) ** 2 / df)
    p_values = undefined_as_nan(special.fdtrc(df, fit.df_residual, f_values))
    f_values[-1] = p_values[-1] = NA
    return {"Df": df, "Sum Sq": squares, "Mean Sq": mean_squares, "F value": f_values, "Pr(>F)": p_values}


def _response_lines(fit: "LinearModel") -> list[str]:
    response = fit.frame.terms.expressions[0]
    return (
        [name] if (name := getattr(response, "name", None)) == fit.frame.names[0] else deparse_lines(response)
    )


def _between_models(models: Sequence["LinearModel"], test: str | None, scale: float) -> AnovaTable:
    df = np.array([float(model.df_residual) for model in models])
    norms = np.array([model.triangle.residual_norm() for model in models])
    largest = models[int(df.argmin())]
    df_change = np.append(NA, -np.diff(df))
    sigma = np.sqrt(scale) if scale > 0 else largest.scale()
    with np.errstate(all="ignore"):
        squares = norms * norms
        columns = {
            "Res.Df": df,
            "RSS": squares,
            "Df": df_change,
            "Sum of Sq": np.append(NA, -np.diff(squares)),
        }
        chi_squares = np.append(NA, -np.diff((norms / sigma) ** 2)) * np.sign(df_change)
        chi_squares[(df_change == 0) | (chi_squares < 0)] = NA
        test = test and match_choice("test", test, _TESTS)
        if test == "F":
            columns["F"] = undefined_as_nan(np.where(df_change == 0, NA, chi_squares / np.abs(df_change)))
            columns["Pr(>F)"] = _kept_na(
                special.fdtrc(np.abs(df_change), df.min(), columns["F"]), columns["F"]
            )
        elif test == "Cp":
            columns["Cp"] = squares + 2 * sigma * sigma * (largest.frame.rows.count - df)
        elif test:
            columns["Pr(>Chi)"] = _kept_na(special.chdtrc(np.abs(df_change), chi_squares), chi_squares)
    return AnovaTable(columns, None, [TITLE, model_lines(models)])


def _kept_na(p_values: np.ndarray, statistics: np.ndarray) -> np.ndarray:
    return np.where(np.isnan(statistics), statistics, p_values)
