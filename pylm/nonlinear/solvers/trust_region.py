"""Levenberg-Marquardt iteration in a scaled trust region, within bounds.

Moré (1978), The Levenberg-Marquardt algorithm: implementation and theory.
"""

import math
from collections.abc import Callable

import numpy as np

from pylm.linalg.triangle import norm
from pylm.nonlinear.solvers.control import DEFAULT_CONTROL, RegionControl
from pylm.nonlinear.solvers.outcome import Outcome, Stop
from pylm.nonlinear.solvers.problem import Problem
from pylm.nonlinear.solvers.saddles import lower_neighbour
from pylm.nonlinear.solvers.steps import proposal
from pylm.nonlinear.solvers.tangent import Free, Tangent

Watcher = Callable[[int, Tangent], None]
_ROUNDING = 4 * np.finfo(float).eps
# A long first step can land on a plateau, where a parameter has lost its effect, or in an endless valley.
# The search then starts again in a smaller region: (whether it is relative to each parameter, its size).
_RESTARTS = ((False, 1.0), (True, 0.1), (True, 0.5), (True, 0.02))
_ITERATIONS_OF_A_TRY = 150
_PLAIN_ITERATIONS = 8  # after so many, a second evaluation for a step pays its way


def trust_region(
    problem: Problem, start: Tangent, control: RegionControl, watch: Watcher | None = None
) -> Outcome:
    """Search from `start`, which is finite and within the bounds. `watch` sees each iteration."""
    search = _Search(problem, control, watch)
    best = search.run(start, control.diag, control.factor)
    for is_relative, factor in _RESTARTS:
        if best.is_converged or search.is_spent():
            break
        scales = 1 / np.where(start.point, np.abs(start.point), 1) if is_relative else None
        again = search.run(start, scales, factor)
        margin = 1 + 1e-9 if again.is_converged else 1 - 1e-9
        if again.tangent.length <= margin * best.tangent.length:
            best = again
    if best.stop is Stop.ITERATIONS and not search.is_spent():
        best = search.run(best.tangent, control.diag, 1.0, math.inf)
    return best._replace(iterations=search.iterations, evaluations=search.evaluations)


class _Search:
    """Counts iterations and evaluations over all its runs."""

    def __init__(self, problem: Problem, control: RegionControl, watch: Watcher | None) -> None:
        self.problem, self.control, self.watch, self.bounds = problem, control, watch, problem.bounds
        self.iterations, self.evaluations = 0, 1
        self.response_length = problem.response_length()

    def is_spent(self) -> bool:
        return self.iterations >= self.control.maxiter or self._is_out_of_evaluations()

    def _is_out_of_evaluations(self) -> bool:
        return self.control.maxfev is not None and self.evaluations >= self.control.maxfev

    def _limit(self) -> Stop | None:
        if self.iterations >= self._last_iteration:
            return Stop.ITERATIONS
        return Stop.EVALUATIONS if self._is_out_of_evaluations() else None

    def run(
        self,
        here: Tangent,
        fixed_scales: np.ndarray | None,
        factor: float,
        most: float = _ITERATIONS_OF_A_TRY,
    ) -> Outcome:
        """Without `fixed_scales`, a parameter's scale is the greatest length that its column has had."""
        scales = np.where(here.lengths, here.lengths, 1) if fixed_scales is None else fixed_scales
        self._radius = factor * (norm(scales * here.point) or here.length)
        self._last_iteration = min(self.control.maxiter, self.iterations + most)
        while True:
            if self.watch:
                self.watch(self.iterations, here)
            if fixed_scales is None:
                scales = np.maximum(scales, here.lengths)
            free, noise = self._free(here), _ROUNDING * (self.response_length + here.reach())
            if isinstance(found := self._advanced(here, free, scales, noise), Stop):
                offset = _achieved(here.restricted(free), noise)
                return Outcome(here, found, self.iterations, self.evaluations, offset)
            here = found
            self.iterations += 1

    def _advanced(self, here: Tangent, free: Free, scales: np.ndarray, noise: float) -> Tangent | Stop:
        """Return a better point, or why there is none. `noise` is the rounding error in the residuals."""
        local = here.restricted(free)
        if not (stop := self._test(local, noise)):
            if better := self._improved(here, free, scales, noise):
                return better
            if limit := self._limit():
                return limit
            stop = _stalled(local, noise)
        if stop is not Stop.EXACT_FIT and (lower := lower_neighbour(self._tried, here, free, noise)):
            self._radius = norm(scales * (lower.point - here.point))
            return self._limit() or lower
        return Stop.SINGULAR if local.is_singular else stop

    def _free(self, here: Tangent) -> Free:
        """Return the positions of the parameters that do not press on a bound."""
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
        # A parameter with a large offset may have far to go, however small a share of it a step is.
        if local.is_singular or local.explained > max(math.sqrt(control.ptol) * local.length, noise):
            return None
        changes = zip(local.increment().tolist(), local.point.tolist())
        return (
            Stop.SMALL_STEP if all(abs(change) <= control.ptol * abs(at) for change, at in changes) else None
        )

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

    def _improved(self, here: Tangent, free: Free, scales: np.ndarray, noise: float) -> Tangent | None:
        """Shrink the region until a step helps. Return None once no gain could show above rounding error."""
        blur = _ROUNDING + noise / here.length  # of the sum of squares, as a share of it
        while not self._limit():
            point, is_whole, is_cut = proposal(self.bounds, here, free, scales, self._radius)
            step = point - here.point
            if not 0 < (distance := norm(scales * step)) < math.inf:
                return None
            is_newton = is_whole and free is None and not here.is_singular
            expected = (here.explained / here.length) ** 2 if is_newton else here.expected_gain(step)
            trial = self._tried(point) if expected > 0 else None
            gain = _gain(here, trial)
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
            if (
                trial
                and gain < 0.75 * expected
                and self.iterations >= _PLAIN_ITERATIONS
                and not self._limit()
            ):
                # In a curved valley a straight step climbs the wall, and a short one from there descends it.
                second = self._tried(proposal(self.bounds, trial, free, scales, 0.1 * distance)[0])
                if _gain(here, second) > gain:
                    trial, gain = second, _gain(here, second)
            if not gain > 0.25 * abs(expected):
                self._radius = (0.5 if gain > -0.5 else 0.2) * min(
                    self._radius, distance * (10 if is_cut else 1)
                )
            elif is_whole or gain > 0.75 * expected:
                self._radius = max(2 * distance, self._radius * is_cut)
            if gain > 1e-4 * abs(expected):
                return trial
        return None


def _gain(here: Tangent, trial: Tangent | None) -> float:
    """Return the share of the sum of squares that a step has removed."""
    return -math.inf if trial is None else 1 - (ratio := trial.length / here.length) * ratio


def _achieved(local: Tangent, noise: float) -> float:
    """Return the offset: relative to the residuals, or to the data if those are rounding error."""
    size = local.unexplained if local.unexplained > 1e6 * noise else noise / _ROUNDING
    return size and local.explained / size


def _stalled(local: Tangent, noise: float) -> Stop:
    """Where no step helps, there is a minimum if rounding hides the gain, or if `nls` would accept it."""
    least = max(DEFAULT_CONTROL.tol * local.length, math.sqrt(noise) * math.sqrt(local.length))
    return Stop.ROUNDING if local.explained <= least else Stop.NO_DESCENT
