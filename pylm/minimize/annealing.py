"""Simulated annealing, after Belisle (1992), Journal of Applied Probability 29, 885-895."""

from collections.abc import Iterator
from math import exp, log

import numpy as np

from pylm.errors import PylmError
from pylm.minimize.control import Control
from pylm.minimize.problem import UNCOMPUTABLE, Outcome, Problem
from pylm.random.stream import stream

_E_LESS_ONE = 1.7182818  # to the digits that reproduce R's candidates


class _GaussianWalk:
    """Draws candidates from a normal kernel, and the uniforms that decide on them."""

    def __init__(self, problem: Problem, control: Control) -> None:
        self._problem, self._spread = problem, 1 / control.temp

    def propose(self, point: np.ndarray, temperature: float) -> np.ndarray:
        """Return a candidate near `point`."""
        return point + self._spread * temperature * stream.normals(len(point))

    def uniform(self) -> float:
        """Return the uniform that decides on a step uphill."""
        return stream.uniform()

    def finish(self) -> None:
        """Leave the stream where R's would stand."""


class _UsersWalk(_GaussianWalk):
    """Takes candidates from `gr`. In R, the deciding uniform is also the first that `gr` draws next."""

    _is_pending = False

    def propose(self, point: np.ndarray, temperature: float) -> np.ndarray:
        upcoming = stream.peek(2).tobytes()
        candidate = self._problem.call_gr(point, "candidate point") / self._problem.parscale
        if stream.peek(2).tobytes() == upcoming:
            self.finish()
        self._is_pending = False
        return candidate

    def uniform(self) -> float:
        self._is_pending = True
        return stream.peek(1).item()

    def finish(self) -> None:
        if self._is_pending:
            stream.uniform()


def anneal(problem: Problem, control: Control) -> Outcome:
    """Walk by Metropolis's rule for `maxit` evaluations as the temperature falls, and keep the best."""
    _check(control)
    best = point = problem.start
    lowest = value = problem.first_value()
    if not problem.size:
        return Outcome(point, value, 1)
    if control.trace:
        print(f"sann objective function values\ninitial       value {value:f}")
    walk = (_GaussianWalk if problem.gr is None else _UsersWalk)(problem, control)
    for stage, (steps, temperature) in enumerate(_schedule(control), 1):
        for _ in steps:
            candidate = walk.propose(point, temperature)
            at_candidate = problem.value(candidate, UNCOMPUTABLE)
            if at_candidate <= value or walk.uniform() < exp((value - at_candidate) / temperature):
                point, value = candidate, at_candidate
                if value <= lowest:
                    best, lowest = point, value
        if control.trace and stage % control.REPORT == 0:
            print(f"iter {steps[-1]:8} value {lowest:f}")
    walk.finish()
    if control.trace:
        print(f"final         value {lowest:f}\nsann stopped after {max(control.maxit - 1, 0)} iterations")
    return Outcome(best, lowest, control.maxit)


def _schedule(control: Control) -> Iterator[tuple[range, float]]:
    """Yield the numbers of the steps taken at each temperature, and that temperature."""
    for first in range(1, control.maxit, control.tmax):
        yield range(first, min(first + control.tmax, control.maxit)), control.temp / log(first + _E_LESS_ONE)


def _check(control: Control) -> None:
    if control.tmax < 1:
        raise PylmError("'tmax' is not a positive integer")
    if control.temp <= 0:
        raise PylmError(f"'temp' must be positive, not {control.temp}")
    if control.trace and control.REPORT < 1:
        raise PylmError("'trace != 0' needs 'REPORT >= 1'")
