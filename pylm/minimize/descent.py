"""Variable metric and conjugate gradients, after Nash (1990), algorithms 21 and 22."""

from math import isfinite, sqrt
from typing import NamedTuple

import numpy as np

from pylm.errors import PylmError
from pylm.minimize.control import Control, require_reports
from pylm.minimize.objective import require_room_for_square
from pylm.minimize.problem import Outcome, Problem, require_finite
from pylm.minimize.sums import combine_rows, dot

_SUFFICIENT_DECREASE = 1e-4
_STEP_REDUCTION = 0.2
_STEP_GROWTH = 1.7
# A step that is lost when added to a number of this size counts as no step.
_REFERENCE = 10.0
_CG_FORMULAS = {1: "Fletcher Reeves", 2: "Polak Ribiere", 3: "Beale Sorenson"}


class _Step(NamedTuple):
    """The end of a line search. `value` is that of the last point tried, or None if there was none."""

    point: np.ndarray
    value: float | None
    length: float
    evaluations: int
    is_accepted: bool


def _backtrack(
    problem: Problem, point: np.ndarray, value: float, direction: np.ndarray, slope: float, length: float
) -> _Step:
    """Shorten a step until it lowers the objective enough, or no longer moves the point."""
    if not isfinite(slope):
        require_finite(point + direction)
    origin, at_trial, evaluations = _REFERENCE + point, None, 0
    while True:
        trial = point + length * direction
        if not np.count_nonzero(_REFERENCE + trial != origin):
            return _Step(trial, at_trial, length, evaluations, False)
        at_trial = problem.value(trial)
        evaluations += 1
        if isfinite(at_trial) and at_trial <= value + slope * length * _SUFFICIENT_DECREASE:
            return _Step(trial, at_trial, length, evaluations, True)
        length *= _STEP_REDUCTION


def bfgs(problem: Problem, control: Control) -> Outcome:
    """Minimise by quasi-Newton steps, until even steepest descent gains too little."""
    require_room_for_square(problem.size, "BFGS")
    point, value = problem.start, problem.first_value()
    if control.maxit <= 0:
        return Outcome(point, value, 0, 0)
    require_reports(control, "BFGS")
    if control.trace:
        print(f"initial  value {value:f} ")
    gradient, latest = problem.gradient(point), value
    evaluations = iterations = 1
    updates = 0  # since the inverse Hessian was last reset
    while True:
        if not updates:
            inverse = np.eye(problem.size)
        direction = -combine_rows(gradient, inverse)
        slope, has_gained = float(dot(direction, gradient)), False
        if slope < 0:
            step = _backtrack(problem, point, value, direction, slope, 1.0)
            point, latest = step.point, latest if step.value is None else step.value
            evaluations += step.evaluations
            least_gain = control.reltol * (abs(value) + control.reltol)
            is_worthwhile = latest > control.abstol and abs(latest - value) > least_gain
            has_gained = step.is_accepted and is_worthwhile
            if step.is_accepted or not is_worthwhile:
                value = latest
        is_finished = not has_gained and not updates
        if has_gained:
            previous, gradient = gradient, problem.gradient(point)
            iterations += 1
            has_gained = _update_inverse(inverse, step.length * direction, gradient - previous)
        updates = updates + 1 if has_gained and updates < 2 * problem.size else 0
        if control.trace and iterations % control.REPORT == 0:
            print(f"iter{iterations:4} value {latest:f}")
        if is_finished or iterations >= control.maxit:
            break
    is_cut_short = iterations >= control.maxit
    if control.trace:
        print_ending(value, iterations, is_cut_short)
    return Outcome(point, value, evaluations, iterations, int(is_cut_short))


def print_ending(value: float, iterations: int, is_cut_short: bool) -> None:
    """Print the last lines in the trace of a quasi-Newton method."""
    print(f"final  value {value:f} ")
    print(f"stopped after {iterations} iterations" if is_cut_short else "converged")


def _update_inverse(inverse: np.ndarray, step: np.ndarray, change: np.ndarray) -> bool:
    """Apply the BFGS update in place, if the curvature along `step` is positive, and say whether it was."""
    curvature = dot(step, change)
    if not curvature > 0:
        return False
    image = combine_rows(change, inverse)
    weight = 1 + dot(image, change) / curvature
    cross = image[:, None] * step
    update = ((weight * step)[:, None] * step - cross - cross.T) / curvature
    # The lower triangle serves for both, so that rounding leaves the matrix symmetric.
    inverse += np.where(np.tri(len(step), dtype=bool), update, update.T)
    return True


class _ConjugateSearch:
    """The state of conjugate gradients, which restart from steepest descent after each cycle."""

    def __init__(self, problem: Problem, control: Control, value: float) -> None:
        self._problem, self._control = problem, control
        self.tolerance = control.reltol * problem.size * sqrt(abs(control.reltol))
        # `base` is the point at which the gradient was last taken.
        self.base = self.point = problem.start
        self.value = value
        self.evaluations, self.gradients = 1, 0

    def run_cycle(self) -> bool:
        """Take up to one step for each parameter, and say whether another cycle is called for."""
        direction = gradient = np.zeros(self._problem.size)
        length = 1.0
        for number in range(max(self._problem.size, 1)):
            self._report()
            self.gradients += 1
            if self.gradients > self._control.maxit:
                return False
            self.base = self.point
            previous, gradient = gradient, self._problem.gradient(self.base)
            above, below = self._ratio(gradient, previous, direction)
            if not above > self.tolerance:
                return number > 0
            direction = direction * (above / below if below > 0 else 1.0) - gradient
            step = self._search_line(direction, float(dot(direction, gradient)), length)
            if not step.is_accepted:
                return number > 0
            length = min(_STEP_GROWTH * step.length, 1.0)
        return self._problem.size > 1 or self.value > self._control.abstol

    def _ratio(
        self, gradient: np.ndarray, previous: np.ndarray, direction: np.ndarray
    ) -> tuple[float, float]:
        """Return the numerator and denominator of the weight that the last direction gets in the next."""
        if self._control.type == 1:
            return dot(gradient, gradient), dot(previous, previous)
        change = gradient - previous
        below = dot(previous, previous) if self._control.type == 2 else dot(direction, change)
        return dot(gradient, change), below

    def _search_line(self, direction: np.ndarray, slope: float, length: float) -> _Step:
        """Backtrack to an acceptable point, then try one further point along the line."""
        step = _backtrack(self._problem, self.base, self.value, direction, slope, length)
        self.point = step.point
        self.evaluations += step.evaluations
        marks = "*" * (step.evaluations - step.is_accepted)
        if step.is_accepted and step.value is not None:
            self.value = step.value
            bend = -2 * (slope * step.length)
            if bend > 0:
                trial = self.base - slope * step.length * step.length / bend * direction
                at_trial = self._problem.value(trial)
                self.evaluations += 1
                marks += " i< " if at_trial < self.value else " i> "
                if at_trial < self.value:
                    self.point, self.value = trial, at_trial
        if self._control.trace:
            print(marks, end="")
        return step

    def _report(self) -> None:
        if self._control.trace:
            cells = [f"{number:10.5f} " for number in self.point]
            rows = ("".join(cells[first : first + 7]) for first in range(0, len(cells), 7))
            print(f"{self.gradients} {self.evaluations} {self.value:f}")
            print("parameters " + "\n".join(rows))


def conjugate_gradients(problem: Problem, control: Control) -> Outcome:
    """Minimise by conjugate gradients, until steepest descent has nothing to gain."""
    if control.type not in _CG_FORMULAS:
        raise PylmError(f"unknown type in \"CG\" method of 'optim': use 1, 2 or 3, not {control.type}")
    search = _ConjugateSearch(problem, control, problem.first_value())
    if control.maxit <= 0:
        return Outcome(problem.start, search.value, 0, 0)
    if control.trace:
        print(f"  Conjugate gradients function minimizer\nMethod: {_CG_FORMULAS[control.type]}")
        print(f"tolerance used in gradient test={search.tolerance:g}")
    while search.run_cycle():
        pass
    is_cut_short = search.gradients > control.maxit
    if control.trace and not is_cut_short:
        print("Exiting from conjugate gradients minimizer")
        print(f"    {search.evaluations} function evaluations used")
        print(f"    {search.gradients} gradient evaluations used")
    return Outcome(search.base, search.value, search.evaluations, search.gradients, int(is_cut_short))
