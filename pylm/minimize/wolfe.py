"""A line search for the strong Wolfe conditions.

It is that of Moré and Thuente (1994), Line search algorithms with guaranteed sufficient decrease,
ACM Transactions on Mathematical Software 20, 286-307, with the tolerances that L-BFGS-B uses.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

_DECREASE, _CURVATURE, _NARROWEST = 1e-3, 0.9, 0.1
_LEAST_GROWTH, _MOST_GROWTH, _SAFEGUARD = 1.1, 4.0, 0.66
_MOST_TRIALS = 20


class Trial(NamedTuple):
    """A step length, with the objective and its slope there. numpy's floats may divide by zero."""

    step: float
    value: float
    slope: np.float64

    def tilted(self, slope: float) -> "Trial":
        """Return the same trial, of the objective less a line through the origin."""
        return Trial(self.step, self.value - self.step * slope, self.slope - slope)


def wolfe_search(probe: Callable[[float], Trial], origin: Trial, step: float, longest: float) -> Trial | None:
    """Return the trial last probed once it is acceptable or cannot be bettered, or None on failure."""
    required = _DECREASE * origin.slope
    best = other = origin
    is_bracketed, is_tilting = False, True
    low, high = 0.0, step + _MOST_GROWTH * step
    widths = (2 * longest, longest)
    for _ in range(_MOST_TRIALS):
        trial = probe(step)
        is_lower = trial.value <= origin.value + step * required
        if (
            (is_lower and abs(trial.slope) <= -_CURVATURE * origin.slope)
            or (is_bracketed and _is_exhausted(step, low, high))
            or (step == longest and is_lower and trial.slope <= required)
            or (step == 0 and (not is_lower or trial.slope >= required))
        ):
            return trial
        is_tilting = is_tilting and not (is_lower and trial.slope >= 0)
        tilt = required if is_tilting and not is_lower and trial.value <= best.value else 0.0
        seen_best, seen = best.tilted(tilt), trial.tilted(tilt)
        step = _next_step(seen_best, other.tilted(tilt), seen, is_bracketed, (low, high))
        if seen.value > seen_best.value:
            other, is_bracketed = trial, True
        elif seen.slope * np.sign(seen_best.slope) < 0:
            best, other, is_bracketed = trial, best, True
        else:
            best = trial
        if is_bracketed:
            width = abs(other.step - best.step)
            if width >= _SAFEGUARD * widths[0]:
                step = best.step + 0.5 * (other.step - best.step)
            widths = (widths[1], width)
            low, high = sorted((best.step, other.step))
        else:
            low, high = (step + growth * (step - best.step) for growth in (_LEAST_GROWTH, _MOST_GROWTH))
        step = min(max(step, 0.0), longest)
        if is_bracketed and _is_exhausted(step, low, high):
            step = best.step
    return None


def _is_exhausted(step: float, low: float, high: float) -> bool:
    return step <= low or step >= high or high - low <= _NARROWEST * high


def _next_step(best: Trial, other: Trial, trial: Trial, is_bracketed: bool, reach: tuple) -> float:
    """Choose the next step by the four cases in section 4 of the paper."""
    gap = trial.step - best.step
    if trial.value > best.value:
        cubic = best.step + _cubic_share(best, trial) * gap
        quadratic = best.step + best.slope / ((best.value - trial.value) / gap + best.slope) / 2 * gap
        is_nearer = abs(cubic - best.step) < abs(quadratic - best.step)
        return cubic if is_nearer else cubic + (quadratic - cubic) / 2
    share = _cubic_share(trial, best)
    cubic, secant = trial.step - share * gap, trial.step - trial.slope / (trial.slope - best.slope) * gap
    if trial.slope * np.sign(best.slope) < 0:
        return cubic if abs(cubic - trial.step) > abs(secant - trial.step) else secant
    farthest = reach[1] if gap > 0 else reach[0]
    if abs(trial.slope) >= abs(best.slope):
        return (
            trial.step + _cubic_share(trial, other) * (other.step - trial.step) if is_bracketed else farthest
        )
    if not share < 0:
        cubic = farthest
    nearer, farther = sorted((secant, cubic), key=lambda step: abs(step - trial.step))
    if not is_bracketed:
        return max(reach[0], min(reach[1], farther))
    limit = trial.step + _SAFEGUARD * (other.step - trial.step)
    return min(limit, nearer) if gap > 0 else max(limit, nearer)


def _cubic_share(start: Trial, end: Trial) -> float:
    """Return how far from `start` to `end` the cubic through them has its minimum, or NaN if it has none."""
    bend = 3 * np.float64(start.value - end.value) / (end.step - start.step) + start.slope + end.slope
    size = max(abs(bend), abs(start.slope), abs(end.slope))
    discriminant = (bend / size) ** 2 - (start.slope / size) * (end.slope / size)
    if not discriminant > 0:
        return np.nan
    root = np.copysign(size * np.sqrt(discriminant), end.step - start.step)
    return ((root - start.slope) + bend) / (((root - start.slope) + root) + end.slope)
