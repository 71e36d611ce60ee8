"""`optim` and `optimHess`: general-purpose minimisation."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from pylm.errors import PylmError, match_choice, warn
from pylm.minimize.annealing import anneal
from pylm.minimize.bounded import lbfgsb
from pylm.minimize.brent import brent
from pylm.minimize.control import Control, read_control
from pylm.minimize.descent import bfgs, conjugate_gradients
from pylm.minimize.objective import Start, as_numbers, r_arithmetic
from pylm.minimize.problem import Bounds, Outcome, Problem, require_finite
from pylm.minimize.simplex import nelder_mead
from pylm.values.matrix import Matrix
from pylm.values.missing import undefined_as_nan
from pylm.values.record import Record
from pylm.values.vector import Vector

_METHODS = ("Nelder-Mead", "BFGS", "CG", "L-BFGS-B", "SANN", "Brent")
_UNBOUNDED = {"Nelder-Mead": nelder_mead, "BFGS": bfgs, "CG": conjugate_gradients, "SANN": anneal}


def optim(
    par: Any,
    fn: Callable[..., Any],
    gr: Callable[..., Any] | None = None,
    *args: Any,
    method: str = "Nelder-Mead",
    lower: Any = -math.inf,
    upper: Any = math.inf,
    control: Mapping[str, Any] | None = None,
    hessian: bool = False,
    **kwargs: Any,
) -> Record:
    """Minimise `fn` from the starting values `par`, along the path that R takes.

    `par` is a number, a sequence, or a dict, whose names `fn` can then index by. `gr` gives the
    gradient to "BFGS", "CG" and "L-BFGS-B", and the next candidate to "SANN". `lower` and `upper`
    bound "L-BFGS-B" and "Brent". Further arguments go to `fn` and `gr`. `control` holds R's settings:

    - any method: `fnscale` (-1 maximises), `parscale`, `maxit`, `reltol`, `abstol`, `ndeps`,
      `trace` and `REPORT`;
    - "Nelder-Mead": `alpha`, `beta`, `gamma` and `warn_1d_NelderMead`; "CG": `type`;
    - "L-BFGS-B": `lmm`, `factr` and `pgtol`; "SANN": `temp` and `tmax`.

    The result has `par`, `value`, `counts`, `convergence` (0 on success, 1 at `maxit`, 10 for a
    degenerate simplex, 52 for a failure of "L-BFGS-B"), `message` and, if asked for, `hessian`.

    >>> from pylm import optim
    >>> from pylm.datasets import mtcars
    >>> mpg, wt = mtcars["mpg"].to_numpy(), mtcars["wt"].to_numpy()
    >>> fit = optim({"a": 0, "b": 0}, lambda p: ((mpg - p["a"] - p["b"] * wt) ** 2).sum())
    >>> fit.par
            a         b
    37.275657 -5.342921
    >>> fit.counts
    function gradient
          95       NA
    """
    start = Start(par, "par")
    method = match_choice("method", method, _METHODS)
    bounds = _read_bounds(lower, upper, start)
    if bounds is not None and method in _UNBOUNDED:
        warn("bounds can only be used with method L-BFGS-B (or Brent)")
        method = "L-BFGS-B"
    settings = read_control(control, method)
    if method == "Brent":
        settings = settings._replace(parscale=None)
    if method == "Nelder-Mead" and start.values.size == 1 and settings.warn_1d_NelderMead:
        warn('one-dimensional optimization by Nelder-Mead is unreliable:\nuse "Brent" or optimize() directly')
    with r_arithmetic():
        problem = _pose(start, fn, gr, args, kwargs, settings)
        if method == "Brent":
            outcome = _by_brent(problem, settings, bounds)
        elif method == "L-BFGS-B":
            outcome = lbfgsb(problem, settings, bounds)
        else:
            outcome = _UNBOUNDED[method](problem, settings)
        best = outcome.point * problem.parscale
        require_finite(best)
        parts = {
            "par": start.unnamed(best) if method == "Brent" else start.like(best),
            "value": outcome.value * settings.fnscale,
            "counts": Vector(np.array([outcome.evaluations, outcome.gradients]), ("function", "gradient")),
            "convergence": outcome.convergence,
            "message": outcome.message,
        }
        if hessian:
            parts["hessian"] = _hessian(problem, best, None if method == "Brent" else start.names)
    return Record(parts)


def optimHess(
    par: Any,
    fn: Callable[..., Any],
    gr: Callable[..., Any] | None = None,
    *args: Any,
    control: Mapping[str, Any] | None = None,
    **kwargs: Any,
) -> Matrix:
    """Return the Hessian of `fn` at `par` by finite differences, as `optim(hessian=True)` does.

    >>> from pylm import optimHess
    >>> optimHess({"a": 1, "b": 2}, lambda p: p["a"] ** 2 + 3 * p["a"] * p["b"] + 2 * p["b"] ** 2)
      a b
    a 2 3
    b 3 4
    """
    start = Start(par, "par")
    with r_arithmetic():
        problem = _pose(start, fn, gr, args, kwargs, read_control(control, "BFGS"))
        return _hessian(problem, start.values, start.names)


def _pose(start: Start, fn: Any, gr: Any, args: tuple, kwargs: dict, control: Control) -> Problem:
    gradient = None if gr is None else start.bind(gr, "gr", args, kwargs)
    return Problem(start.values, start.bind(fn, "fn", args, kwargs), gradient, control)


def _hessian(problem: Problem, par: np.ndarray, names: Sequence[str] | None) -> Matrix:
    return Matrix(undefined_as_nan(problem.hessian(par)), names, names)


def _read_bounds(lower: Any, upper: Any, start: Start) -> Bounds | None:
    """Return a lower and an upper bound for each parameter, or None if nothing is bounded."""
    if type(lower) is type(upper) is float and -lower == upper == math.inf:
        return None
    bounds = _read_bound(lower, "lower", -math.inf, start), _read_bound(upper, "upper", math.inf, start)
    return bounds if np.isfinite(bounds).any() else None


def _read_bound(given: Any, argument: str, unbounded: float, start: Start) -> np.ndarray:
    """Recycle the bounds as R does; where they bear the names of parameters, match them by name."""
    bound, size = Start(unbounded if given is None else given, argument), start.values.size
    values = bound.values
    if bound.names and start.names and len(set(start.names)) == size and set(bound.names) <= set(start.names):
        by_name = dict(zip(bound.names, values))
        values = as_numbers([by_name.get(name, unbounded) for name in start.names], f"'{argument}'")
    values = np.resize(values if values.size else unbounded, size)
    return np.where(np.isfinite(values), values, unbounded)


def _by_brent(problem: Problem, control: Control, bounds: Bounds | None) -> Outcome:
    if problem.size != 1:
        raise PylmError('method = "Brent" is only available for one-dimensional optimization')
    lower, upper = bounds or (-math.inf, math.inf)
    best = brent(lambda x: problem.value([x]), lower, upper, control.reltol)
    return Outcome(np.array([best]), problem.value([best]), None)
