"""The problem that `optim`'s methods solve: `fn / fnscale` as a function of `par / parscale`."""

from collections.abc import Callable
from math import isfinite, isnan
from typing import Any, NamedTuple

import numpy as np

from pylm.errors import PylmError, warn
from pylm.minimize.control import Control
from pylm.minimize.objective import as_number, as_numbers, require_room_for_square

# What the methods without derivatives take a value that is not finite to be.
UNCOMPUTABLE = 1e35
DEFAULT_STEP = 1e-3

UserFunction = Callable[[np.ndarray], Any]
Bounds = tuple[np.ndarray, np.ndarray]


class Outcome(NamedTuple):
    """Where a method stopped, on the problem's scale, and why. A count that is None prints as NA."""

    point: np.ndarray
    value: float
    evaluations: int | None
    gradients: int | None = None
    convergence: int = 0
    message: str | None = None


class Problem:
    """The scaled objective and its derivatives. Each call of the user's functions gets a fresh array."""

    __slots__ = ("_fn", "_fnscale", "_is_scaled", "_ndeps", "gr", "parscale", "size", "start")

    def __init__(self, par: np.ndarray, fn: UserFunction, gr: UserFunction | None, control: Control) -> None:
        self.size = par.size
        self._fn, self.gr = fn, gr
        self._fnscale = control.fnscale
        self._ndeps = np.full(par.size, DEFAULT_STEP) if control.ndeps is None else control.ndeps
        self._is_scaled = control.parscale is not None
        self.parscale = self._for_each_parameter(
            "parscale", np.ones(par.size) if control.parscale is None else control.parscale
        )
        if not self._fnscale or not self.parscale.all():
            raise PylmError("'fnscale' and 'parscale' must not be zero: they are divisors")
        self.start = par / self.parscale
        require_finite(self.start)

    def _for_each_parameter(self, name: str, setting: np.ndarray) -> np.ndarray:
        if setting.size != self.size:
            raise PylmError(f"'{name}' is of the wrong length: give {self.size} values, one a parameter")
        return setting

    def value(self, point: Any, stand_in: float | None = None) -> float:
        """Return the objective at `point`, an array or a list. `stand_in` replaces a value not finite."""
        value = self._fn(point * self.parscale if self._is_scaled else np.array(point))
        value = float(value) if isinstance(value, float) else as_number(value, "objective function in optim")
        value /= self._fnscale
        if isfinite(value):
            return value
        require_finite(point)
        return value if stand_in is None else stand_in

    def first_value(self) -> float:
        """Return the objective at the start, where it must be finite."""
        value = self.value(self.start)
        if not isfinite(value):
            raise PylmError(
                f"function cannot be evaluated at initial parameters: 'fn' gives {value * self._fnscale}. "
                "Start from a 'par' where it is finite"
            )
        return value

    def call_gr(self, point: np.ndarray, what: str) -> np.ndarray:
        """Return what the user's `gr` gives at `point`: a number for each parameter, not yet scaled."""
        assert self.gr is not None
        numbers = as_numbers(self.gr(point * self.parscale), f"{what} in optim")
        if numbers.size != self.size:
            raise PylmError(f"{what} in optim evaluated to length {numbers.size} not {self.size}")
        return numbers

    def gradient(self, point: np.ndarray, bounds: Bounds | None = None) -> np.ndarray:
        """Return the user's gradient, or central differences that stay within `bounds`."""
        if self.gr is not None:
            slopes = self.call_gr(point, "gradient")
            if isnan(slopes.dot(slopes)):
                warn(f"'gr' gives NA/NaN at par = {point * self.parscale}: the result may be no minimum")
            return slopes * self.parscale / self._fnscale
        steps = self._for_each_parameter("ndeps", self._ndeps)
        above, below, spans = point + steps, point - steps, steps + steps
        if bounds is not None:
            lower, upper = bounds
            spans = np.where(above > upper, upper - point, steps)
            spans += np.where(below < lower, point - lower, steps)
            above, below = np.minimum(above, upper), np.maximum(below, lower)
        moved, slopes = point.copy(), np.empty(self.size)
        for i in range(self.size):
            moved[i] = above[i]
            rise = self.value(moved)
            moved[i] = below[i]
            slopes[i] = slope = (rise - self.value(moved)) / spans[i]
            moved[i] = point[i]
            if not isfinite(slope):
                raise PylmError(
                    f"non-finite finite-difference value [{i + 1}]: 'fn' must be finite on both sides of "
                    f"par = {point * self.parscale}. Give 'gr', a smaller 'ndeps' or other bounds"
                )
        return slopes

    def hessian(self, par: np.ndarray) -> np.ndarray:
        """Return the Hessian of the user's own function, by central differences of the gradient."""
        require_room_for_square(self.size, "the Hessian")
        steps = self._for_each_parameter("ndeps", self._ndeps) / self.parscale
        point, rows = par / self.parscale, np.empty((self.size, self.size))
        for i, step in enumerate(steps):
            point[i] += step
            above = self.gradient(point)
            point[i] -= 2 * step
            change = above - self.gradient(point)
            point[i] += step
            rows[i] = self._fnscale * change / (2 * step * self.parscale[i] * self.parscale)
        return 0.5 * (rows + rows.T)


def require_finite(point: Any) -> None:
    """Stop a search that has run off to infinity."""
    if not np.isfinite(point).all():
        raise PylmError(
            f"non-finite value supplied by optim: par = {point}. "
            "Check the starting values and the gradient, and that 'fn' has a minimum"
        )
