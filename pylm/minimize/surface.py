"""The function that `nlm` minimises, with its derivatives: the user's own, or finite differences."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from pylm.errors import PylmError, warn
from pylm.minimize.objective import EPSILON, as_number, as_numbers, finite_stand_in

_DERIVATIVES = ("gradient", "hessian")


class Surface:
    """The objective and its derivatives, with steps as in Dennis and Schnabel (1983), section 5.6."""

    def __init__(
        self, function: Callable[[np.ndarray], Any], start: np.ndarray, typical: np.ndarray, digits: int
    ) -> None:
        self._function, self._typical, self._digits = function, typical, digits
        self._floor = 1 / (1 / typical)  # rounded as R's steps are
        self.noise = max(10.0**-digits, EPSILON)
        self._last: tuple[bytes, tuple] = (b"", ())
        self.first_value, gradient, hessian = self._evaluate(start)
        if not math.isfinite(self.first_value):
            raise PylmError(
                f"function cannot be evaluated at initial parameters: 'f' gives {self.first_value}. "
                "Start from a 'p' where it is finite"
            )
        self.has_gradient = _is_usable(gradient, "gradient", start.size)
        self.has_hessian = self.has_gradient and _is_usable(hessian, "hessian", start.size**2)
        self.is_central = False

    def _evaluate(self, point: np.ndarray) -> tuple:
        """Return the value and whatever derivatives come with it, from one call for each point."""
        key = point.tobytes()
        if key != self._last[0]:
            if not math.isfinite(point.dot(point)) and not np.isfinite(point).all():
                raise PylmError(
                    f"non-finite value supplied by 'nlm': p = {point}. "
                    "Check that 'f' is finite near the starting values and has a minimum"
                )
            self._last = key, _unpack(self._function(point.copy()))
        return self._last[1]

    def value(self, point: np.ndarray) -> float:
        """Return the objective, or a finite stand-in for it."""
        value = self._evaluate(point)[0]
        return value if math.isfinite(value) else finite_stand_in(value)

    def sizes(self, point: np.ndarray) -> np.ndarray:
        """Return the magnitudes against which changes in the parameters are measured."""
        return np.maximum(abs(point), self._floor)

    def gradient(self, point: np.ndarray, value: float) -> np.ndarray:
        """Return the gradient at `point`, where the objective is `value`."""
        if self.has_gradient:
            return self._supplied(point, 1)
        if not self.is_central:
            return self._forward_differences(self.value, point, value)
        steps = self.noise ** (1 / 3) * self.sizes(point)
        rises = [
            self.value(_moved(point, i, step)) - self.value(_moved(point, i, -step))
            for i, step in enumerate(steps)
        ]
        return np.array(rises) / (2 * steps)

    def hessian(self, point: np.ndarray) -> np.ndarray:
        """Return the user's own Hessian."""
        return self._supplied(point, 2).reshape(point.size, point.size).T

    def _supplied(self, point: np.ndarray, order: int) -> np.ndarray:
        name = _DERIVATIVES[order - 1]
        numbers = as_numbers(self._evaluate(point)[order], f"the {name} that 'f' returns")
        if numbers.size != point.size**order:
            raise PylmError(f"the {name} that 'f' returns has length {numbers.size} not {point.size**order}")
        return numbers

    def _forward_differences(self, function: Callable, point: np.ndarray, value: Any) -> np.ndarray:
        steps = math.sqrt(self.noise) * self.sizes(point)
        return np.array([(function(_moved(point, i, step)) - value) / step for i, step in enumerate(steps)])

    def check_derivatives(self, point: np.ndarray, typical_value: float) -> None:
        """Refuse derivatives of the user's that are far from finite differences."""
        if not self.has_gradient:
            return
        value, gradient, sizes = self.first_value, self._supplied(point, 1), self.sizes(point)
        tolerance = max(0.1, math.sqrt(self.noise))
        error = abs(gradient - self._forward_differences(self.value, point, value))
        typical_slopes = max(abs(value), typical_value) / sizes
        _require_agreement("gradient", error > np.maximum(abs(gradient), typical_slopes) * tolerance)
        if self.has_hessian:
            estimate = self._forward_differences(lambda moved: self._supplied(moved, 1), point, gradient)
            estimate = (estimate + estimate.T) / 2
            typical_bends = np.maximum(abs(gradient), 1) / sizes
            is_far = (
                abs(self.hessian(point) - estimate) > np.maximum(abs(estimate), typical_bends) * tolerance
            )
            _require_agreement("Hessian", np.tril(is_far).any(axis=0))

    def final_hessian(self, point: np.ndarray, value: float) -> np.ndarray:
        """Return the Hessian by second differences of the objective."""
        # R takes the larger of the signed parameter and its typical size.
        steps = np.maximum(point, self._typical) * 10.0 ** (-self._digits / 3)
        steps = (point + steps) - point
        along = [self.value(_moved(point, i, step)) for i, step in enumerate(steps)]
        hessian = np.empty((point.size, point.size))
        for i, step in enumerate(steps):
            for j in range(i, point.size):
                corner = _moved(point, i, 2 * step) if i == j else _moved(_moved(point, i, step), j, steps[j])
                bend = (value - along[i]) + (self.value(corner) - along[j])
                hessian[i, j] = hessian[j, i] = bend / (step * steps[j])
        return hessian


def _moved(point: np.ndarray, axis: int, step: float) -> np.ndarray:
    moved = point.copy()
    moved[axis] += step
    return moved


def _unpack(result: Any) -> tuple:
    """Return (value, gradient, Hessian) from a tuple of them, or from a value that has them as attributes."""
    if isinstance(result, tuple) and len(result) in (2, 3):
        value, gradient, hessian = (*result, None)[:3]
    else:
        attrs = getattr(result, "attrs", None) or {}
        value, gradient, hessian = result, attrs.get("gradient"), attrs.get("hessian")
    return as_number(value, "invalid function value in 'nlm' optimizer: 'f'"), gradient, hessian


def _is_usable(derivative: Any, name: str, size: int) -> bool:
    if derivative is None:
        return False
    try:
        if as_numbers(derivative, name).size == size:
            return True
    except PylmError:
        pass
    warn(f"{name} supplied is of the wrong length or mode, so ignored")
    return False


def _require_agreement(name: str, is_far: np.ndarray) -> None:
    if is_far.any():
        raise PylmError(
            f"probable coding error in analytic {name}: for parameter {is_far.argmax() + 1} it is far from "
            "finite differences. Correct it, or pass check_analyticals=False"
        )
