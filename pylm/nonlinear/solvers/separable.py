"""`algorithm="plinear"`: the right side gives columns, whose coefficients are solved for at each step.

Golub and Pereyra (1973), The differentiation of pseudo-inverses and nonlinear least squares problems whose
variables separate.
"""

import math
from typing import Any

import numpy as np
from scipy.linalg import lapack

from pylm.errors import PylmError
from pylm.language.deparse import plain_text
from pylm.language.formula import Formula
from pylm.language.syntax import Argument, Call, Chain, Expr, Index, Name, Number, Paren, binary
from pylm.linalg.triangle import householder, norm, upper
from pylm.nonlinear.curves.curve import difference_points
from pylm.nonlinear.curves.opaque import OpaquePart
from pylm.nonlinear.curves.parameters import Layout, Parameter
from pylm.nonlinear.curves.plan import Opaque
from pylm.nonlinear.curves.reading import Observations
from pylm.nonlinear.solvers.control import Control
from pylm.nonlinear.solvers.gauss_newton import gauss_newton
from pylm.nonlinear.solvers.outcome import Outcome
from pylm.nonlinear.solvers.problem import Problem
from pylm.nonlinear.solvers.tangent import Tangent

LINEAR = ".lin"


class Separable:
    """The problem in the nonlinear `parameters` alone. `whole` is that in all, whose names are `labels`."""

    def __init__(
        self, seen: Observations, parameters: tuple[Parameter, ...], start: np.ndarray, differences: str
    ) -> None:
        layout, right = Layout(parameters), seen.formula.right
        self.count, self._is_central = seen.count, differences == "central"
        opaque = Opaque(0, right, plain_text(right), tuple(layout.spans))
        self._matrix = OpaquePart(opaque, layout, seen.inputs, seen.functions)
        first = self._matrix.value(start)
        self._width = len(self._columns_at(start))
        linear, parts = Parameter(LINEAR, self._width), _columns_written(right, self._width)
        self._curves = [seen.curve(parameters, Formula(None, part)) for part in parts]
        model = _combination(parts) if parts else binary(Paren(right), "%*%", Name(LINEAR))
        curve = seen.curve((*parameters, linear), Formula(None, model))
        self.whole = Problem(curve, seen.response, seen.frame.weights, differences)
        names = getattr(first, "colnames", None) or [""] * self._width
        numbered = Layout((linear,)).labels
        self.labels = (*layout.labels, *(f"{LINEAR}.{n}" if n else bare for n, bare in zip(names, numbered)))

    def _columns_at(self, point: np.ndarray) -> np.ndarray:
        values = np.asarray(self._matrix.numbers(point))
        if len(values) not in (1, self.count):
            raise PylmError(
                f"variable lengths differ: the model has {len(values)} rows, the response {self.count}"
            )
        return values.reshape(len(values), -1).T

    def _columns(self, point: np.ndarray) -> np.ndarray:
        """Return, for each weighted column, its derivatives and then the column itself."""
        columns = np.empty((self._width, len(point) + 1, self.count))
        for place, curve in enumerate(self._curves):
            for span, block in curve.differences(point, self._is_central):
                columns[place, :, span] = block
        if not self._curves:
            points, steps = difference_points(point, self._is_central)
            *moved, columns[:, -1] = map(self._columns_at, points.T)
            for place, step in enumerate(steps):
                behind = moved[len(point) + place] if self._is_central else columns[:, -1]
                columns[:, place] = (moved[place] - behind) / step
        return columns if self.whole.roots is None else columns * self.whole.roots

    def _projection(self, point: np.ndarray) -> tuple[np.ndarray, np.ndarray, Tangent]:
        columns, roots = self._columns(point), self.whole.roots
        response = self.whole.response if roots is None else self.whole.response * roots
        linear = Tangent(np.zeros(self._width), householder(np.vstack((columns[:, -1], response)).T)[0])
        return columns, response, linear

    def tangent(self, point: np.ndarray) -> Tangent:
        """Return the linear approximation of the residuals that the best linear coefficients leave."""
        columns, response, linear = self._projection(point)
        size, width = len(point), self._width
        if linear.is_singular or not linear.is_finite:
            return Tangent(point, np.full((size + 1, size + 1), 0.0 if linear.is_finite else np.nan))
        coefficients, values, slopes = linear.increment(), columns[:, -1], columns[:, :-1]
        residuals = response - coefficients @ values
        stacked = np.vstack((values, np.tensordot(coefficients, slopes, 1), residuals))
        factor = upper(householder(stacked.T)[0])
        # Off the columns' span, the gradient is that of the fitted values; in it, that of the span's tilt.
        factor[:width, width:-1] = lapack.dtrtrs(factor[:width, :width], slopes @ residuals, 0, True)[0]
        factor[:width, -1] = 0
        packed, scales = householder(factor[:, width:-1])
        self._effects = lapack.dormqr("L", "T", packed, scales, factor[:, -1:], 64)[0].ravel()
        return Tangent(point, householder(factor[:, width:])[0])

    def offset(self, tangent: Tangent, scale_offset: float) -> float:
        """Return R's criterion of convergence for `tangent`, which is the latest.

        R counts one effect for each linear coefficient, and so may overlook some. Those must be small too.
        """
        width, total = self._width, self._width + len(tangent.point)
        floor = scale_offset * math.sqrt(max(self.count - width, 0))
        counted, others = norm(self._effects[:width]), math.hypot(norm(self._effects[width:]), floor)
        if not others or self.count <= total:
            return tangent.offset(floor)
        return max(math.sqrt(self.count / total - 1) * counted / others, tangent.offset(floor) / 100)

    def completed(self, point: np.ndarray) -> np.ndarray:
        """Return `point`, followed by the best linear coefficients; by ones, if there are no such."""
        linear = self._projection(point)[2]
        is_solved = linear.is_finite and not linear.is_singular
        return np.append(point, linear.increment() if is_solved else np.ones(self._width))

    def search(self, start: np.ndarray, control: Control, trace: Any) -> Outcome:
        """Iterate from `start`, and return the outcome in all the coefficients."""
        outcome = gauss_newton(self, start, control, trace)
        return outcome._replace(tangent=self.whole.tangent(self.completed(outcome.tangent.point)))


def _columns_written(right: Expr, width: int) -> list[Expr]:
    """Return an expression for each column, if the formula spells them out."""
    if isinstance(right, Call) and right.function == "cbind":
        return [value for _, value in right.arguments if value] if len(right.arguments) == width else []
    return [right] if width == 1 else []


def _combination(columns: list[Expr]) -> Expr:
    coefficients = (Index(Name(LINEAR), (Argument(None, Number(j + 1.0)),)) for j in range(len(columns)))
    terms = tuple(binary(each, "*", Paren(column)) for each, column in zip(coefficients, columns))
    return Chain(terms, ("+",) * (len(terms) - 1)) if len(terms) > 1 else terms[0]
