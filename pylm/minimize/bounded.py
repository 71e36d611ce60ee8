"""L-BFGS-B as Byrd, Lu, Nocedal and Zhu (1995) give it, which is the version that R follows.

scipy has the revision of Morales and Nocedal (2011), which takes other steps near a bound, and so
reports other counts and other last digits.
"""

from math import isfinite
from typing import NamedTuple

import numpy as np

from pylm.errors import PylmError
from pylm.minimize.control import Control, require_reports
from pylm.minimize.descent import print_ending
from pylm.minimize.limited_memory import Model, walls_ahead
from pylm.minimize.objective import EPSILON
from pylm.minimize.problem import Bounds, Outcome, Problem, require_finite
from pylm.minimize.wolfe import Trial, wolfe_search

_LONGEST_STEP = 1e10
_FLAT = 0, "CONVERGENCE: NORM OF PROJECTED GRADIENT <= PGTOL"
_STALLED = 0, "CONVERGENCE: REL_REDUCTION_OF_F <= FACTR*EPSMCH"
_OUT_OF_ITERATIONS = 1, "NEW_X"
_NO_DESCENT = 52, "ERROR: ABNORMAL_TERMINATION_IN_LNSRCH"


class _Iterate(NamedTuple):
    point: np.ndarray
    value: float
    gradient: np.ndarray


class _Search:
    """The iteration: a model proposes a target, and a line search heads for it."""

    def __init__(self, problem: Problem, control: Control, bounds: Bounds | None) -> None:
        self._problem, self._control, self._bounds = problem, control, bounds
        self._model = Model(problem.size, control.lmm)
        self.evaluations = self.iterations = 0
        self.now = self._visit(problem.start)

    def _visit(self, point: np.ndarray) -> _Iterate:
        if self._bounds is not None:
            # Rounding can carry a step just past a bound, where the objective need not exist.
            point = np.minimum(np.maximum(point, self._bounds[0]), self._bounds[1])
        value = self._problem.value(point)
        if not isfinite(value):
            raise PylmError(
                f"L-BFGS-B needs finite values of 'fn', but it is {value} at par = "
                f"{point * self._problem.parscale}. Set 'lower' and 'upper' to keep away from there"
            )
        self.evaluations += 1
        return _Iterate(point, value, self._problem.gradient(point, self._bounds))

    def run(self) -> tuple[int, str]:
        """Iterate, and return the convergence code and its message."""
        control = self._control
        while not self._is_flat():
            before = self.now
            while not self._advance():
                if not self._model.pairs:
                    return _NO_DESCENT
                self._model.forget()
            self.iterations += 1
            if control.trace and self.iterations % control.REPORT == 0:
                print(f"iter {self.iterations:4} value {self.now.value:f}")
            if self.iterations > control.maxit:
                return _OUT_OF_ITERATIONS
            size = max(abs(before.value), abs(self.now.value), 1.0)
            if before.value - self.now.value <= control.factr * EPSILON * size and not self._is_flat():
                return _STALLED
        return _FLAT

    def _is_flat(self) -> bool:
        point, _, gradient = self.now
        if self._bounds is not None:
            gradient = np.minimum(np.maximum(gradient, point - self._bounds[1]), point - self._bounds[0])
        return abs(gradient).max() <= self._control.pgtol

    def _advance(self) -> bool:
        """Take one step and learn from it, or say that no acceptable step was found."""
        start = reached = self.now
        target = self._model.target(start.point, start.gradient, self._bounds)
        direction = target - start.point

        def probe(step: float) -> Trial:
            nonlocal reached
            reached = self._visit(target if step == 1 else step * direction + start.point)
            return Trial(step, reached.value, reached.gradient.dot(direction))

        origin = Trial(0.0, start.value, start.gradient.dot(direction))
        if not isfinite(origin.slope):
            require_finite(target)
        found = None if origin.slope >= 0 else wolfe_search(probe, origin, *self._step_limits(direction))
        if found is None:
            return False
        self.now = reached
        curvature = (found.slope - origin.slope) * found.step
        if curvature > -EPSILON * origin.slope * found.step:
            self._model.learn(found.step * direction, reached.gradient - start.gradient, curvature)
        return True

    def _step_limits(self, direction: np.ndarray) -> tuple[float, float]:
        """Return the first step length to try, and the longest allowed."""
        bounds, longest = self._bounds, _LONGEST_STEP
        if self.iterations:
            if bounds is not None:
                longest = min(walls_ahead(self.now.point, direction, bounds)[1].min(), longest)
            return 1.0, max(longest, 1.0)
        if bounds is not None:
            longest = 1.0
            if np.isfinite(bounds).all():
                return 1.0, longest
        return min(1 / np.sqrt(direction.dot(direction)), longest), longest


def lbfgsb(problem: Problem, control: Control, bounds: Bounds | None) -> Outcome:
    """Minimise within `bounds`, which are on the user's scale."""
    if not problem.size:
        return Outcome(problem.start, problem.first_value(), 1, 0, 0, "NOTHING TO DO")
    require_reports(control, "L-BFGS-B")
    if control.lmm < 1 or control.factr < 0:
        raise PylmError("'lmm' must be positive, and 'factr' must not be negative")
    if bounds is not None:
        if (is_crossed := bounds[0] > bounds[1]).any():
            raise PylmError(
                f"no feasible solution: 'lower' exceeds 'upper' for parameter {is_crossed.argmax() + 1}"
            )
        ends = np.array(bounds) / problem.parscale
        bounds = ends.min(axis=0), ends.max(axis=0)
    search = _Search(problem, control, bounds)
    code, message = search.run()
    if control.trace:
        print_ending(search.now.value, search.iterations, code != 0)
    return Outcome(search.now.point, search.now.value, search.evaluations, search.evaluations, code, message)
