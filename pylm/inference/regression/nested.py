"""Wald and likelihood-ratio tests along a sequence of nested models."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from pylm.design.terms import update_formula
from pylm.errors import PylmError, match_choice, suggestion, warn
from pylm.inference.regression.estimates import estimates_of
from pylm.inference.regression.fits import aliased_error, any_fit, check_residuals
from pylm.inference.regression.hypothesis import TESTS, wald_columns
from pylm.language.formula import as_formula, is_formula
from pylm.language.scope import Scope, user_frame
from pylm.language.syntax import Constant, variable_names
from pylm.linear.fit import lm
from pylm.linear.model import LinearModel
from pylm.linear.multivariate import MultivariateModel
from pylm.models.comparison import comparable, model_lines
from pylm.models.model import Model
from pylm.models.refitting import recalled, refit
from pylm.values.anova_table import AnovaTable
from pylm.values.missing import NA

Namer = Callable[[Any], Any] | None


def waldtest(
    object: Any, *others: Any, vcov: Any = None, test: str | None = None, name: Namer = None, data: Any = None
) -> AnovaTable:
    """Test each model against the one before it, by the coefficients that only the larger of the two has.

    `object` is a fit, or a formula to fit to `data`. Each of the `others` is a fit, an update formula, or
    terms to drop from the model before it, by label or by number from 1; by default all are dropped. `vcov`
    is a function of a model, or for two models the larger one's matrix. `test` is "F" (the default for
    `lm`) or "Chisq". `name` is a function that describes a model in the heading.

    >>> from pylm import lm, vcovHC, waldtest
    >>> from pylm.datasets import mtcars
    >>> waldtest(lm("mpg ~ wt + drat", data=mtcars), "drat", vcov=vcovHC)["Df"]
    [1] NA -1
    """
    models = _sequence("waldtest", object, others, data)
    test = match_choice("test", test or TESTS[not isinstance(models[0], LinearModel)], TESTS)
    if len(models) > 2 and vcov is not None and not callable(vcov):
        raise PylmError("to compare more than 2 models 'vcov' needs to be a function, such as vcovHC")
    df = np.array([model.df_residual for model in models], dtype=float)
    changes = np.append(NA, -np.diff(df))
    statistics = np.array([NA, *(_wald_statistic(*pair, vcov) for pair in pairwise(models))])
    tests = wald_columns(test, statistics, np.abs(changes), np.minimum(df, np.roll(df, 1)))
    return AnovaTable({"Res.Df": df, "Df": changes} | tests, None, ["Wald test\n", _described(models, name)])


def lrtest(object: Any, *others: Any, name: Namer = None, data: Any = None) -> AnovaTable:
    """Test each model against the one before it, by twice the difference of their log-likelihoods.

    The arguments are those of `waldtest`.

    >>> from pylm import lm, lrtest
    >>> from pylm.datasets import mtcars
    >>> round(lrtest(lm("mpg ~ wt + hp", data=mtcars), ". ~ . - hp")[1, "Chisq"], 3)
    11.377
    """
    models = _sequence("lrtest", object, others, data)
    likelihoods = [model.logLik() for model in models]
    values = np.array([float(each) for each in likelihoods])
    df = np.array([each.df for each in likelihoods], dtype=float)
    with np.errstate(invalid="ignore"):
        changes, statistics = np.append(NA, np.diff(df)), np.append(NA, 2 * np.abs(np.diff(values)))
    tests = wald_columns("Chisq", statistics, np.abs(changes), None)
    # Models of one size are the same model, or are not nested.
    tests["Pr(>Chisq)"][changes == 0] = np.where(statistics[changes == 0] == 0, 1.0, NA)
    columns = {"#Df": df, "LogLik": values, "Df": changes} | tests
    return AnovaTable(columns, None, ["Likelihood ratio test\n", _described(models, name)])


def _described(models: Sequence[Model], name: Namer) -> str:
    if name is None:
        return model_lines(models)
    return "\n".join(f"Model {place}: {name(model)}" for place, model in enumerate(models, start=1))


def _sequence(function: str, first: Any, others: Sequence[Any], data: Any) -> list[Any]:
    """Return the fits that the arguments stand for, if they can be compared."""
    models = [any_fit(function, lm(first, data) if is_formula(first) else first)]
    for other in others or [None]:
        models.append(other if isinstance(other, Model) else _changed(function, models[-1], other))
    for place, model in enumerate(models, start=1):
        if isinstance(model, MultivariateModel):
            raise PylmError(f"{function}() takes models of one response: for several, use anova()")
        if model.formula().left != models[0].formula().left:
            raise PylmError(
                f"the response of model {place}, {model.formula()}, differs from that of model 1: "
                "only models of one response can be compared"
            )
        if model.nobs() != models[0].nobs() and model.frame.rows.count == models[0].frame.rows.count:
            raise PylmError(
                f"models were not all fitted to the same size of dataset: see model {place}'s weights"
            )
    is_given = any(isinstance(other, Model) for other in others)
    if is_given or models[-1].frame.rows.count != models[0].frame.rows.count:
        comparable(models, Model, "lm() or nls()")
    return models


def _changed(function: str, model: Model, change: Any) -> Model:
    """Return `model` refitted to its own rows: by an update formula, or less some terms (None: all)."""
    if not isinstance(model, LinearModel):
        raise PylmError(f"a nonlinear model has no terms to drop: give {function}() the other fit itself")
    if change is None:
        change = ". ~ 1" if model.frame.terms.has_intercept else ". ~ 0"
        change += "".join(f" + {model.frame.terms.labels[place]}" for place in model.frame.terms.offsets)
    elif not is_formula(change) or (isinstance(change, str) and "~" not in change):
        change = " - ".join([". ~ .", *_dropped_terms(model.frame.terms.term_labels, change)])
    formula = as_formula(change)
    changes: dict[str, Any] = {"formula": update_formula(model.formula(), formula)}
    if (kept := model.frame.rows.kept) is not None:  # without a variable, rows that lack it would come back
        changes["subset"] = Constant(kept + 1.0)
    return refit(model, recalled(model, Scope(user_frame()), variable_names(formula.expr)), changes)


def _dropped_terms(labels: list[str], chosen: Any) -> list[str]:
    numbered: dict[Any, str] = dict(enumerate(labels, start=1)) | {label: label for label in labels}
    wanted = np.ravel(np.asarray(chosen, dtype=object)).tolist()
    is_known = [isinstance(each, str | int | float) and each in numbered for each in wanted]
    if not all(is_known):
        unknown = wanted[is_known.index(False)]
        fault = f"terms specified that are not in the model: {unknown!r}.{suggestion(str(unknown), labels)}"
        if not any(is_known):
            raise PylmError(f"empty model specification: {fault}")
        warn(fault)
    return [numbered[each] for each, known in zip(wanted, is_known) if known]


def _wald_statistic(before: Any, after: Any, vcov: Any) -> float:
    larger, smaller = (before, after) if before.df_residual < after.df_residual else (after, before)
    own, other = estimates_of(larger), estimates_of(smaller)
    if aliased := own.aliased() or other.aliased():
        raise aliased_error(aliased, "leave them out, or compare the models with anova()")
    if not set(other.names) < set(own.names):
        raise PylmError(
            f"nesting of models cannot be determined: the coefficients of {smaller.formula()} must be some, "
            f"and not all, of those of {larger.formula()}"
        )
    if isinstance(larger, LinearModel):
        check_residuals(larger)
        if not np.array_equal(larger.frame.offset, smaller.frame.offset):  # type: ignore[arg-type]
            raise PylmError("models are not nested: their offsets differ; test that with linearHypothesis()")
    estimates, shared = own if vcov is None else estimates_of(larger, vcov), set(other.names)
    return estimates.part([j for j, name in enumerate(own.names) if name not in shared]).wald_statistic()
