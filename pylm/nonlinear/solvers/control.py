"""The settings of `nls` and `nlsLM`: their defaults and their checks."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from pylm.errors import PylmError, suggestion, warn
from pylm.minimize.objective import as_number, as_numbers
from pylm.nonlinear.curves.parameters import named_values
from pylm.values.record import Record


class Control(NamedTuple):
    """The settings of Gauss-Newton iteration, under R's names."""

    maxiter: float = 50
    tol: float = 1e-5
    minFactor: float = 1 / 1024
    printEval: bool = False
    warnOnly: bool = False
    scaleOffset: float = 0
    nDcentral: bool = False


class RegionControl(NamedTuple):
    """The settings of the trust region, under minpack.lm's names."""

    ftol: float = 1e-15
    ptol: float = 1e-10
    gtol: float = 0
    diag: Any = None
    epsfcn: float = 0
    factor: float = 100
    maxfev: float | None = None
    maxiter: float = 1000
    nprint: float = 0


DEFAULT_CONTROL = Control()
_PORT_NAMES = {"iter_max": "maxiter", "eval_max": "maxfev", "rel_tol": "ftol", "x_tol": "ptol"}
_PORT_NAMES["maxiter"] = "maxiter"


def nls_control(
    maxiter: int = 50,
    tol: float = 1e-5,
    minFactor: float = 1 / 1024,
    printEval: bool = False,
    warnOnly: bool = False,
    scaleOffset: float = 0,
    nDcentral: bool = False,
) -> Record:
    """Return the settings of `nls`. A dict with some of these names does as well.

    Iteration ends when the relative offset is at most `tol`. It fails after `maxiter` iterations, or when
    a step halved to under `minFactor` still does not help; with `warnOnly` it then warns and returns the fit.
    `scaleOffset` is a floor for the residual standard error in that test, for data with no noise.
    `nDcentral` asks for central differences, and `printEval` prints each trial step.

    >>> from pylm import nls_control
    >>> nls_control(maxiter=200)["maxiter"]
    200
    """
    return Record({name: _checked(name, value) for name, value in dict(locals()).items()})


def nls_lm_control(
    ftol: float = 1e-15,
    ptol: float = 1e-10,
    gtol: float = 0,
    diag: Any = None,
    epsfcn: float = 0,
    factor: float = 100,
    maxfev: int | None = None,
    maxiter: int = 1000,
    nprint: int = 0,
) -> Record:
    """Return the settings of `nlsLM`. A dict with some of these names does as well.

    Iteration ends when a full step would lower the sum of squares by a share of at most `ftol`, or change
    each parameter by a share of at most `ptol`; or when no column of the gradient has a cosine over `gtol`
    with the residuals. It fails after `maxiter` iterations or `maxfev` evaluations. `diag` fixes the scale of
    each parameter, and the first step is at most `factor` times the scaled start. A positive `nprint` prints
    the iterations. `epsfcn` has no effect: differences choose their own step.

    >>> from pylm import nls_lm_control
    >>> nls_lm_control(ftol=1e-8)["ftol"]
    1e-08
    """
    return Record({name: _checked(name, value) for name, value in dict(locals()).items()})


def _checked(name: str, value: Any) -> Any:
    if name in ("diag", "maxfev") and (value is None or not np.size(value)):
        return None
    if name == "diag":
        scales = as_numbers(value, "'diag'")
        if not ((scales > 0) & (scales < math.inf)).all():
            raise PylmError(f"'diag' must be positive and finite, not {value!r:.60}")
        return scales
    number = as_number(value, f"'{name}'")
    if not number >= 0 or (name == "factor" and not number):
        raise PylmError(f"'{name}' must be {'positive' if name == 'factor' else '0 or more'}, not {number:g}")
    if isinstance(Control._field_defaults.get(name), bool):
        return bool(number)
    return value if type(value) is int else number


def read_settings(given: Any, algorithm: str) -> dict[str, Any]:
    """Return the settings that the user gave for `algorithm`, checked."""
    named = {} if given is None or (isinstance(given, list | tuple) and not given) else named_values(given)
    if named is None:
        raise PylmError(f"'control' must be a dict such as {{'maxiter': 200}}, not {given!r:.60}")
    # Users of minpack.lm pass it nls.control() too.
    others = {"LM": RegionControl._fields, "port": tuple(_PORT_NAMES)}.get(algorithm, ())
    settings, names = {}, (*Control._fields, *others)
    for key, value in named.items():
        if (name := str(key).replace(".", "_")) in names:
            settings[name] = _checked(name, value)
        else:
            warn(f"unknown name in control, which is ignored: '{key}'.{suggestion(name, names)}")
    return settings


def gauss_newton_control(settings: Mapping[str, Any]) -> Control:
    """Return R's settings, with the user's in the place of the defaults."""
    if not settings:
        return DEFAULT_CONTROL
    return Control(**{name: value for name, value in settings.items() if name in Control._fields})


def region_control(settings: Mapping[str, Any]) -> RegionControl:
    """Return the settings of the trust region, given under the names of minpack.lm or of Port."""
    renamed = {_PORT_NAMES.get(name, name): value for name, value in settings.items()}
    return RegionControl(**{name: value for name, value in renamed.items() if name in RegionControl._fields})
