"""Wald tests of linear restrictions on a model's coefficients."""

import re
from typing import Any

import numpy as np
from scipy import special

from pylm.base.inputs import as_number, as_numbers, names_of
from pylm.errors import PylmError, match_choice
from pylm.inference.regression.estimates import Estimates, either_vcov, estimates_of
from pylm.inference.regression.fits import aliased_error, any_fit, check_residuals
from pylm.inference.regression.multivariate import multivariate_hypothesis
from pylm.inference.regression.restrictions import Restrictions, read_restrictions
from pylm.inference.regression.robust import white_covariance
from pylm.linear.model import LinearModel
from pylm.linear.multivariate import MultivariateModel
from pylm.values.anova_table import AnovaTable
from pylm.values.matrix import Matrix
from pylm.values.missing import NA
from pylm.values.vector import Vector

TESTS = ("F", "Chisq")


class HypothesisTable(AnovaTable):
    """What `linearHypothesis` returns. `value` is L b - rhs, and `vcov` its covariance matrix."""

    value: Matrix
    vcov: Matrix


def linearHypothesis(
    model: Any,
    hypothesis_matrix: Any,
    rhs: Any = None,
    test: Any = None,
    vcov_: Any = None,
    white_adjust: bool | str = False,
    singular_ok: bool = False,
    *,
    verbose: bool = False,
    coef_: Any = None,
    error_df: float | None = None,
    suppress_vcov_msg: bool = False,
    vcov: Any = None,
    P: Any = None,
    title: str = "",
) -> Any:
    """Test linear restrictions on the coefficients of a fit from `lm` or `nls`.

    They are equations such as "x1 = 2*x2", or the rows of a matrix with the right sides in `rhs`. `test` is
    "F" (the default for `lm`) or "Chisq" (for `nls`). `vcov_`, a matrix or a function of the model, or
    `white_adjust`, a type of `hccm`, replaces the covariance; `coef_` and `error_df` replace the estimates
    and their degrees of freedom. Aliased coefficients are an error, or with `singular_ok` are left out.
    For several responses `test` names multivariate tests, and the columns of `P` combine the responses.

    >>> from pylm import linearHypothesis, lm
    >>> from pylm.datasets import mtcars
    >>> linearHypothesis(lm("mpg ~ wt + hp", data=mtcars), "wt = 100*hp")
    <BLANKLINE>
    Linear hypothesis test:
    wt - 100 hp = 0
    <BLANKLINE>
    Model 1: restricted model
    Model 2: mpg ~ wt + hp
    <BLANKLINE>
      Res.Df    RSS Df Sum of Sq      F Pr(>F)
    1     30 196.72
    2     29 195.05  1    1.6768 0.2493 0.6213
    """
    model, vcov = any_fit("linearHypothesis", model), either_vcov(vcov_, vcov)
    if isinstance(model, MultivariateModel):
        if vcov is not None or white_adjust or coef_ is not None or error_df is not None:
            raise PylmError("'vcov_', 'white_adjust', 'coef_' and 'error_df' go with a model of one response")
        return multivariate_hypothesis(model, hypothesis_matrix, rhs, test, singular_ok, P, title)
    if P is not None:
        raise PylmError("'P' goes with a model of several responses, such as cbind(y1, y2) ~ x")
    is_linear = isinstance(model, LinearModel)
    test = match_choice("test", TESTS[not is_linear] if test is None else test, TESTS)
    df = model.df_residual if error_df is None else as_number(error_df, "error_df")
    if not df > 0:
        raise PylmError("residual df = 0: a test needs more rows than coefficients")
    vcov = white_covariance(model, white_adjust) if white_adjust else vcov
    if isinstance(model, LinearModel) and vcov is None:
        check_residuals(model)
    estimates, aliased = _estimable(model, vcov, coef_, singular_ok)
    restrictions = read_restrictions(hypothesis_matrix, rhs, estimates.names, aliased)
    tested = estimates.combined(restrictions.matrix, restrictions.targets)
    chi_square, count = tested.wald_statistic(), len(tested.values)

    columns: dict[str, Any] = {"Res.Df": np.array([df + count, df], float), "Df": np.array([NA, count])}
    if is_linear and vcov is None:
        left = model.deviance()
        added = chi_square * left / model.df_residual
        columns = {"Res.Df": columns["Res.Df"], "RSS": np.array([left + added, left]), "Df": columns["Df"]}
        columns["Sum of Sq"] = np.array([NA, added])
    columns |= wald_columns(test, np.array([NA, chi_square]), columns["Df"], df)
    remark = "\nNote: Coefficient covariance matrix supplied.\n" * (
        vcov is not None and not suppress_vcov_msg
    )
    models = f"Model 1: restricted model\nModel 2: {model.formula()}"
    heading = ["\nLinear hypothesis test:", *restrictions.lines(estimates.names), "", models, remark]
    table, labels = HypothesisTable(columns, None, heading), restrictions.labels
    table.value, table.vcov = Matrix(tested.values[:, None], labels), Matrix(tested.matrix(), labels, labels)
    if verbose:
        print(_workings(restrictions, table))
    return table


lht = linearHypothesis


def matchCoefs(model: Any, pattern: str) -> Vector:
    """Return the names of the coefficients that match a regular expression, for use as a hypothesis.

    >>> from pylm import lm, matchCoefs
    >>> from pylm.datasets import mtcars
    >>> matchCoefs(lm("mpg ~ wt * factor(cyl)", data=mtcars), ":")
    [1] "wt:factor(cyl)6" "wt:factor(cyl)8"
    """
    estimates = any_fit("matchCoefs", model).coef()
    names = (estimates.rownames if estimates.ndim == 2 else estimates.names) or ()
    try:
        return Vector(np.array(list(filter(re.compile(pattern).search, names)), dtype=object))
    except (re.error, TypeError) as fault:
        raise PylmError(f"invalid regular expression {pattern!r}: {fault}") from None


def wald_columns(test: str, chi_squares: np.ndarray, counts: np.ndarray, df: Any) -> dict[str, np.ndarray]:
    """Return the columns of statistics and p-values for tests of `counts` restrictions; NA stays NA."""
    if test == "F":
        with np.errstate(all="ignore"):
            statistics = chi_squares / counts
        p_values = special.fdtrc(counts, df, statistics)
    else:
        statistics, p_values = chi_squares, special.chdtrc(counts, chi_squares)
    is_missing = np.isnan(chi_squares)
    return {
        test: np.where(is_missing, chi_squares, statistics),
        f"Pr(>{test})": np.where(is_missing, chi_squares, p_values),
    }


def _estimable(model: Any, vcov: Any, given: Any, singular_ok: bool) -> tuple[Estimates, list[str]]:
    estimates = estimates_of(model)
    if (aliased := estimates.aliased()) and not singular_ok:
        raise aliased_error(aliased, "pass singular_ok=True to test the others")
    estimates = (estimates if vcov is None else estimates_of(model, vcov)).estimable()
    if given is None:
        return estimates, aliased
    names = list(given) if isinstance(given, dict) else names_of(given)
    values = as_numbers(list(given.values()) if isinstance(given, dict) else given, "coef_").ravel()
    if names is not None and set(names) >= set(estimates.names):
        values = values[[list(names).index(name) for name in estimates.names]]
    if len(values) != len(estimates.values) or not np.isfinite(values).all():
        raise PylmError(f"'coef_' must hold a number for each of the {len(estimates.values)} coefficients")
    return estimates._replace(values=values), aliased


def _workings(restrictions: Restrictions, table: HypothesisTable) -> str:
    matrix, targets, labels, names = restrictions
    is_single = len(matrix) == 1
    spread = (
        f"variance of linear function\n{Vector(np.ravel(np.asarray(table.vcov)))}"
        if is_single
        else f"variance/covariance matrix for linear function\n{table.vcov}"
    )
    return (
        f"\nHypothesis matrix:\n{Matrix(matrix, labels, names)}\n"
        f"\nRight-hand-side vector:\n{Vector(targets, ['*rhs*'] if is_single and labels else None)}\n"
        f"\nEstimated linear function (hypothesis.matrix %*% coef - rhs)\n{table.value[:, 0]}\n"
        f"\n\nEstimated {spread}\n"
    )
