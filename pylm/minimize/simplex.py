"""Nelder and Mead's simplex search, after Nash (1990), Compact Numerical Methods, algorithm 19."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pylm.minimize.control import Control
from pylm.minimize.objective import require_room_for_square
from pylm.minimize.problem import UNCOMPUTABLE, Outcome, Problem

# Up to this many parameters, arithmetic on lists costs less than numpy's calls do.
_MOST_FOR_LISTS = 8
_DEGENERATE = 10


class _ListVertices:
    """A small simplex: each vertex is a list."""

    def __init__(self, rows: np.ndarray) -> None:
        self.rows: Any = rows.tolist()
        self._axes = range(rows.shape[1])

    def blender(self, weight: float, other_weight: float) -> Callable[[Any, Any], Any]:
        """Return a function for the sum of two points with these weights."""
        axes = self._axes
        return lambda point, other: [weight * point[i] + other_weight * other[i] for i in axes]

    def centroid_without(self, vertex: Any) -> Any:
        """Return the mean of the other vertices."""
        rows, centroid = self.rows, []
        for i in self._axes:
            total = -vertex[i]
            for row in rows:  # not sum(): from Python 3.12 it rounds differently
                total += row[i]
            centroid.append(total / len(vertex))
        return centroid


class _ArrayVertices:
    """A large simplex: each vertex is a row of an array. It rounds exactly as the small one does."""

    def __init__(self, rows: np.ndarray) -> None:
        self._terms = np.vstack([rows[0], rows])
        self._first_term = self._terms[0]
        self._count = self._spread(rows.shape[1])
        self.rows: Any = self._terms[1:]

    def blender(self, weight: float, other_weight: float) -> Callable[[Any, Any], Any]:
        """Return a function for the sum of two points with these weights."""
        weights, other_weights = self._spread(weight), self._spread(other_weight)
        return lambda point, other: weights * point + other_weights * other

    def _spread(self, number: float) -> np.ndarray:
        # numpy takes longer to convert a number than to read a short array.
        return np.full(len(self._first_term), float(number))

    def centroid_without(self, vertex: Any) -> Any:
        """Return the mean of the other vertices."""
        np.negative(vertex, self._first_term)
        return np.add.reduce(self._terms) / self._count


class _Simplex:
    """The vertices, the objective at each, and the moves that improve the worst of them."""

    def __init__(self, problem: Problem, control: Control, first_value: float, step: float) -> None:
        rows = problem.start + step * np.eye(problem.size + 1, problem.size, -1)
        vertices = (_ListVertices if problem.size <= _MOST_FOR_LISTS else _ArrayVertices)(rows)
        self._centroid_without = vertices.centroid_without
        self._reflect = vertices.blender(1 + control.alpha, -control.alpha)
        self._expand = vertices.blender(control.gamma, 1 - control.gamma)
        self._contract = vertices.blender(1 - control.beta, control.beta)
        self._objective, self._shrinkage = problem.value, control.beta
        self._extent = np.inf
        self.rows = vertices.rows
        self.evaluations = 1
        self.values = [first_value] * len(rows)
        self.evaluate_all_but(0)

    def improve(self, worst: int, lowest: float) -> str:
        """Try two points for the worst vertex and name the move: "SHRINK" if neither is better."""
        rows, values, objective = self.rows, self.values, self._objective
        self.evaluations += 2
        vertex = rows[worst]
        centroid = self._centroid_without(vertex)
        mirrored = self._reflect(centroid, vertex)
        at_mirrored = objective(mirrored, UNCOMPUTABLE)
        if at_mirrored < lowest:
            beyond = self._expand(mirrored, centroid)
            at_beyond = objective(beyond, UNCOMPUTABLE)
            if at_beyond < at_mirrored:
                rows[worst], values[worst] = beyond, at_beyond
                return "EXTENSION"
            rows[worst], values[worst] = mirrored, at_mirrored
            return "REFLECTION"
        at_vertex, move = values[worst], "HI-REDUCTION"
        if at_mirrored < at_vertex:
            vertex, at_vertex, move = mirrored, at_mirrored, "LO-REDUCTION"
        nearer = self._contract(vertex, centroid)
        at_nearer = objective(nearer, UNCOMPUTABLE)
        if at_nearer < at_vertex:
            vertex, at_vertex = nearer, at_nearer
        elif vertex is not mirrored:
            return "SHRINK"
        rows[worst], values[worst] = vertex, at_vertex
        return move

    def shrink(self, best: int) -> bool:
        """Draw every vertex towards the best, and say whether the simplex is smaller than the last time."""
        rows = np.array(self.rows)
        rows = self._shrinkage * (rows - rows[best]) + rows[best]
        self.rows[:] = rows.tolist()
        before, self._extent = self._extent, np.add.accumulate(abs(rows - rows[best]).ravel())[-1]
        return self._extent < before

    def evaluate_all_but(self, best: int) -> None:
        """Take the objective at every other vertex."""
        self.evaluations += len(self.rows) - 1
        for vertex, row in enumerate(self.rows):
            if vertex != best:
                self.values[vertex] = self._objective(row, UNCOMPUTABLE)


def nelder_mead(problem: Problem, control: Control) -> Outcome:
    """Minimise until the values at the vertices agree, or `maxit` evaluations are spent."""
    require_room_for_square(problem.size, "Nelder-Mead")
    value = problem.first_value()
    if control.maxit <= 0:
        return Outcome(problem.start, value, 0)
    tolerance = control.reltol * (abs(value) + control.reltol)
    step = 0.1 * float(abs(problem.start).max(initial=0)) or 0.1
    if control.trace:
        print("  Nelder-Mead direct search function minimizer")
        print(f"function value for initial parameters = {value:f}")
        print(f"  Scaled convergence tolerance is {tolerance:g}")
        print(f"Stepsize computed as {step:f}")
    simplex = _Simplex(problem, control, value, step)
    best, is_degenerate = _search(simplex, control, tolerance)
    if control.trace:
        if is_degenerate:
            print("Polytope size measure not decreased in shrink")
        print(f"Exiting from Nelder Mead minimizer\n    {simplex.evaluations} function evaluations used")
    code = 1 if simplex.evaluations > control.maxit else _DEGENERATE if is_degenerate else 0
    return Outcome(np.array(simplex.rows[best]), simplex.values[best], simplex.evaluations, None, code)


def _search(simplex: _Simplex, control: Control, tolerance: float) -> tuple[int, bool]:
    """Return the vertex last ranked best, and whether the simplex has degenerated."""
    values, best, move = simplex.values, 0, "BUILD"
    abstol, maxit, trace = control.abstol, control.maxit, control.trace
    while True:
        if move == "SHRINK":
            simplex.evaluate_all_but(best)
        lowest, highest = min(values), max(values)
        # In a tie, the vertex that was best comes before the others.
        worst = best if values[best] == highest else values.index(highest)
        if values[best] != lowest:
            best = values.index(lowest)
        if highest <= lowest + tolerance or lowest <= abstol:
            return best, False
        if trace:
            print(f"{move:16}{simplex.evaluations:4} {highest:f} {lowest:f}")
        move = simplex.improve(worst, lowest)
        if move == "SHRINK" and not simplex.shrink(best):
            return best, True
        if simplex.evaluations > maxit:
            return best, False
