"""Samplers of the gamma distribution, and of t and F, which are built from it."""

import math
from typing import Any

import numpy as np

from pylm.random.elementwise import branch, choose, polynomial, value_if
from pylm.random.rejection import ChainSampler, NormalProposal, Trace, until_accepted
from pylm.random.standard import exponentials_from, normals_from
from pylm.random.stream import stream

# The series of algorithm GD, highest power first.
_QUOTIENT_AT_ZERO = (2.424e-4, 2.4511e-4, -7.388e-5, 0.00144121, 0.00801191, 0.02083148, 0.04166669, 0.0)
_QUOTIENT_NEAR_ZERO = (0.1233795, -0.1367177, 0.1423657, -0.1662921, 0.2000062, -0.250003, 0.3333333, 0.0)
_LOWEST_UNDER_HAT = -0.71874483771719


def standard_gamma(shape: float) -> ChainSampler:
    """The sampler for a positive, finite shape and a scale of 1."""
    return SmallShapeGamma(shape) if shape < 1 else LargeShapeGamma(shape)


class SmallShapeGamma(ChainSampler):
    """Algorithm GS, for shapes below 1.

    Ahrens and Dieter (1974), "Computer methods for sampling from gamma, beta, Poisson and binomial
    distributions", Computing 12, 223-246.
    """

    __slots__ = ("area", "shape")
    uniforms_per_draw = 3.9

    def __init__(self, shape: float) -> None:
        self.shape = shape
        self.area = 1 + math.exp(-1) * shape

    def one(self) -> float:
        while math.isnan(value := self._attempt(stream.uniform(), stream.exponential())):
            pass
        return value

    def trace(self, uniforms: np.ndarray) -> Trace:
        def attempts_at(starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            return values.take(starts, mode="clip"), np.maximum(ends.take(starts, mode="clip"), starts + 2)

        everywhere = np.arange(len(uniforms))
        exponentials, ends = exponentials_from(uniforms, everywhere + 1)
        values = self._attempt(uniforms, exponentials)
        final_values, final_ends = until_accepted(attempts_at, everywhere, len(uniforms))
        return final_ends, final_values.take

    def _attempt(self, uniform: Any, exponential: Any) -> Any:
        area = self.area * uniform
        return branch(area >= 1, self._above_one, self._below_one, area, exponential)

    def _below_one(self, area: Any, exponential: Any) -> Any:
        value = np.exp(np.log(area) / self.shape)
        return value_if(exponential >= value, value)

    def _above_one(self, area: Any, exponential: Any) -> Any:
        value = -np.log((self.area - area) / self.shape)
        return value_if(exponential >= (1 - self.shape) * np.log(value), value)


class LargeShapeGamma(NormalProposal):
    """Algorithm GD, for shapes from 1 on: the root of the draw is nearly normal, around `centre`.

    Ahrens and Dieter (1982), "Generating gamma variates by a modified rejection technique",
    Communications of the ACM 25, 47-54.
    """

    __slots__ = ("centre", "shape")

    def __init__(self, shape: float) -> None:
        self.shape = shape
        self.centre = math.sqrt(shape - 0.5)

    def value(self, normal: Any) -> Any:
        root = self.centre + 0.5 * normal
        return root * root

    def lowest_certain(self) -> float:
        return 0.0

    def lowest_tested(self) -> float:
        return -math.inf

    def passes(self, normal: Any, uniform: Any) -> Any:
        squeezed = (5.656854 - 12 * self.centre) * uniform <= normal * normal * normal
        return branch(squeezed, True, self._passes_exactly, normal, uniform)

    def under_hat(self, exponential: Any, signed_uniform: Any) -> Any:
        middle, spread, height = self._hat()
        deviate = middle + spread * np.copysign(exponential, signed_uniform)
        excess = np.expm1(self._log_quotient(deviate))
        under = height * abs(signed_uniform) <= excess * np.exp(exponential - 0.5 * deviate * deviate)
        return value_if((deviate >= _LOWEST_UNDER_HAT) & (excess > 0) & under, self.value(deviate))

    def _passes_exactly(self, normal: Any, uniform: Any) -> Any:
        return (self.centre + 0.5 * normal > 0) & (np.log(1 - uniform) <= self._log_quotient(normal))

    def _log_quotient(self, t: Any) -> Any:
        """The log of the density of the transformed gamma at `t` over the normal density."""
        centre = self.centre
        relative = t / (2 * centre)
        near = 0.5 * t * t * polynomial(_QUOTIENT_NEAR_ZERO, relative)
        far = 0.25 * t * t - centre * t + (2 * self.shape - 1) * np.log(1 + relative)
        return polynomial(_QUOTIENT_AT_ZERO, 1 / self.shape) + choose(abs(relative) <= 0.25, near, far)

    def _hat(self) -> tuple[float, float, float]:
        """The middle, spread and height of the double exponential hat."""
        centre, square = self.centre, self.shape - 0.5
        if self.shape <= 3.686:
            return 0.463 + centre + 0.178 * square, 1.235, 0.195 / centre - 0.079 + 0.16 * centre
        if self.shape <= 13.022:
            return 1.654 + 0.0076 * square, 1.68 / centre + 0.275, 0.062 / centre + 0.024
        return 1.77, 0.75, 0.1515 / centre


class MeanSquare(ChainSampler):
    """A chi-squared variable over its degrees of freedom; 1, without a draw, if those are infinite."""

    __slots__ = ("df", "gamma")

    def __init__(self, df: float) -> None:
        self.df = df
        self.gamma = standard_gamma(df / 2) if df < math.inf else None

    def one(self) -> float:
        return np.float64(2 * self.gamma.one() / self.df if self.gamma else 1)

    def trace(self, uniforms: np.ndarray) -> Trace:
        if self.gamma is None:
            return np.arange(len(uniforms)), np.ones_like
        ends, values_at = self.gamma.trace(uniforms)
        return ends, lambda starts: 2 * values_at(starts) / self.df


class Student(ChainSampler):
    """Student's t: a normal deviate, and then the mean square whose root divides it."""

    __slots__ = ("denominator",)
    uniforms_per_draw = 5.5

    def __init__(self, df: float) -> None:
        self.denominator = MeanSquare(df)

    def one(self) -> float:
        return stream.normal() / np.sqrt(self.denominator.one())

    def trace(self, uniforms: np.ndarray) -> Trace:
        ends, squares_at = self.denominator.trace(uniforms)

        def values_at(starts: np.ndarray) -> np.ndarray:
            normals = normals_from(uniforms.take(starts), uniforms.take(starts + 1))
            return normals / np.sqrt(squares_at(starts + 2))

        return _ends_after(np.arange(2, len(uniforms) + 2), ends), values_at


class Fisher(ChainSampler):
    """The F distribution: one mean square over the next."""

    __slots__ = ("denominator", "numerator")
    uniforms_per_draw = 6.5

    def __init__(self, df1: float, df2: float) -> None:
        self.numerator, self.denominator = MeanSquare(df1), MeanSquare(df2)

    def one(self) -> float:
        return self.numerator.one() / self.denominator.one()

    def trace(self, uniforms: np.ndarray) -> Trace:
        middles, numerators_at = self.numerator.trace(uniforms)
        ends, denominators_at = self.denominator.trace(uniforms)

        def values_at(starts: np.ndarray) -> np.ndarray:
            return numerators_at(starts) / denominators_at(middles.take(starts))

        return _ends_after(middles, ends), values_at


def _ends_after(first_ends: np.ndarray, second_ends: np.ndarray) -> np.ndarray:
    """Where two draws in a row end."""
    return np.append(second_ends, len(second_ends) + 1).take(first_ends, mode="clip")
