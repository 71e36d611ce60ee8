"""The log-likelihood, and the information criteria (Akaike 1974; Schwarz 1978)."""

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from pylm.base.inputs import as_number
from pylm.errors import PylmError, warn
from pylm.language.deparse import deparse
from pylm.language.echo import Caller
from pylm.printing.numbers import format_number
from pylm.values.printable import Printable
from pylm.values.table import Table


def _keeping_attributes(operation: Callable[[float, float], float]) -> Callable[["LogLik", Any], Any]:
    def method(self: "LogLik", other: Any) -> Any:
        if not isinstance(other, int | float):
            return NotImplemented
        return LogLik(operation(float(self), float(other)), self.df, self.nobs)

    return method


class LogLik(Printable, float):
    """A log-likelihood: a float that knows its `df` and `nobs`, and as in R keeps them in arithmetic."""

    df: int
    nobs: int

    def __new__(cls, value: float, df: int, nobs: int) -> "LogLik":
        self = super().__new__(cls, value)
        self.df, self.nobs = df, nobs
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return LogLik, (float(self), self.df, self.nobs)

    def format(self, digits: int | None = None) -> str:
        """Return R's printed text."""
        return f"'log Lik.' {format_number(self, digits)} (df={format_number(self.df)})"

    def __neg__(self) -> "LogLik":
        return self * -1

    __add__ = __radd__ = _keeping_attributes(operator.add)
    __mul__ = __rmul__ = _keeping_attributes(operator.mul)
    __sub__ = _keeping_attributes(operator.sub)
    __rsub__ = _keeping_attributes(lambda own, other: other - own)
    __truediv__ = _keeping_attributes(operator.truediv)


def normal_log_likelihood(residual_norm: float, count: int, weights: np.ndarray | None = None) -> float:
    """Return the maximised log-likelihood of `count` normal errors whose weighted norm is `residual_norm`."""
    if not residual_norm or not count:
        return math.inf
    log_weights = 0.0 if weights is None else float(np.log(weights[weights > 0]).sum())
    return (log_weights - count * (math.log(2 * math.pi / count) + 1 + 2 * math.log(residual_norm))) / 2


def AIC(object: Any, *others: Any, k: float = 2) -> Any:
    """Return Akaike's criterion, with a penalty of `k` for each parameter; for several models, a table.

    >>> from pylm import AIC, lm
    >>> from pylm.datasets import mtcars
    >>> small, large = lm("mpg ~ wt", data=mtcars), lm("mpg ~ wt + hp", data=mtcars)
    >>> AIC(small, large)
          df      AIC
    small  3 166.0294
    large  4 156.6523
    """
    return _criterion("AIC", (object, *others), lambda count: as_number(k, "k"))


def BIC(object: Any, *others: Any) -> Any:
    """Return Schwarz's Bayesian criterion; for several models, a table.

    >>> from pylm import BIC, lm
    >>> from pylm.datasets import mtcars
    >>> round(BIC(lm("mpg ~ wt", data=mtcars)), 4)
    170.4266
    """
    return _criterion("BIC", (object, *others), math.log)


def _criterion(name: str, models: Sequence[Any], penalty: Callable[[int], float]) -> Any:
    for model in models:
        if not isinstance(model, LogLik) and not hasattr(type(model), "logLik"):
            raise PylmError(
                f"no applicable method for '{name}': it takes fitted models, not a {type(model).__name__}"
            )
    likelihoods = [model if isinstance(model, LogLik) else model.logLik() for model in models]
    values = [-2 * float(each) + penalty(each.nobs) * each.df for each in likelihoods]
    if len(models) == 1:
        return values[0]
    if len({each.nobs for each in likelihoods}) > 1:
        warn("models are not all fitted to the same number of observations")
    labels = [deparse(typed) for typed in Caller(name).positional(models)]
    return Table({"df": np.array([float(each.df) for each in likelihoods]), name: np.array(values)}, labels)
