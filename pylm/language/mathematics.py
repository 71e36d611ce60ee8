"""R's mathematical functions, on bare float arrays."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import special


def _log(x: Any, base: Any = None) -> Any:
    if base is None:
        return np.log(x)
    exact = {10.0: np.log10, 2.0: np.log2}.get(float(np.ravel(base)[0])) if np.size(base) == 1 else None
    return exact(x) if exact else np.log(x) / np.log(base)


def _plogis(q: Any, location: Any = 0.0, scale: Any = 1.0) -> Any:
    return special.expit((q - location) / scale)


def _qlogis(p: Any, location: Any = 0.0, scale: Any = 1.0) -> Any:
    return location + scale * special.logit(p)


def _atan2(y: Any, x: Any) -> Any:
    return np.arctan2(y, x)


def _of_one(function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """A ufunc would take a second argument for the place to write to."""
    return lambda x: function(x)


_OF_ONE_ARGUMENT: dict[str, Callable[[Any], Any]] = {
    "abs": np.abs, "sign": np.sign, "sqrt": np.sqrt, "exp": np.exp, "expm1": np.expm1,
    "log10": np.log10, "log2": np.log2, "log1p": np.log1p,
    "floor": np.floor, "ceiling": np.ceil, "trunc": np.trunc,
    "sin": np.sin, "cos": np.cos, "tan": np.tan, "asin": np.arcsin, "acos": np.arccos, "atan": np.arctan,
    "sinh": np.sinh, "cosh": np.cosh, "tanh": np.tanh,
    "asinh": np.arcsinh, "acosh": np.arccosh, "atanh": np.arctanh,
    "sinpi": lambda x: special.sindg(180 * x), "cospi": lambda x: special.cosdg(180 * x),
    "tanpi": lambda x: special.tandg(180 * x),
    "gamma": special.gamma, "lgamma": special.gammaln, "digamma": special.digamma,
    "trigamma": lambda x: special.polygamma(1, x),
    "factorial": lambda x: special.gamma(x + 1), "lfactorial": lambda x: special.gammaln(x + 1),
}  # fmt: skip

# Each works element by element, and broadcasts its arguments.
ELEMENTWISE: dict[str, Callable[..., Any]] = {
    **{name: _of_one(function) for name, function in _OF_ONE_ARGUMENT.items()},
    "log": _log,
    "logb": _log,
    "atan2": _atan2,
    "plogis": _plogis,
    "qlogis": _qlogis,
    "beta": lambda a, b: special.beta(a, b),
    "lbeta": lambda a, b: special.betaln(a, b),
    "choose": lambda n, k: special.binom(n, k),
    "lchoose": lambda n, k: np.log(np.abs(special.binom(n, k))),
}
