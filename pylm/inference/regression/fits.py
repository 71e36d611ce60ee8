"""Which models a test serves, and what it calls them."""

import sys
from typing import Any

from pylm.errors import PylmError
from pylm.language.deparse import deparse_lines
from pylm.language.echo import Caller
from pylm.language.formula import is_formula
from pylm.linalg.triangle import norm
from pylm.linear.fit import lm
from pylm.linear.model import LinearModel
from pylm.linear.multivariate import MultivariateModel
from pylm.models.model import Model

_ROUNDING_ERROR = 1e-14


def refusal(function: str, x: Any, served: str) -> PylmError:
    """Return the error for an argument of a kind that `function` cannot serve."""
    kind = x.request.function.__name__ if isinstance(x, Model) else type(x).__name__
    return PylmError(
        f"no applicable method for '{function}' applied to an object of class \"{kind}\": it takes {served}"
    )


def any_fit(function: str, model: Any) -> Model:
    """Return `model`, which must be a fit."""
    if not isinstance(model, Model):
        raise refusal(function, model, "a fit from lm(), aov() or nls()")
    return model


def linear_fit(function: str, model: Any, several_responses: bool = False) -> LinearModel:
    """Return `model`, which must be linear, and have one response unless `several_responses` will do."""
    if not isinstance(model, LinearModel):
        raise refusal(function, model, "a fit from lm() or aov()")
    if isinstance(model, MultivariateModel) and not several_responses:
        raise PylmError(
            f"{function}() takes a model of one response: fit each column of {model.frame.names[0]} alone"
        )
    return model


def fit_or_formula(function: str, model: Any, data: Any, **arguments: Any) -> LinearModel:
    """Return the linear fit that is given, or that of a formula with `data` and further arguments of `lm`."""
    return linear_fit(function, lm(model, data, **arguments) if is_formula(model) else model)


def typed_model(function: str, model: Any) -> str:
    """Return what the user typed for the argument `formula`, as the `data:` line shows it."""
    return "".join(deparse_lines(Caller(function).argument(0, "formula", model, is_r_text=True)))


def check_residuals(fit: LinearModel) -> None:
    """Refuse a fit whose residuals are only rounding error."""
    if not fit.df_residual:
        raise PylmError("residual df = 0: the model has as many coefficients as rows; fit fewer terms")
    if fit.triangle.residual_norm() <= _ROUNDING_ERROR * norm(fit.triangle.effects[:, 0]):
        raise PylmError(
            "residual sum of squares is 0 (within rounding error): "
            f"the model fits '{fit.frame.names[0]}' exactly, which leaves nothing to test against"
        )


def aliased_error(names: list[str], way_out: str) -> PylmError:
    """Return the error for a model that lacks estimates of the coefficients `names`."""
    return PylmError(f"there are aliased coefficients in the model ({listed(names)}): {way_out}")


def aliased_names(fit: LinearModel) -> list[str]:
    """Return the names of the columns that have no estimate."""
    return [fit.design.plan.names[column] for column in fit.triangle.pivot[fit.triangle.rank :]]


def listed(names: Any, most: int = 10) -> str:
    """Return the first few of `names`, for a message."""
    return ", ".join(names[:most]) + ", ..." * (len(names) > most)


def note(text: str) -> None:
    """Write a remark to standard error, as R's `message` does."""
    print(text, file=sys.stderr)
