"""Fit a curve with no start: scan a grid of its nonlinear parameters, then refine the best."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from pylm.errors import PylmError
from pylm.language.formula import as_formula
from pylm.nonlinear.curves.curve import Curve, known_values
from pylm.nonlinear.curves.parameters import Parameter
from pylm.nonlinear.curves.plan import Plan
from pylm.nonlinear.solvers.control import DEFAULT_CONTROL, RegionControl
from pylm.nonlinear.solvers.gauss_newton import gauss_newton
from pylm.nonlinear.solvers.problem import Problem
from pylm.nonlinear.solvers.trust_region import trust_region

_MOST_SCANNED_ROWS = 64
_RANKS_TRIED = (0, 1, 3, 9)
_CONTROL = RegionControl(ftol=1e-13, factor=1, maxiter=400)


class Shape:
    """R text in one or two `linear` parameters, and in others for which `grid` lists points to try.

    The text's variables should be of the order of 1.
    """

    def __init__(self, text: str, linear: str, grid: Mapping[str, np.ndarray]) -> None:
        self.text, self.linear, self.grid = text, linear.split(), grid

    @cached_property
    def _plan(self) -> Plan:
        return Plan(as_formula("~" + self.text), tuple(map(Parameter, (*self.linear, *self.grid))), ())

    def _curve(self, inputs: Mapping[str, np.ndarray], count: int) -> Curve:
        return Curve(self._plan, known_values(self._plan.known, inputs, {}), {}, count)

    def fitted(self, y: np.ndarray, **inputs: np.ndarray) -> list[float]:
        """Return the least-squares parameters, the linear ones first. The caller silences numpy."""
        problem = Problem(self._curve(inputs, len(y)), y, None)
        for point in self._candidates(y, inputs):
            start = problem.tangent(point)
            if start.is_finite and (outcome := trust_region(problem, start, _CONTROL)).is_converged:
                return list(outcome.tangent.point)
        raise PylmError("singular gradient")

    def converges(self, start: list[float], y: np.ndarray, **inputs: np.ndarray) -> bool:
        """Say whether plain Gauss-Newton iteration converges from `start`."""
        problem = Problem(self._curve(inputs, len(y)), y, None)
        return gauss_newton(problem, np.array(start), DEFAULT_CONTROL).is_converged

    def _candidates(self, y: np.ndarray, inputs: Mapping[str, np.ndarray]) -> np.ndarray:
        """Return some of the best points of the grid, each with its best linear parameters."""
        if len(y) > _MOST_SCANNED_ROWS:  # means of neighbours keep the shape
            edges = np.linspace(0, len(y), _MOST_SCANNED_ROWS + 1).astype(np.intp)
            y, *means = (np.add.reduceat(each, edges[:-1]) / np.diff(edges) for each in (y, *inputs.values()))
            inputs = dict(zip(inputs, means))
        curve, grid, width = self._curve(inputs, len(y)), np.array(list(self.grid.values())), len(self.linear)
        points = np.vstack((np.eye(width).repeat(grid.shape[1], axis=1), np.tile(grid, width)))
        ((_, values),) = curve.at_each(points)
        columns = values.reshape(width, -1, len(y))
        gram, right = np.einsum("ikn,jkn->ijk", columns, columns), columns @ y
        if width == 1:
            linear = right / gram[0]
        else:
            determinants = gram[0, 0] * gram[1, 1] - gram[0, 1] ** 2
            determinants[determinants < 1e-10 * gram[0, 0] * gram[1, 1]] = np.nan
            linear = (gram[(1, 0), (1, 0)] * right - gram[0, 1] * right[::-1]) / determinants
        order = np.argsort(-(linear * right).sum(axis=0))  # NaN goes last
        return np.vstack((linear, grid)).T[order[list(_RANKS_TRIED)]]
