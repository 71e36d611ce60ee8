"""Tests of terms and of restrictions in a linear model with several responses."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pylm.base.inputs import as_numbers, dimnames_of
from pylm.errors import PylmError, match_choice
from pylm.inference.regression.estimates import Estimates
from pylm.inference.regression.fits import aliased_error, aliased_names
from pylm.inference.regression.restrictions import read_restrictions
from pylm.linear.manova import MANOVA_TESTS, multivariate_test
from pylm.linear.model import LinearModel
from pylm.linear.multivariate import MultivariateModel
from pylm.settings import checked_digits
from pylm.values.anova_table import AnovaTable
from pylm.values.matrix import Matrix
from pylm.values.record import Record

_COLUMNS = ("Df", "test stat", "approx F", "num Df", "den Df", "Pr(>F)")


class MultivariateHypothesis(Record):
    """What `linearHypothesis` returns for several responses; `table` holds the tests."""

    table: AnovaTable

    def format(self, digits: int | None = None, SSP: bool = True, SSPE: bool | None = None) -> str:
        """Return R's printed text, with the cross-products of the hypothesis (`SSP`) and of the errors."""
        digits = checked_digits(digits)
        matrices = {
            " Response transformation matrix": self["P"] if SSP else None,
            "Sum of squares and products for the hypothesis": self["SSPH"] if SSP else None,
            "Sum of squares and products for error": self["SSPE"]
            if (SSP if SSPE is None else SSPE)
            else None,
        }
        shown = [f"\n{title}:\n{each.format(digits)}" for title, each in matrices.items() if each is not None]
        return "\n".join([*shown, self.table.format(digits)])


def unscaled_estimates(fit: LinearModel) -> Estimates:
    """Return the estimable coefficients, by response, with the inverse of X'X as their covariance."""
    return Estimates(fit.estimates[fit.triangle.kept], fit.coefficient_names(False) or (), None, fit.inverse)


def manova_table(rows: Sequence[Sequence[float]], labels: Sequence[str], heading: str) -> AnovaTable:
    """Return the table whose rows hold the degrees of freedom, then the result of `multivariate_test`."""
    return AnovaTable(dict(zip(_COLUMNS, np.array(rows, dtype=float).T)), labels, heading)


def multivariate_hypothesis(
    fit: MultivariateModel, hypothesis: Any, rhs: Any, tests: Any, singular_ok: bool, P: Any, title: str
) -> MultivariateHypothesis:
    """Test L B P = `rhs`, where the rows of L are the `hypothesis`."""
    wanted = MANOVA_TESTS if tests is None else np.ravel(tests).tolist()
    tests = [match_choice("test", each, MANOVA_TESTS) for each in wanted]
    if (aliased := aliased_names(fit)) and not singular_ok:
        raise aliased_error(aliased, "pass singular_ok=True to test the others")
    estimates, remainder, names = unscaled_estimates(fit), fit.triangle.remainder, fit.response_names
    if P is not None:
        combinations = as_numbers(P, "P")
        if len(combinations) != remainder.shape[1]:
            raise PylmError(f"'P' must have a row for each of the {remainder.shape[1]} responses")
        P = Matrix(combinations.reshape(len(combinations), -1), names, dimnames_of(P)[1])
        estimates = estimates._replace(values=estimates.values @ np.asarray(P))
        remainder, names = remainder @ np.asarray(P), P.colnames
    restrictions = read_restrictions(hypothesis, None, estimates.names, aliased)
    count, width = len(restrictions.matrix), remainder.shape[1]
    targets = restrictions.targets[:, None] if rhs is None else np.atleast_2d(as_numbers(rhs, "rhs"))
    if rhs is not None and (targets.shape not in ((1, 1), (count, width)) or not np.isfinite(targets).all()):
        raise PylmError(f"'rhs' must be a {count} x {width} matrix of numbers: hypotheses by responses")
    scores = estimates.combined(restrictions.matrix, targets).whitened()
    products = scores.T @ scores
    result = MultivariateHypothesis(
        {
            "SSPH": Matrix(products, names, names),
            "SSPE": Matrix(remainder.T @ remainder, names, names),
            "df": count,
            "r": width,
            "df.residual": fit.df_residual,
            "P": P,
            "title": title,
            "test": tests,
        }
    )
    rows = [[count, *multivariate_test(each, products, count, remainder, fit.df_residual)] for each in tests]
    result.table = manova_table(rows, tests, f"\nMultivariate Test{'s' * (len(tests) > 1)}: {title}")
    return result
