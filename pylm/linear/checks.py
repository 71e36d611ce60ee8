"""The check with which every function of a linear model begins."""

from typing import Any

from pylm.errors import PylmError
from pylm.linear.model import LinearModel


def linear_model(model: Any, function: str, one_response: bool = False) -> LinearModel:
    """Return `model` if `function` can serve it, or else refuse."""
    if not isinstance(model, LinearModel):
        raise PylmError(
            f"no applicable method for '{function}' applied to an object of class "
            f'"{type(model).__name__}": pass a linear model, as from lm() or aov()'
        )
    if one_response and model.errors.shape[1] > 1:
        raise multiple_responses(model, f"{function}()")
    return model


def multiple_responses(model: LinearModel, what: str) -> PylmError:
    """Return the refusal of `what` for a fit with several responses."""
    return PylmError(
        f"{what} takes one response, not multiple responses: fit each column of {model.frame.names[0]} alone"
    )
