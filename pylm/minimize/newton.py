"""`nlm`'s iteration: Newton steps with a line search.

It follows Schnabel, Koontz and Weiss (1985), A modular system of algorithms for unconstrained
minimization, and algorithms A6.3.1 and A7.2.1 of Dennis and Schnabel (1983).
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pylm.minimize.model_hessian import SecantFactor, newton_step, positive_factor
from pylm.minimize.objective import LARGEST
from pylm.minimize.sums import dot
from pylm.minimize.surface import Surface

FLAT, STILL, STUCK, OUT_OF_ITERATIONS, RUNAWAY = 1, 2, 3, 4, 5
_SUFFICIENT_DECREASE = 1e-4
_MOST_LONG_STEPS = 5


class Limits(NamedTuple):
    """`nlm`'s arguments that scale and stop the search."""

    typsize: np.ndarray
    fscale: float
    gradtol: float
    stepmax: float
    steptol: float
    iterlim: int


class Iterate(NamedTuple):
    """A point that the search has reached."""

    number: int
    point: np.ndarray
    value: float
    gradient: np.ndarray


def descend(
    surface: Surface, start: np.ndarray, limits: Limits, report: Callable[[Iterate, np.ndarray], None]
) -> tuple[Iterate, int]:
    """Return the last iterate and the exit code. `report` sees each other iterate, and the step to it."""
    now = Iterate(0, start, surface.first_value, surface.gradient(start, surface.first_value))
    if _is_flat(surface, now, limits):
        return now, FLAT
    report(now, np.zeros(start.size))
    scale, long_steps = 1 / limits.typsize, 0
    secant = SecantFactor(scale, surface.noise if surface.has_gradient else math.sqrt(surface.noise))
    while True:
        factor = positive_factor(surface.hessian(now.point), scale) if surface.has_hessian else secant.factor
        found = _search_line(surface, now, newton_step(factor, now.gradient), limits)
        if found is None:
            if surface.has_gradient or surface.is_central:
                return now._replace(number=now.number + 1), STUCK
            # Forward differences may be too coarse this near the minimum.
            surface.is_central = True
            now = now._replace(gradient=surface.gradient(now.point, now.value))
            continue
        point, value, is_long = found
        before, now = now, Iterate(now.number + 1, point, value, surface.gradient(point, value))
        step, long_steps = point - before.point, long_steps + 1 if is_long else 0
        if code := _exit_code(surface, now, step, long_steps, limits):
            return now, code
        if not surface.has_hessian:
            secant.update(step, before.gradient, now.gradient)
        report(now, step)


def _largest(numbers: np.ndarray) -> np.float64:
    return np.fmax.reduce(numbers, initial=0.0)


def _is_flat(surface: Surface, now: Iterate, limits: Limits) -> bool:
    relative = abs(now.gradient) * surface.sizes(now.point) / max(abs(now.value), limits.fscale)
    return bool(relative.max() <= limits.gradtol)


def _exit_code(surface: Surface, now: Iterate, step: np.ndarray, long_steps: int, limits: Limits) -> int:
    """Return why the search stops here, or 0 if it goes on."""
    if _is_flat(surface, now, limits):
        return FLAT
    if _largest(abs(step) / surface.sizes(now.point)) <= limits.steptol:
        return STILL
    if now.number >= limits.iterlim:
        return OUT_OF_ITERATIONS
    return RUNAWAY if long_steps >= _MOST_LONG_STEPS else 0


def _search_line(
    surface: Surface, now: Iterate, step: np.ndarray, limits: Limits
) -> tuple[np.ndarray, float, bool] | None:
    """Return a point that is enough lower, its value and whether the step was the longest allowed."""
    scale = 1 / limits.typsize
    length = np.sqrt(dot(scale * scale * step, step))
    if length > limits.stepmax:
        step = step * (limits.stepmax / length)
    slope = dot(now.gradient, step)
    least_share = limits.steptol / _largest(abs(step) / surface.sizes(now.point))
    share, earlier = np.float64(1), None
    while True:
        point = now.point + share * step
        value = surface.value(point)
        if value <= now.value + slope * _SUFFICIENT_DECREASE * share:
            return point, value, bool(share == 1 and length > 0.99 * limits.stepmax)
        if share < least_share or share == 0:
            return None
        if value >= LARGEST:
            share, earlier = share * 0.1, None
            continue
        latest = share, value - now.value
        better = (
            _quadratic_minimum(slope, latest) if earlier is None else _cubic_minimum(slope, latest, earlier)
        )
        share, earlier = max(better, share * 0.1), latest


def _quadratic_minimum(slope: np.float64, trial: tuple) -> np.float64:
    """Minimise the parabola that has `slope` at zero and passes through `trial`, a (share, rise).

    As in R, a trial short of the full step is treated as the full step, and the result scaled down.
    """
    share, rise = trial
    return -share * slope / ((rise - slope) * 2)


def _cubic_minimum(slope: np.float64, latest: tuple, earlier: tuple) -> np.float64:
    """Minimise the cubic through two trials, going at most half as far as the latest."""
    (share, rise), (old_share, old_rise) = latest, earlier
    excess, old_excess = rise - share * slope, old_rise - old_share * slope
    per_gap, squared, old_squared = 1 / (share - old_share), share * share, old_share * old_share
    # On a quadratic objective `cubic` is rounding error, and the order of these operations decides the step.
    cubic = 3 * per_gap * (excess / squared - old_excess / old_squared)
    square = per_gap * (old_excess * share / old_squared - excess * old_share / squared)
    discriminant = square * square - cubic * slope
    root = math.sqrt(discriminant) if discriminant >= 0 else math.nan
    is_larger_root = (discriminant > square * square) != (cubic < 0)
    return min((-square + (root if is_larger_root else -root)) / cubic, share * 0.5)
