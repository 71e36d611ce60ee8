"""`aov`: a linear model that prints and summarises as an analysis of variance."""

from collections.abc import Collection, Mapping
from typing import Any

from pylm.design.terms import terms_of
from pylm.errors import PylmError
from pylm.language.deparse import deparse
from pylm.language.echo import Caller
from pylm.language.environment import Environment
from pylm.language.syntax import Call
from pylm.linalg.triangle import DEFAULT_TOLERANCE
from pylm.linear.checks import linear_model
from pylm.linear.fit import fit_linear, linear_frame
from pylm.linear.model import LinearModel
from pylm.linear.multivariate import MultivariateModel
from pylm.linear.variance.projections import projections_of
from pylm.linear.variance.summaries import summary_aov
from pylm.linear.variance.text import format_aov
from pylm.models.refitting import recalled
from pylm.models.request import R_TEXT_ARGUMENTS, Request, fit_as_called
from pylm.values.matrix import Matrix

_ROW_CHOICES = ("subset", "weights", "na_action", "offset")


class VarianceModel(LinearModel):
    """What `aov` returns. Its `coef`, `vcov` and `confint` leave out aliased columns."""

    makers = {  # noqa: RUF012
        **LinearModel.makers,
        "coefficients": lambda fit: fit.coef(complete=True),
        "projections": projections_of,
    }

    def absent(self) -> Collection[str]:
        """Return the components that R leaves out of such a fit."""
        return {*super().absent(), *(() if self.request.arguments["projections"] else ("projections",))}

    def coef(self, complete: bool = False) -> Any:
        """Return the estimates; with `complete`, the aliased ones too, as NA."""
        return super().coef(complete)

    def vcov(self, complete: bool = False) -> Matrix:
        """Return the covariance matrix of the estimates; with `complete`, NA for the aliased ones."""
        return super().vcov(complete)

    format = format_aov
    summary = summary_aov  # type: ignore[assignment]


class MultivariateVarianceModel(VarianceModel, MultivariateModel):  # type: ignore[misc]
    """What `aov` returns for a matrix response. As in R, its aliased coefficients are listed."""

    coef, vcov = MultivariateModel.coef, MultivariateModel.vcov


def aov(
    formula: Any,
    data: Any = None,
    projections: bool = False,
    qr: bool = True,
    contrasts: Mapping[str, Any] | None = None,
    *,
    subset: Any = None,
    weights: Any = None,
    na_action: Any = None,
    model: bool = True,
    x: bool = False,
    y: bool = False,
    singular_ok: bool = True,
    offset: Any = None,
    tol: float = DEFAULT_TOLERANCE,
) -> Any:
    """Fit a linear model as `lm` does, and report it by the sum of squares that each term adds in its turn.

    `formula` may be a fit from `lm`. With `projections`, that component splits the response into a
    column for each term. Every function of an `lm` takes the result, and so do `TukeyHSD` and `model_tables`.

    >>> from pylm import aov, summary
    >>> from pylm.datasets import ToothGrowth
    >>> summary(aov("len ~ supp", data=ToothGrowth))[0]["Df"]
    [1]  1 58
    """
    if isinstance(formula, LinearModel) and data is None:
        return _from_fit(formula, locals())
    return fit_as_called(aov, _fit, locals())


def _from_fit(earlier: LinearModel, arguments: dict[str, Any]) -> LinearModel:
    """Fit to the rows, weights and offset that `earlier` had."""
    caller = Caller("aov")
    call = caller.match_call(aov, arguments, R_TEXT_ARGUMENTS)
    taken = {name: earlier.request.arguments[name] for name in _ROW_CHOICES if arguments[name] is None}
    return Request(aov, _fit, call, arguments | taken).carry_out(recalled(earlier, caller.scope))


def _fit(request: Request, environment: Environment) -> LinearModel:
    for variable in terms_of(request.arguments["formula"], environment.data.names).expressions:
        if isinstance(variable, Call) and variable.function == "Error":
            raise PylmError(
                f"aov() fits one error stratum, and {deparse(variable)} asks for more. Where every effect "
                "varies within subjects or blocks, add them as a term (y ~ block + treatment); to test an "
                "effect between them, analyse their means; or fit a mixed model, as with statsmodels"
            )
    frame = linear_frame(request, environment)
    return fit_linear(request, frame, environment, VarianceModel, MultivariateVarianceModel)


def variance_model(model: Any, function: str) -> LinearModel:
    """Return `model` if it is an `aov` fit with one response, or else refuse."""
    if not isinstance(model, VarianceModel):
        raise PylmError(
            f"no applicable method for '{function}' applied to an object of class "
            f'"{type(model).__name__}": pass a fit from aov(); for one from lm(), aov(fit) will do'
        )
    return linear_model(model, function, one_response=True)
