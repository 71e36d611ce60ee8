"""Poisson draws.

Ahrens and Dieter (1982), "Computer generation of Poisson deviates from modified normal distributions",
ACM Transactions on Mathematical Software 8, 163-179.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from pylm.random.elementwise import branch, choose, polynomial, value_if
from pylm.random.inversion import counts
from pylm.random.rejection import NormalProposal

# (log(1 + v) - v) / v^2 near 0, highest power first.
_LOG_REMAINDER = (0.125006, -0.1384794, 0.1421878, -0.1661269, 0.2000118, -0.2500068, 0.3333333, -0.5)
_FACTORIALS = np.array([math.factorial(k) for k in range(10)], float)
_ROOT_TWO_PI = math.sqrt(2 * math.pi)


def poisson(count: int, mean: Any) -> Any:
    """`count` draws for positive, finite means."""
    return counts(count, mean < 10, _cumulative, LargeMeanPoisson, mean)


def _cumulative(mean: Any) -> Iterator[Any]:
    # The mass beyond 35 is less than the gap between two uniforms.
    mass = total = np.exp(-mean) if isinstance(mean, np.ndarray) else math.exp(-mean)
    for k in range(1, 36):
        yield total
        mass = mass * (mean / k)
        total = total + mass


class LargeMeanPoisson(NormalProposal):
    """Algorithm PD, for means from 10 on: the draw is nearly a normal deviate rounded down."""

    __slots__ = ("mean", "sd")

    def __init__(self, mean: float) -> None:
        self.mean = mean
        self.sd = math.sqrt(mean)

    def value(self, normal: Any) -> Any:
        unrounded = self.mean + self.sd * normal
        return np.floor(unrounded) if isinstance(unrounded, np.ndarray) else unrounded // 1

    def lowest_certain(self) -> float:
        return ((self.mean - 1.1484) // 1 - self.mean) / self.sd

    def lowest_tested(self) -> float:
        return -self.sd

    def passes(self, normal: Any, uniform: Any) -> Any:
        value = self.value(normal)
        short = self.mean - value
        squeezed = 6 * self.mean * self.mean * uniform >= short * short * short
        return branch(squeezed, True, self._passes_exactly, value, uniform)

    def under_hat(self, exponential: Any, signed_uniform: Any) -> Any:
        deviate = 1.8 + np.copysign(exponential, signed_uniform)
        value = self.value(deviate)
        excess = (self._mass(value) - self._normal_mass(value)) * np.exp(exponential)
        return value_if((deviate > -0.6744) & (0.1069 / self.mean * abs(signed_uniform) <= excess), value)

    def _passes_exactly(self, value: Any, uniform: Any) -> Any:
        return self._normal_mass(value) * (1 - uniform) <= self._mass(value)

    def _mass(self, value: Any) -> Any:
        return branch(value < 10, self._mass_by_factorial, self._mass_by_stirling, value)

    def _mass_by_factorial(self, value: Any) -> Any:
        factorial = _FACTORIALS.take(np.intp(value), mode="clip")
        return math.exp(-self.mean) * np.power(self.mean, value) / factorial

    def _mass_by_stirling(self, value: Any) -> Any:
        short = self.mean - value
        relative = short / value
        near = value * relative * relative * polynomial(_LOG_REMAINDER, relative)
        far = value * np.log(1 + relative) - short
        correction = 1 / (12 * value)
        correction = correction - 4.8 * correction * correction * correction
        return np.exp(choose(abs(relative) <= 0.25, near, far) - correction) / (_ROOT_TWO_PI * np.sqrt(value))

    def _normal_mass(self, value: Any) -> Any:
        """The chance that the normal deviate rounds down to `value`, by a series about the cell's middle."""
        b1 = 1 / (24 * self.mean)
        b2 = 0.3 * b1 * b1
        b3 = b1 * b2 / 7
        series = (b3, b2 - 15 * b3, b1 - 6 * b2 + 45 * b3, 1 - b1 + 3 * b2 - 15 * b3)
        middle = (0.5 - (self.mean - value)) / self.sd
        square = middle * middle
        return np.exp(-0.5 * square) * polynomial(series, square) / (_ROOT_TWO_PI * self.sd)
