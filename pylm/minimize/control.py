"""The settings in `optim`'s `control`: their defaults and their checks."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from pylm.errors import PylmError, suggestion, warn
from pylm.minimize.objective import EPSILON, as_number, as_numbers


class Control(NamedTuple):
    """R's settings, under R's names. `parscale` and `ndeps` are None where left at their defaults."""

    trace: int = 0
    fnscale: float = 1.0
    parscale: np.ndarray | None = None
    ndeps: np.ndarray | None = None
    maxit: int = 100
    abstol: float = -math.inf
    reltol: float = math.sqrt(EPSILON)
    alpha: float = 1.0
    beta: float = 0.5
    gamma: float = 2.0
    REPORT: int = 10
    warn_1d_NelderMead: int = 1
    type: int = 1
    lmm: int = 5
    factr: float = 1e7
    pgtol: float = 0.0
    tmax: int = 10
    temp: float = 10.0


_DEFAULTS = {"Nelder-Mead": Control(maxit=500), "SANN": Control(maxit=10_000, REPORT=100)}


def read_control(given: Any, method: str) -> Control:
    """Return the defaults of `method`, overridden by the user's dict."""
    defaults = _DEFAULTS.get(method, Control())
    if given is None or (isinstance(given, list | tuple) and not given):
        return defaults
    if not isinstance(given, Mapping):
        raise PylmError(f"'control' must be a dict such as {{'maxit': 1000}}, not {given!r:.60}")
    settings, unknown = {}, []
    for key in given:
        name = str(key).replace(".", "_")
        if name not in Control._fields:
            unknown.append(str(key))
        elif given[key] is not None:
            settings[name] = _read_setting(name, given[key])
    if unknown:
        hint = suggestion(unknown[0], Control._fields)
        warn(f"unknown names in control: {', '.join(unknown)}{hint and '.'}{hint}")
    if settings.get("trace", 0) < 0:
        warn("read the documentation for 'trace' more carefully")
    if method == "L-BFGS-B" and settings.keys() & {"reltol", "abstol"}:
        warn("method L-BFGS-B uses 'factr' (and 'pgtol') instead of 'reltol' and 'abstol'")
    return defaults._replace(**settings)


def _read_setting(name: str, given: Any) -> Any:
    if name in ("parscale", "ndeps"):
        return as_numbers(given, f"'{name}'")
    return read_like(Control._field_defaults[name], name, given)


def read_like(default: float, name: str, given: Any) -> Any:
    """Return a numeric setting: a whole number where `default` is one, and never NA."""
    number = as_number(given, f"'{name}'")
    is_count = isinstance(default, int)
    if math.isnan(number) or (is_count and math.isinf(number)):
        raise PylmError(f"'{name}' is not {'an integer' if is_count else 'a number'}: it is {number}")
    return int(number) if is_count else number


def require_reports(control: Control, method: str) -> None:
    """Refuse a frequency of reports that is not positive."""
    if control.REPORT <= 0:
        raise PylmError(f'REPORT must be > 0 (method = "{method}")')
