"""Gauss-Newton iteration with step halving (Bates and Watts 1988, section 2.2), by R's rules."""

import numpy as np

from pylm.nonlinear.solvers.control import Control
from pylm.nonlinear.solvers.outcome import Outcome, Stop
from pylm.nonlinear.solvers.problem import Linearizable
from pylm.nonlinear.solvers.tangent import Tangent
from pylm.printing.numbers import format_number
from pylm.settings import current


def gauss_newton(problem: Linearizable, start: np.ndarray, control: Control, trace: bool = False) -> Outcome:
    """Iterate from `start`. The step factor is halved until a step helps, and doubled after one that does."""
    here = problem.tangent(start)
    if not here.is_finite or here.is_singular:
        return Outcome(here, Stop.SINGULAR_START if here.is_finite else Stop.NOT_FINITE, 0, 1, np.nan)
    iteration, evaluations, factor, offset = 0, 1, 1.0, -1.0
    while True:
        if trace:
            print(_trace_line(problem, here, control))
        if iteration >= control.maxiter:
            return Outcome(here, Stop.ITERATIONS, iteration, evaluations, offset)
        offset = problem.offset(here, control.scaleOffset)
        if offset <= control.tol:
            return Outcome(here, Stop.SMALL_OFFSET, iteration, evaluations, offset)
        increment, trial, first = here.increment(), here, evaluations
        while factor >= control.minFactor and factor:
            trial = problem.tangent(here.point + (increment if factor == 1 else factor * increment))
            evaluations += 1
            if not trial.is_finite or trial.is_singular:
                stop = Stop.SINGULAR if trial.is_finite else Stop.NOT_FINITE
                return Outcome(trial, stop, iteration, evaluations, offset)
            if control.printEval:
                print(
                    f"  It. {iteration + 1:3}, fac= {factor:11.6g}, eval (no.,total): "
                    f"({evaluations - first:2},{evaluations - 1:3}): "
                    f"new dev = {trial.length * trial.length:g}"
                )
            if trial.length <= here.length:
                break
            factor /= 2
        else:
            return Outcome(trial, Stop.NO_DESCENT, iteration, evaluations, offset, factor)
        here, factor, iteration = trial, min(2 * factor, 1.0), iteration + 1


def _trace_line(problem: Linearizable, here: Tangent, control: Control) -> str:
    digits = current.digits
    deviance = f"{here.length * here.length:<#{digits + 4 + 2 * bool(control.scaleOffset)}.{digits}g}"
    offset = problem.offset(here, control.scaleOffset)
    values = " ".join(map(format_number, problem.completed(here.point)))
    return f"{deviance} ({offset:.2e}): par = ({values})"
