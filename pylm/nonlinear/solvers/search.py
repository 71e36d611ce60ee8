"""Run the search that an algorithm's name stands for."""

import copy
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np

from pylm.errors import PylmError, PylmWarning
from pylm.nonlinear.solvers.control import gauss_newton_control, region_control
from pylm.nonlinear.solvers.gauss_newton import gauss_newton
from pylm.nonlinear.solvers.outcome import Outcome, Stop
from pylm.nonlinear.solvers.problem import Problem
from pylm.nonlinear.solvers.tangent import Tangent
from pylm.nonlinear.solvers.trust_region import trust_region


def search(
    problem: Problem, start: np.ndarray, algorithm: str, settings: Mapping[str, Any], trace: bool = False
) -> Outcome:
    """Look for the least sum of squares from `start`, which is within the bounds."""
    if algorithm == "default":
        return gauss_newton(problem, start, gauss_newton_control(settings), trace)
    control, first = region_control(settings), problem.tangent(start)
    if not first.is_finite or (first.is_singular and algorithm == "port"):
        return Outcome(first, Stop.SINGULAR_START if first.is_finite else Stop.NOT_FINITE, 0, 1, np.nan)
    if control.diag is not None and len(control.diag) != len(start):
        raise PylmError(
            f"'diag' has {len(control.diag)} values: give one for each of the {len(start)} parameters"
        )
    every = 1 if trace else int(control.nprint)

    def watch(iteration: int, here: Tangent) -> None:
        if not iteration % every:
            print((_port_line if algorithm == "port" else _minpack_line)(iteration, here))

    return trust_region(problem, first, control, watch if every else None)


def with_sound_gradient(
    problem: Problem, outcome: Outcome, settings: Mapping[str, Any]
) -> tuple[Problem, Outcome]:
    """Finish with exact slopes where R's differences have spoilt the standard errors.

    Their step is a share of each parameter: too short for one near 0, too long for one with a large offset.
    """
    rough, size = outcome.tangent, problem.response_length() or outcome.tangent.length
    effects = [length * abs(value) for length, value in zip(rough.lengths, rough.point.tolist())]
    if 1e-3 * size < min(effects) <= max(effects) < 1e3 * size:
        return problem, outcome
    exact = copy.copy(problem)
    exact.differences = None
    tangent = exact.tangent(rough.point)
    if tangent.is_singular or not tangent.is_finite or (inverse := rough.inverse()) is None:
        return problem, outcome
    if np.abs(np.linalg.svd(tangent.factor[:-1, :-1] @ inverse, compute_uv=False) - 1).max() < 1e-3:
        return problem, outcome
    again = gauss_newton(exact, rough.point, gauss_newton_control(settings)._replace(printEval=False))
    if not again.is_converged:
        return exact, outcome._replace(tangent=tangent)
    return exact, again._replace(iterations=outcome.iterations + again.iterations)


def _port_line(iteration: int, here: Tangent) -> str:
    values = "".join(f" {value:#8g}" for value in here.point)
    return f"{iteration:3}:{here.length * here.length / 2:#14.8g}:{values}"


def _minpack_line(iteration: int, here: Tangent) -> str:
    values = "".join(f" {value: 10g}" for value in here.point)
    return f"It. {iteration:4}, RSS = {here.length * here.length:10g}, Par. ={values}"


@contextmanager
def quiet_trials(uses_evaluator: bool) -> Iterator[None]:
    """Keep from the user what numpy, or R's functions, say of a trial step outside the model's domain."""
    with np.errstate(all="ignore"):
        if not uses_evaluator:
            yield
            return
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "NaNs produced", PylmWarning)
            yield
