"""Levenberg-Marquardt iteration in a scaled trust region, within bounds.

Moré (1978), The Levenberg-Marquardt algorithm: implementation and theory. A parameter that presses on its bound
is held there for the step, and the step of the others is cut back to the box.
"""

import math
from collections.abc import Callable

import numpy as np
from scipy.linalg import lapack

from pylm.linalg.triangle import norm
from pylm.nonlinear.control import DEFAULT_CONTROL, RegionControl
from pylm.nonlinear.outcome import Outcome, Stop
from pylm.nonlinear.problem import Problem
from pylm.nonlinear.saddles import lower_neighbour
from pylm.nonlinear.tangent import Tangent

Watcher = Callable[[int, Tangent], None]
_ROUNDING = 4 * np.finfo(float).eps
# A long first step can land on a plateau, where a parameter has lost its effect. The search then starts again,
# with a region that is a share of each parameter's own size.
_CAUTIOUS_FACTORS = (0.5, 0.02)


def trust_region(
    problem: Problem, start: Tangent, control: RegionControl, watch: Watcher | None = None
) -> Outcome:
    """Search from `start`, which is finite and within the bounds. `watch` sees each iteration."""
    search = _Search(problem, control, watch)
    best = search.run(start, control.diag, control.factor)
    for factor in _CAUTIOUS_FACTORS:
        if best.stop not in (Stop.SINGULAR, Stop.NO_DESCENT):
            break
        again = search.run(start, 1 / np.where(start.point, np.abs(start.point), 1), factor)
        margin = 1 + 1e-9 if again.is_converged else 1 - 1e-9
        if again.tangent.length <= margin * best.tangent.length:
            best = again
    return best._replace(iterations=search.iterations, evaluations=search.evaluations)


class _Search:
    """Counts iterations and evaluations over all its runs."""

    def __init__(self, problem: Problem, control: RegionControl, watch: Watcher | None) -> None:
        self.problem, self.control, self.watch, self.bounds = problem, control, watch, problem.bounds
        self.iterations, self.evaluations = 0, 1
        self.response_length = problem.response_length()

    def run(self, here: Tangent, fixed_scales: np.ndarray | None, factor: float) -> Outcome:
        scales = np.where(here.lengths, here.lengths, 1) if fixed_scales is None else fixed_scales
        self.radius = factor * (norm(scales * here.point) or here.length)
        while True:
            if self.watch:
                self.watch(self.iterations, here)
            if fixed_scales is None:
                scales = np.maximum(scales, here.lengths)
            free = self._free(here)
            local = here.restricted(free)
            noise = _ROUNDING * (self.response_length + here.reach())
            stop, better = self._test(local, noise) or self._limit(), None
            if not stop and not (better := self._improved(here, free, scales, noise)):
                stop = self._limit() or _stalled(local, noise)
            if stop not in (None, Stop.ITERATIONS, Stop.EVALUATIONS, Stop.EXACT_FIT):
                better = lower_neighbour(self._tried, here, free, noise)
                if better and (limit := self._limit()):
                    stop, better = limit, None
                elif better:
                    self.radius = norm(scales * (better.point - here.point))
            if not better:
                assert stop
                stop = Stop.SINGULAR if local.is_singular and not self._limit() else stop
                size = local.unexplained if local.unexplained > 1e8 * noise else noise / _ROUNDING
                return Outcome(here, stop, self.iterations, self.evaluations, size and local.explained / size)
            here = better
            self.iterations += 1

    def _free(self, here: Tangent) -> np.ndarray | None:
        """Return the positions of the parameters that do not press on a bound; None for all."""
        if self.bounds is None:
            return None
        at_lower, at_upper = here.point <= self.bounds.lower, here.point >= self.bounds.upper
        if not (at_lower | at_upper).any():
            return None
        downhill = here.downhill()
        return np.flatnonzero(~((at_lower & (downhill <= 0)) | (at_upper & (downhill >= 0))))

    def _test(self, local: Tangent, noise: float) -> Stop | None:
        control = self.control
        if local.length <= noise:
            return Stop.EXACT_FIT
        if local.explained <= math.sqrt(control.ftol) * local.length:
            return Stop.SMALL_OFFSET
        if (
            control.gtol
            and (np.abs(local.downhill()) <= control.gtol * local.length * np.array(local.lengths)).all()
        ):
            return Stop.ORTHOGONAL
        if local.is_singular:
            return None
        changes = zip(local.increment().tolist(), local.point.tolist())
        if all(abs(change) <= control.ptol * abs(value) for change, value in changes):
            # A parameter with a large offset may still have far to go.
            is_near = local.explained <= max(math.sqrt(control.ptol) * local.length, noise)
            return Stop.SMALL_STEP if is_near else None
        return None

    def _limit(self) -> Stop | None:
        if self.iterations >= self.control.maxiter:
            return Stop.ITERATIONS
        most = self.control.maxfev
        return Stop.EVALUATIONS if most is not None and self.evaluations >= most else None

    def _tried(self, point: np.ndarray) -> Tangent | None:
        """Return the tangent at `point`, or None outside the bounds or the model's domain."""
        if self.bounds and ((point < self.bounds.lower) | (point > self.bounds.upper)).any():
            return None
        self.evaluations += 1
        try:
            tangent = self.problem.tangent(point)
        except (ArithmeticError, ValueError):  # as Python's math module raises in the user's function
            return None
        return tangent if tangent.is_finite else None

    def _improved(
        self, here: Tangent, free: np.ndarray | None, scales: np.ndarray, noise: float
    ) -> Tangent | None:
        """Shrink the region until a step helps. Return None once no gain could show above rounding error."""
        blur = _ROUNDING + noise / here.length  # of the sum of squares, as a share of it
        while not self._limit():
            point, is_whole, is_cut = self._proposal(here, free, scales)
            step = point - here.point
            if not 0 < (distance := norm(scales * step)) < math.inf:
                return None
            expected = here.expected_gain(step)
            trial = self._tried(point) if expected > 0 else None
            gain = -math.inf if trial is None else 1 - (ratio := trial.length / here.length) * ratio
            if expected <= blur and not is_cut:
                # The gradient still tells progress where the sum of squares cannot.
                if (
                    trial
                    and gain >= -blur
                    and trial.restricted(free).explained < 0.9 * here.restricted(free).explained
                ):
                    return trial
                if is_whole or gain <= 0:
                    return None
            if not gain > 0.25 * abs(expected):
                self.radius = (0.5 if gain > -0.5 else 0.2) * min(
                    self.radius, distance * (10 if is_cut else 1)
                )
            elif is_whole or gain > 0.75 * expected:
                self.radius = max(2 * distance, self.radius * is_cut)
            if gain > 1e-4 * abs(expected):
                return trial
        return None

    def _proposal(
        self, here: Tangent, free: np.ndarray | None, scales: np.ndarray
    ) -> tuple[np.ndarray, bool, bool]:
        """Return the next point, whether its step is undamped, and whether a bound has cut that short."""
        if free is None:
            step, is_whole = _step_within(here, scales, self.radius)
        else:
            step = np.zeros(len(scales))
            step[free], is_whole = _step_within(here.restricted(free), scales[free], self.radius)
        point = here.point + step
        if (
            self.bounds is None
            or not (is_out := (point < self.bounds.lower) | (point > self.bounds.upper)).any()
        ):
            return point, is_whole, False
        point = point.clip(*self.bounds)
        others = np.setdiff1d(np.arange(len(step)) if free is None else free, np.flatnonzero(is_out))
        if len(others):  # they make the best of where the bounds have stopped the rest
            point[others] = here.point[others]
            rest = here.moved(point - here.point).restricted(others)
            point[others] += _step_within(rest, scales[others], self.radius)[0]
        return point.clip(*self.bounds), False, True


def _stalled(local: Tangent, noise: float) -> Stop:
    """A point from which no step helps is a minimum if rounding hides the gain, or if `nls` would accept it."""
    least = max(DEFAULT_CONTROL.tol * local.length, math.sqrt(noise) * math.sqrt(local.length))
    return Stop.ROUNDING if local.explained <= least else Stop.NO_DESCENT


def _step_within(tangent: Tangent, scales: np.ndarray, radius: float) -> tuple[np.ndarray, bool]:
    """Return the best step whose scaled length is about `radius` or less, and whether it is undamped."""
    if not tangent.is_singular and norm(scales * (step := tangent.increment())) <= 1.1 * radius:
        return step, True
    factor = tangent.factor
    left, sizes, right, _ = lapack.dgesvd(factor[:-1, :-1] / scales)
    if not (sizes[0] and radius):
        return np.zeros(len(scales)), False
    # In units of the radius and of the largest singular value, no square overflows.
    pulls, sizes = factor[:-1, -1] @ left / sizes[0] / radius, sizes / sizes[0]
    pulls, squares = np.where(sizes > 1e-15, pulls * sizes, 0), np.maximum(sizes * sizes, 1e-30)
    damping = max(0.0, float((np.abs(pulls) - squares).max()))
    for _ in range(30):  # Hebden's iteration, which climbs to the root
        parts = pulls / (squares + damping)
        if not (length := norm(parts)) > 1.1:
            break
        damping += (length - 1) * length * length / (parts @ (parts / (squares + damping)))
    return radius * (parts @ right) / scales, not damping
