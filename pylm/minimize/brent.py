"""Minimisation in one dimension, after Brent (1973), Algorithms for Minimization without Derivatives."""

import math
from collections.abc import Callable
from typing import Any

from pylm.errors import PylmError
from pylm.minimize.objective import (
    EPSILON,
    Scalar,
    as_number,
    as_numbers,
    finite_stand_in,
    r_arithmetic,
    with_arguments,
)
from pylm.values.matrix import Matrix
from pylm.values.record import Record
from pylm.values.vector import Vector

_GOLDEN_SECTION = (3 - math.sqrt(5)) / 2
_RESOLUTION = math.sqrt(EPSILON)

_Probe = tuple[float, float]  # a point and the objective there


def optimize(
    f: Callable[..., Any],
    interval: Any = None,
    *args: Any,
    lower: Any = None,
    upper: Any = None,
    maximum: bool = False,
    tol: float = EPSILON**0.25,
    **kwargs: Any,
) -> Record:
    """Find a minimum, or a maximum, of a function of one number within an interval.

    The ends are `interval`, or `lower` and `upper`; `tol` is the accuracy wanted in the position.
    Further arguments go to `f`. `optimise` is the same function.

    >>> from pylm import optimize
    >>> optimize(lambda x, a: (x - a) ** 2 + 1, [0, 1], a=1 / 3)
    $minimum
    [1] 0.3333333
    <BLANKLINE>
    $objective
    [1] 1
    <BLANKLINE>
    """
    function = with_arguments(f, "f", args, kwargs)
    if lower is None or upper is None:
        ends = as_numbers([] if interval is None else interval, "'interval'")
        if not ends.size:
            raise PylmError("optimize needs 'interval', or both 'lower' and 'upper'")
        lower, upper = ends.min() if lower is None else lower, ends.max() if upper is None else upper
    sign, what = -1 if maximum else 1, "invalid function value in 'optimize': 'f'"
    with r_arithmetic():
        best = brent(lambda x: sign * as_number(function(Scalar(x)), what), lower, upper, tol)
        objective = function(Scalar(best))
    # As in R, the value keeps the names or the dimensions that the function gives it.
    if not isinstance(objective, Vector | Matrix):
        objective = as_number(objective, what)
    return Record({"maximum" if maximum else "minimum": best, "objective": objective})


optimise = optimize


def brent(objective: Callable[[float], float], lower: Any, upper: Any, tol: Any) -> float:
    """Check the interval and the tolerance, and return where `objective` has a local minimum."""
    low, high, tol = as_number(lower, "'lower'"), as_number(upper, "'upper'"), as_number(tol, "'tol'")
    if not math.isfinite(high - low) or not math.isfinite(high + low):
        raise PylmError(f"'lower' and 'upper' must be finite values, not {low} and {high}")
    if low >= high:
        raise PylmError(f"'xmin' not less than 'xmax': the interval from {low} to {high} is empty")
    if not 0 < tol < math.inf:
        raise PylmError(f"invalid 'tol' value: it must be positive, not {tol}")

    def probe(x: float) -> _Probe:
        value = objective(x)
        return x, value if math.isfinite(value) else finite_stand_in(value)

    return _search(probe, low, high, tol)


def _search(probe: Callable[[float], _Probe], low: float, high: float, tol: float) -> float:
    """Narrow the interval by parabolic steps where they behave, and by golden section where not."""
    best = second = third = probe(low + _GOLDEN_SECTION * (high - low))
    step = earlier_step = 0.0
    while True:
        x, middle = best[0], (low + high) * 0.5
        least = _RESOLUTION * abs(x) + tol / 3
        if abs(x - middle) <= 2 * least - (high - low) * 0.5:
            return x
        above, below = _parabolic_step(best, second, third) if abs(earlier_step) > least else (0.0, 0.0)
        is_slow = abs(above) >= abs(below * 0.5 * earlier_step)
        if is_slow or above <= below * (low - x) or above >= below * (high - x):
            earlier_step = (high if x < middle else low) - x
            step = _GOLDEN_SECTION * earlier_step
        else:
            earlier_step, step = step, above / below if below else math.nan
            if min(x + step - low, high - (x + step)) < 2 * least:
                step = least if x < middle else -least
        new = probe(x + (step if abs(step) >= least else least if step > 0 else -least))
        if new[1] <= best[1]:
            low, high = (low, x) if new[0] < x else (x, high)
            best, second, third = new, best, second
            continue
        low, high = (new[0], high) if new[0] < x else (low, new[0])
        if new[1] <= second[1] or second[0] == x:
            second, third = new, second
        elif new[1] <= third[1] or third[0] in (x, second[0]):
            third = new


def _parabolic_step(best: _Probe, second: _Probe, third: _Probe) -> tuple[float, float]:
    """Return the step to the vertex of the parabola through three points, as a fraction."""
    to_second, to_third = best[0] - second[0], best[0] - third[0]
    first_term, second_term = to_second * (best[1] - third[1]), to_third * (best[1] - second[1])
    above, below = to_third * second_term - to_second * first_term, (second_term - first_term) * 2
    return (-above, below) if below > 0 else (above, -below)
