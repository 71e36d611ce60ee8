"""`step` and `stepAIC` for linear models."""

from collections.abc import Callable, Sequence
from typing import Any

from pylm.design.terms import terms_of
from pylm.language.formula import Formula
from pylm.language.scope import Scope, user_frame
from pylm.language.syntax import Argument, Call
from pylm.linear.checks import linear_model
from pylm.linear.model import LinearModel
from pylm.linear.selection.single_terms import Comparison, Criterion, compare_additions
from pylm.linear.selection.submodels import Family, SubModel
from pylm.models.model import method_of
from pylm.models.search import Changes, stepwise
from pylm.models.term_scope import NamedTerm


class _LinearStage:
    """A `Stage` of the search, known by its triangular factor alone."""

    def __init__(self, family: Family, rule: Criterion, fit: SubModel) -> None:
        self.family, self.rule, self.fit = family, rule, fit
        self.terms, self.row_count, self.df_residual = fit.terms, fit.pool.row_count, fit.df_residual
        unit = fit.pool.response_norm
        self.deviance = fit.left * unit * unit
        self.criterion, self.criterion_name = (
            float(rule.of(fit.left, unit, fit.rank, fit.pool.nobs)),
            rule.name,
        )

    def deletions(self, candidates: Sequence[NamedTerm]) -> Changes:
        return Comparison(self.fit, self.fit.without(candidates), sign=-1).changes(self.rule)

    def additions(self, candidates: Sequence[NamedTerm]) -> Changes:
        return compare_additions(self.family, self.fit, candidates).changes(self.rule)

    def moved(self, formula: Formula) -> "_LinearStage":
        return _LinearStage(self.family, self.rule, self.family.member(terms_of(formula)))

    def model(self) -> LinearModel:
        first, formula = self.family.fit, self.terms.source
        if formula != first.formula():
            return self.family.refitted(formula)
        # The same fit, under a call that spells its formula out.
        twin, call = object.__new__(type(first)), first.request.call
        call = Call(call.function, (Argument("formula", formula.expr), *call.arguments[1:]))
        vars(twin).update(vars(first), request=first.request._replace(call=call))
        return twin


def _start(model: Any, function: str, scale: Any, k: Any) -> _LinearStage:
    family = Family(linear_model(model, function, one_response=True), Scope(user_frame()))
    return _LinearStage(family, Criterion.checked(scale, k), family.member(model.terms()))


@method_of(LinearModel)
def step(
    object: Any,
    scope: Any = None,
    scale: float = 0,
    direction: str | None = None,
    trace: int = 1,
    keep: Callable[[Any, float], Any] | None = None,
    steps: int = 1000,
    k: float = 2,
) -> Any:
    """Choose terms by AIC, one at a time, and return the last model. Its `["anova"]` lists the steps.

    `scope` is the largest model, or a dict of the `"lower"` and `"upper"` ones; in these formulas `.` stands
    for the terms of `object`. `direction` is "both", "backward" (the default without a scope) or "forward".
    `k=log(n)` gives BIC. `keep(model, aic)` is called at each step, and `["keep"]` holds what it returned.

    >>> from pylm import lm, step
    >>> from pylm.datasets import mtcars
    >>> step(lm("mpg ~ 1", data=mtcars), "~ wt + qsec + drat", trace=0)["anova"]
        Step Df  Deviance Resid. Df Resid. Dev       AIC
    1        NA        NA        31  1126.0472 115.94345
    2   + wt -1 847.72525        30   278.3219  73.21736
    3 + qsec -1  82.85831        29   195.4636  63.90843
    4 + drat -1  11.94206        28   183.5216  63.89108
    """
    return stepwise(_start(object, "step", scale, k), scope, direction, trace, keep, steps, has_heading=False)


@method_of(LinearModel)
def stepAIC(
    object: Any,
    scope: Any = None,
    scale: float = 0,
    direction: str | None = None,
    trace: int = 1,
    keep: Callable[[Any, float], Any] | None = None,
    steps: int = 1000,
    use_start: bool = False,
    k: float = 2,
) -> Any:
    """Search as `step` does; `["anova"]` prints under a heading. `use_start` means nothing to a linear model.

    >>> from pylm import formula, lm, stepAIC
    >>> from pylm.datasets import mtcars
    >>> formula(stepAIC(lm("mpg ~ .", data=mtcars), trace=False))
    mpg ~ wt + qsec + am
    """
    return stepwise(
        _start(object, "stepAIC", scale, k), scope, direction, trace, keep, steps, has_heading=True
    )
