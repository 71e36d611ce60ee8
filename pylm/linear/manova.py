"""Multivariate analysis of variance, with the usual F approximations (Anderson 2003, chapter 8)."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import special
from scipy.linalg import solve_triangular

from pylm.errors import PylmError, match_choice
from pylm.linalg.triangle import factorize
from pylm.linear.analysis import TITLE, effects_by_term
from pylm.linear.model import LinearModel
from pylm.models.comparison import comparable, model_lines
from pylm.values.anova_table import AnovaTable
from pylm.values.missing import NA

MANOVA_TESTS = ("Pillai", "Wilks", "Hotelling-Lawley", "Roy")


def anova_mlm(object: LinearModel, *others: Any, test: str = "Pillai") -> AnovaTable:
    """Test the terms in their order, or compare models, by "Pillai", "Wilks", "Hotelling-Lawley" or "Roy"."""
    test = match_choice("test", test, MANOVA_TESTS)
    models = comparable((object, *others), LinearModel, "lm()")
    if len(models) > 1:
        return _between_models(models, test)
    effects = effects_by_term(object)
    rows = [_tested(test, part.T @ part, len(part), object) for part in effects.values()]
    labels = ["(Intercept)", *object.frame.terms.term_labels]
    columns = {"Df": np.array([*map(len, effects.values()), object.df_residual], dtype=float)}
    return AnovaTable(
        columns | _test_columns(test, [*rows, [NA] * 5]),
        [*(labels[term] for term in effects), "Residuals"],
        TITLE,
    )


def _between_models(models: Sequence[LinearModel], test: str) -> AnovaTable:
    df = np.array([float(model.df_residual) for model in models])
    products = [model.triangle.remainder.T @ model.triangle.remainder for model in models]
    largest, rows = models[int(df.argmin())], [[NA] * 5]
    for before, after, change in zip(products, products[1:], np.diff(df)):
        rows.append(
            _tested(test, (after - before) * np.sign(change), abs(change), largest) if change else [NA] * 5
        )
    variances = np.exp([np.linalg.slogdet(each)[1] / len(each) for each in products]) / df
    columns = {"Res.Df": df, "Df": np.append(NA, np.diff(df)), "Gen.var.": variances}
    return AnovaTable(columns | _test_columns(test, rows), None, [TITLE, model_lines(models)])


def _test_columns(test: str, rows: Sequence[Sequence[float]]) -> dict[str, np.ndarray]:
    return dict(zip((test, "approx F", "num Df", "den Df", "Pr(>F)"), np.array(rows).T))


def _tested(test: str, hypothesis: np.ndarray, df: float, fit: LinearModel) -> list[float]:
    return multivariate_test(test, hypothesis, df, fit.triangle.remainder, fit.df_residual)


def multivariate_test(
    test: str, hypothesis: np.ndarray, df: float, remainder: np.ndarray, df_residual: float
) -> list[float]:
    """Test the cross-products of a `hypothesis` against those of the residuals, or of their factor."""
    width = len(hypothesis)
    error = factorize(remainder, width)
    if error.rank < width:
        raise PylmError(
            f"residuals have rank {error.rank} < {width}: leave out the responses that others determine"
        )
    half = solve_triangular(error.r, hypothesis, trans="T")
    roots = np.linalg.eigvalsh(solve_triangular(error.r, half.T, trans="T"))
    statistic, ratio, numerator, denominator = _approximation(test, roots, df, df_residual)
    f_value = ratio * denominator / numerator
    return [statistic, f_value, numerator, denominator, special.fdtrc(numerator, denominator, f_value)]


def _approximation(test: str, roots: np.ndarray, q: float, df: float) -> tuple[float, float, float, float]:
    """Return the statistic, the ratio of sums of squares that it stands for, and that ratio's two df."""
    p = len(roots)
    s, larger = min(p, q), max(p, q)
    if test == "Pillai":
        trace = (roots / (1 + roots)).sum()
        return trace, trace / (s - trace), s * larger, s * (df - p + s)
    if test == "Hotelling-Lawley":
        return roots.sum(), roots.sum() / s, s * larger, s * (df - p - 1) + 2
    if test == "Roy":
        return roots.max(), roots.max(), larger, df - larger + q
    wilks = 1 / (1 + roots).prod()
    power = math.sqrt((p * p * q * q - 4) / (p * p + q * q - 5)) if p * p + q * q > 5 else 1.0
    return wilks, wilks ** (-1 / power) - 1, p * q, (df - (p - q + 1) / 2) * power - (p * q - 2) / 2
