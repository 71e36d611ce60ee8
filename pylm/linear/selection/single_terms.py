"""`drop1`, `add1` and `extractAIC`: what each single term is worth to a linear model."""

import math
from collections.abc import Sequence
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from pylm.errors import PylmError, match_choice, warn
from pylm.language.scope import Scope, user_frame
from pylm.linalg.neighbours import Neighbours
from pylm.linalg.triangle import norm
from pylm.linear.checks import linear_model
from pylm.linear.model import LinearModel
from pylm.linear.selection.submodels import Family, Pool, SubModel
from pylm.models.model import method_of
from pylm.models.search import Changes
from pylm.models.term_scope import NamedTerm, addable, check_present, droppable, listed_terms, scope_terms
from pylm.printing.numbers import format_number
from pylm.values.anova_table import AnovaTable
from pylm.values.missing import NA, NAN, undefined_as_nan
from pylm.values.vector import Vector

_TESTS = ("none", "Chisq", "F")
_PERFECT_FIT = 1e-10  # the residual sum of squares over that of the fitted values


class Criterion(NamedTuple):
    """AIC less its constant (Akaike 1974); or, where the variance `scale` is known, Cp (Mallows 1973)."""

    scale: float
    k: float

    @classmethod
    def checked(cls, scale: Any, k: Any) -> "Criterion":
        """Return the criterion for the user's arguments."""
        scale = 0 if scale is None else scale
        for name, value in (("scale", scale), ("k", k)):
            if not isinstance(value, Real) or not 0 <= float(value) < math.inf:
                raise PylmError(f"'{name}' must be one finite number, 0 or more, not {value!r}")
        return cls(float(scale), float(k))

    @property
    def name(self) -> str:
        """The heading of its column."""
        return "Cp" if self.scale else "AIC"

    def of(self, shares: Any, unit: float, rank: Any, count: int) -> Any:
        """Return it for fits to `count` rows that leave sums of squares of `shares` times `unit` squared."""
        with np.errstate(all="ignore"):
            if self.scale:
                return np.multiply(shares, unit) * unit / self.scale - count + self.k * rank
            return count * (np.log(np.divide(shares, count)) + 2 * math.log(unit)) + self.k * rank


class Comparison(NamedTuple):
    """A fit beside those with one term more (`sign` is 1) or one fewer (-1)."""

    base: SubModel
    others: Neighbours
    sign: int

    def changes(self, criterion: Criterion) -> Changes:
        """Return the columns that every such table has."""
        base, unit = self.base, self.base.pool.response_norm
        if base.left < _PERFECT_FIT * norm(base.triangle.effects[:, 0]) ** 2:
            warn("attempting model selection on an essentially perfect fit is nonsense")
        df, explained, left = np.column_stack(((0.0, 0.0, base.left), np.array(self.others)))
        values = criterion.of(left, unit, base.rank + self.sign * df, base.pool.nobs)
        with np.errstate(over="ignore"):
            explained, left = explained * unit * unit, left * unit * unit
        df[0] = explained[0] = NA
        return {"Df": df, "Sum of Sq": explained, "RSS": left, criterion.name: values}

    def tests(self, test: str, scale: float) -> Changes:
        """Return the columns of the test of each smaller model within the larger."""
        base, (df, explained, left), unit = self.base, self.others, self.base.pool.response_norm
        df_residual = base.df_residual - df * (self.sign > 0)  # of the larger model
        with np.errstate(all="ignore"):
            ratios = explained / (left if self.sign > 0 else base.left)
            if test == "F":
                f_values = np.where(df_residual > 0, ratios * df_residual / df, NAN)
                columns = {"F value": f_values, "Pr(>F)": special.fdtrc(df, df_residual, f_values)}
            else:
                statistics = explained * unit * unit / scale if scale else base.pool.nobs * np.log1p(ratios)
                columns = {"Pr(>Chi)": special.chdtrc(df, statistics)}
        return {name: np.append(NA, np.where(df > 0, undefined_as_nan(x), NA)) for name, x in columns.items()}

    def table(self, candidates: Sequence[NamedTerm], criterion: Criterion, test: str) -> AnovaTable:
        """Return the table that `drop1` and `add1` give."""
        columns = self.changes(criterion) | ({} if test == "none" else self.tests(test, criterion.scale))
        title = f"Single term {'additions' if self.sign > 0 else 'deletions'}"
        heading = [title, "\nModel:", str(self.base.terms.source)]
        if criterion.scale:
            heading.append(f"\nscale:  {format_number(criterion.scale)} \n")
        return AnovaTable(columns, ["<none>", *(term.label for term in candidates)], heading)


def compare_additions(family: Family, base: SubModel, candidates: Sequence[NamedTerm]) -> Comparison:
    """Add each candidate in turn, and warn if their missing values cost rows."""
    comparison = Comparison(*family.additions(base.terms, candidates), sign=1)
    if (count := comparison.base.pool.row_count) < base.pool.row_count:
        warn(f"using the {count}/{base.pool.row_count} rows from a combined fit")
    return comparison


@method_of(LinearModel)
def extractAIC(fit: Any, scale: float = 0, k: float = 2) -> Vector:
    """Return the number of coefficients and the criterion that `step` uses: n log(RSS / n) plus `k` for each.

    Given the variance of the errors as `scale`, the criterion is Mallows' Cp. Rows of weight 0 do not count.

    >>> from pylm import extractAIC, lm
    >>> from pylm.datasets import mtcars
    >>> extractAIC(lm("mpg ~ wt + hp", data=mtcars))
    [1]  3.00000 63.84027
    """
    triangle = linear_model(fit, "extractAIC", one_response=True).triangle
    unit = triangle.residual_norm()
    value = Criterion.checked(scale, k).of(float(unit > 0), unit or 1.0, triangle.rank, fit.nobs())
    return Vector(np.array([triangle.rank, value]))


@method_of(LinearModel)
def drop1(
    object: Any, scope: Any = None, scale: float = 0, all_cols: bool = True, test: str = "none", k: float = 2
) -> AnovaTable:
    """Compare a model with each that lacks the columns of one term. `test` may be "F" or "Chisq".

    `scope` is a formula or a list of labels; by default, the terms that no interaction contains.
    Unless `all_cols`, aliased columns stay out. `scale` and `k` are those of `extractAIC`.

    >>> from pylm import drop1, lm
    >>> from pylm.datasets import mtcars
    >>> drop1(lm("mpg ~ wt * hp + qsec", data=mtcars))
    Single term deletions
    <BLANKLINE>
    Model:
    mpg ~ wt * hp + qsec
           Df Sum of Sq    RSS    AIC
    <none>              121.04 52.573
    qsec    1     8.720 129.76 52.799
    wt:hp   1    65.018 186.06 64.331
    """
    terms = linear_model(object, "drop1", one_response=True).terms()
    criterion, test = Criterion.checked(scale, k), match_choice("test", test, _TESTS)
    candidates: Sequence[NamedTerm] | None = droppable(terms) if scope is None else listed_terms(scope)
    if candidates is None:
        candidates = scope_terms(terms, scope)
    check_present(candidates, terms)
    base = SubModel(Pool(object), terms)
    return Comparison(base, base.without(candidates, all_cols), sign=-1).table(candidates, criterion, test)


@method_of(LinearModel)
def add1(
    object: Any, scope: Any = None, scale: float = 0, test: str = "none", x: Any = None, k: float = 2
) -> AnovaTable:
    """Compare a model with each that has one more term. `test` may be "F" or "Chisq".

    `scope` is a list of labels, or the largest model, whose interactions wait until their margins are in.
    All are fitted to the rows that are complete in every candidate. `x`, in R a ready model matrix that
    saves time, is not needed and not read.

    >>> from pylm import add1, lm
    >>> from pylm.datasets import mtcars
    >>> add1(lm("mpg ~ wt", data=mtcars), "~ . * hp + qsec")
    Single term additions
    <BLANKLINE>
    Model:
    mpg ~ wt
           Df Sum of Sq    RSS    AIC
    <none>              278.32 73.217
    hp      1    83.274 195.05 63.840
    qsec    1    82.858 195.46 63.908
    """
    terms = linear_model(object, "add1", one_response=True).terms()
    criterion, test = Criterion.checked(scale, k), match_choice("test", test, _TESTS)
    candidates = [] if scope is None else listed_terms(scope)
    if candidates is None:
        candidates = addable(terms, scope_terms(terms, scope))
    if not candidates:
        raise PylmError('no terms in scope for adding to object: name some, as in scope="~ . + x"')
    family = Family(object, Scope(user_frame()))
    return compare_additions(family, family.member(terms), candidates).table(candidates, criterion, test)
