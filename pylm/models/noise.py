"""The spread of a new observation about its mean, for prediction intervals."""

from typing import Any

import numpy as np

from pylm.errors import PylmError, warn
from pylm.language import kinds
from pylm.language.data import Data
from pylm.language.environment import Environment
from pylm.language.evaluate import evaluate
from pylm.language.parser import parse
from pylm.language.reading import read_value
from pylm.language.scope import Scope, user_frame
from pylm.models.model import Model


def noise_of_new_rows(
    fit: Model, newdata: Any, count: int, sigma: float, pred_var: Any, weights: Any
) -> np.ndarray:
    """Return the standard deviation of a new observation in each row."""
    if newdata is None:
        warn("predictions on current data refer to _future_ responses")
    if pred_var is not None:
        return np.sqrt(_per_row("pred_var", pred_var, count))
    if weights is None and fit.frame.weights is not None:
        if newdata is None:
            warn("assuming prediction variance inversely proportional to weights used for fitting")
            weights = fit.frame.weights
        else:
            warn("Assuming constant prediction variance even though model fit is weighted: pass weights=")
    if isinstance(weights, str):
        environment = Environment(
            Data(fit.source if newdata is None else newdata, "newdata"), Scope(user_frame())
        )
        weights = evaluate(parse(weights.lstrip().removeprefix("~")), environment)
    return sigma / np.sqrt(_per_row("weights", 1.0 if weights is None else weights, count))


def _per_row(argument: str, given: Any, count: int) -> np.ndarray:
    numbers = kinds.numbers(read_value(given, argument, copy=False), f"'{argument}'").ravel()
    if len(numbers) not in (1, count) or (numbers < 0).any():
        raise PylmError(
            f"'{argument}' must be one number, or one for each of the {count} rows, and not negative"
        )
    return numbers
