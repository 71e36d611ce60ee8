"""Run the search that an algorithm's name stands for."""

import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np

from pylm.errors import PylmWarning
from pylm.nonlinear.control import gauss_newton_control
from pylm.nonlinear.gauss_newton import gauss_newton
from pylm.nonlinear.outcome import Outcome
from pylm.nonlinear.problem import Problem


def search(
    problem: Problem, start: np.ndarray, algorithm: str, settings: Mapping[str, Any], trace: bool = False
) -> Outcome:
    """Look for the least sum of squares. The caller silences numpy."""
    return gauss_newton(problem, start, gauss_newton_control(settings), trace)
