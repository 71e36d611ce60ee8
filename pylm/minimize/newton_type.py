"""`nlm`: minimisation by a Newton-type method."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from pylm.errors import PylmError
from pylm.minimize import newton
from pylm.minimize.control import read_like
from pylm.minimize.newton import Iterate, Limits
from pylm.minimize.objective import Start, as_numbers, r_arithmetic, require_room_for_square
from pylm.minimize.surface import Surface
from pylm.values.matrix import Matrix
from pylm.values.missing import undefined_as_nan
from pylm.values.record import Record
from pylm.values.vector import Vector

_FULL_DIGITS = 15
_VERDICTS = {
    newton.FLAT: "Relative gradient close to zero.\nCurrent iterate is probably solution.",
    newton.STILL: "Successive iterates within tolerance.\nCurrent iterate is probably solution.",
    newton.STUCK: (
        "Last global step failed to locate a point lower than x.\n"
        "Either x is an approximate local minimum of the function,\n"
        "the function is too non-linear for this algorithm,\nor steptol is too large."
    ),
    newton.OUT_OF_ITERATIONS: "Iteration limit exceeded.  Algorithm failed.",
    newton.RUNAWAY: (
        "Maximum step size exceeded 5 consecutive times.\nEither the function is unbounded below,\n"
        "becomes asymptotic to a finite value\nfrom above in some direction,\nor stepmx is too small."
    ),
}


def nlm(
    f: Callable[..., Any],
    p: Any,
    *args: Any,
    hessian: bool = False,
    typsize: Any = None,
    fscale: float = 1,
    print_level: int = 0,
    ndigit: int = 12,
    gradtol: float = 1e-6,
    stepmax: float | None = None,
    steptol: float = 1e-6,
    iterlim: int = 100,
    check_analyticals: bool = True,
    **kwargs: Any,
) -> Record:
    """Minimise `f` from the starting values `p`, along the path that R takes.

    `f` returns a number. Where R's would attach derivatives as attributes, it returns
    `(value, gradient)` or `(value, gradient, hessian)`. Further arguments go to `f`. `typsize` and
    `fscale` are the sizes expected of the parameters and of `f`, and `ndigit` counts its good digits.

    The result has `minimum`, `estimate`, `gradient`, `hessian` if asked for, `code` and `iterations`.
    The code is 1 for a gradient within `gradtol`, 2 for a step within `steptol`, 3 if no lower point
    was found, 4 at `iterlim`, and 5 after five steps running of length `stepmax`.

    >>> from pylm import nlm
    >>> fit = nlm(lambda p, a: ((p - a) ** 2).sum() + 1, [10, 10], a=[3, 5])
    >>> fit.estimate.round(4)
    [1] 3 5
    >>> nlm(lambda p: (((p - 2) ** 2).sum(), 2 * (p - 2)), [10, 10]).code
    1
    """
    start = Start(p, "p")
    _check_start(start.values)
    if print_level not in (0, 1, 2):
        raise PylmError("'print.level' must be in {0,1,2}")
    digits = read_like(0, "ndigit", ndigit)
    if digits == 0:
        raise PylmError("minimization function has no good digits in nlm: 'ndigit' must be positive")

    def report(iterate: Iterate, step: np.ndarray) -> None:
        if print_level == 2 or (print_level == 1 and iterate.number == 0):
            _print_iterate(iterate, step)

    with r_arithmetic():
        limits = _read_limits(start.values, typsize, fscale, gradtol, stepmax, steptol, iterlim)
        function = start.bind(f, "f", args, kwargs)
        surface = Surface(function, start.values, limits.typsize, digits if digits > 0 else _FULL_DIGITS)
        if check_analyticals:
            surface.check_derivatives(start.values, limits.fscale)
        last, code = newton.descend(surface, start.values, limits, report)
        if print_level:
            _print_iterate(last, None)
            print(_VERDICTS[code], end="\n\n")
        parts: dict[str, Any] = {
            "minimum": last.value,
            "estimate": start.unnamed(last.point),
            "gradient": start.unnamed(undefined_as_nan(last.gradient)),
        }
        if hessian:
            parts["hessian"] = Matrix(undefined_as_nan(surface.final_hessian(last.point, last.value)))
    return Record(parts | {"code": code, "iterations": last.number})


def _check_start(start: np.ndarray) -> None:
    if not start.size:
        raise PylmError("invalid parameter length: 'p' is empty")
    if not np.isfinite(start).all():
        raise PylmError(f"missing value in parameter: 'p' must be finite, not {start}")
    require_room_for_square(start.size, "nlm")


def _read_limits(
    start: np.ndarray, typsize: Any, fscale: Any, gradtol: Any, stepmax: Any, steptol: Any, iterlim: Any
) -> Limits:
    sizes = np.ones(start.size) if typsize is None else abs(as_numbers(typsize, "'typsize'"))
    if sizes.size != start.size or not np.isfinite(sizes).all():
        raise PylmError(f"conflicting parameter lengths: 'typsize' must hold {start.size} finite numbers")
    sizes[sizes == 0] = 1
    longest = 0 if stepmax is None else read_like(0.0, "stepmax", stepmax)
    limits = Limits(
        typsize=sizes,
        fscale=abs(read_like(0.0, "fscale", fscale)) or 1.0,
        gradtol=read_like(0.0, "gradtol", gradtol),
        stepmax=longest if longest > 0 else max(1000 * math.hypot(*(start / sizes)), 1000),
        steptol=read_like(0.0, "steptol", steptol),
        iterlim=read_like(0, "iterlim", iterlim),
    )
    if limits.iterlim <= 0:
        raise PylmError("invalid iteration limit in nlm: 'iterlim' must be positive")
    if limits.gradtol < 0:
        raise PylmError("invalid gradient tolerance in nlm: 'gradtol' must not be negative")
    return limits


def _print_iterate(iterate: Iterate, step: np.ndarray | None) -> None:
    print(f"iteration = {iterate.number}")
    if step is not None:
        print(f"Step:\n{Vector(step)}")
    print(f"Parameter:\n{Vector(iterate.point)}")
    print(f"Function Value\n{Vector(np.array([iterate.value]))}")
    print(f"Gradient:\n{Vector(iterate.gradient)}\n")
