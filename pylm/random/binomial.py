"""Binomial draws.

Kachitvichyanukul and Schmeiser (1988), "Binomial random variate generation", Communications of the
ACM 31, 216-222.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from pylm.random.elementwise import branch, choose, polynomial, value_if
from pylm.random.indices import LARGEST_INTEGER
from pylm.random.inversion import counts
from pylm.random.rejection import Sampler, consume_accepted
from pylm.random.stream import BLOCK, stream

_STIRLING_SERIES = (140, -99, 132, -462, 13860)


def binomial(count: int, size: Any, prob: Any) -> Any:
    """`count` draws for whole, positive sizes and probabilities strictly between 0 and 1."""
    # Both algorithms count the rarer outcome; a quantile needs no such care.
    huge = size >= LARGEST_INTEGER
    mirrored = (prob > 0.5) & (size < LARGEST_INTEGER)
    prob = choose(mirrored, 1 - prob, prob)
    values = counts(count, choose(huge, False, size * prob < 30), _cumulative, _sampler, size, prob)
    return choose(mirrored, size - values, values)


def _cumulative(size: Any, prob: Any) -> Iterator[Any]:
    odds = prob / (1 - prob)
    scaled = odds * (size + 1)
    mass = total = (1 - prob) ** size
    for k in range(1, 112):
        yield total
        mass = mass * (scaled / k - odds)
        total = total + mass


def _sampler(size: float, prob: float) -> Sampler:
    return HugeBinomial(size, prob) if size >= LARGEST_INTEGER else LargeMeanBinomial(size, prob)


class HugeBinomial(Sampler):
    """Sizes beyond R's integers: the upper quantile of one uniform."""

    __slots__ = ("prob", "size")
    fewest_in_bulk = 1

    def __init__(self, size: float, prob: float) -> None:
        self.size, self.prob = size, prob

    def one(self) -> float:
        return self.some(1).item()

    def some(self, wanted: int) -> np.ndarray:
        from scipy.stats import binom

        return binom.isf(stream.take(wanted), self.size, self.prob)


class LargeMeanBinomial(Sampler):
    """Algorithm BTPE, for means from 30 on.

    The hat is a triangle, with parallelograms on it and an exponential tail on each side. Of an attempt's
    two uniforms one picks a place by `area` under the hat, and the other a `height`.
    """

    __slots__ = ("half_width", "middle", "prob", "shoulder", "size", "tail_rates", "upto", "variance")
    fewest_in_bulk = 64

    def __init__(self, size: float, prob: float) -> None:
        self.size, self.prob = size, prob
        self.variance = size * prob * (1 - prob)
        peak = size * prob + prob
        self.middle = middle = int(peak) + 0.5
        self.half_width = half_width = int(2.195 * math.sqrt(self.variance) - 4.6 * (1 - prob)) + 0.5
        self.shoulder = shoulder = 0.134 + 20.5 / (15.3 + int(peak))
        left, right = middle - half_width, middle + half_width
        rise, fall = (peak - left) / (peak - left * prob), (right - peak) / (right * (1 - prob))
        self.tail_rates = rates = rise * (1 + 0.5 * rise), fall * (1 + 0.5 * fall)
        body = half_width * (1 + shoulder + shoulder)
        # The hat's area up to and including the parallelograms, the left tail and the right tail.
        self.upto = body, body + shoulder / rates[0], body + shoulder / rates[0] + shoulder / rates[1]

    def one(self) -> float:
        while math.isnan(value := self._attempt(stream.uniform(), stream.uniform())):
            pass
        return value

    def some(self, wanted: int) -> np.ndarray:
        pairs = stream.peek(2 * min(wanted * 3 // 2 + 16, BLOCK))
        values = self._attempt(pairs[::2], pairs[1::2].copy())
        return values.take(consume_accepted(~np.isnan(values), wanted, 2))

    def _attempt(self, uniform: Any, height: Any) -> Any:
        area = uniform * self.upto[2]
        return branch(area <= self.half_width, self._in_triangle, self._outside_triangle, area, height)

    def _in_triangle(self, area: Any, height: Any) -> Any:
        return np.floor(self.middle - self.half_width * height + area)

    def _outside_triangle(self, area: Any, height: Any) -> Any:
        return branch(area <= self.upto[0], self._in_parallelograms, self._in_tails, area, height)

    def _in_parallelograms(self, area: Any, height: Any) -> Any:
        place = self.middle - self.half_width + (area - self.half_width) / self.shoulder
        height = height * self.shoulder + 1 - abs(self.middle - place) / self.half_width
        return branch((height > 0) & (height <= 1), self._tested, math.nan, np.floor(place), height)

    def _in_tails(self, area: Any, height: Any) -> Any:
        on_right = area > self.upto[1]
        rate = choose(on_right, self.tail_rates[1], self.tail_rates[0])
        outward = np.log(height) / rate
        left, right = self.middle - self.half_width, self.middle + self.half_width
        value = np.trunc(choose(on_right, right - outward, left + outward))
        height = height * (area - choose(on_right, self.upto[1], self.upto[0])) * rate
        return branch((value >= 0) & (value <= self.size), self._tested, math.nan, value, height)

    def _tested(self, value: Any, height: Any) -> Any:
        """The value, if its mass relative to the mode's reaches `height`."""
        distance = abs(value - int(self.middle))
        exact = (distance <= 20) | (distance >= self.variance / 2 - 1)
        return value_if(branch(exact, self._under_mass, self._under_bounds, value, height), value)

    def _under_mass(self, value: Any, height: Any) -> Any:
        mode = int(self.middle)
        odds = self.prob / (1 - self.prob)
        scaled = odds * (self.size + 1)
        if not isinstance(value, np.ndarray):
            low, high = sorted((mode, int(value)))
            ratio = math.prod([scaled / k - odds for k in range(low + 1, high + 1)])
            return height <= (ratio if value > mode else 1 / ratio)
        low, high = int(value.min(initial=mode)), int(value.max(initial=mode))
        above = np.cumprod(scaled / np.arange(mode + 1, high + 1) - odds)
        below = 1 / np.cumprod(scaled / np.arange(mode, low, -1) - odds)
        return height <= np.concatenate([below[::-1], [1], above]).take(value.astype(np.intp) - low)

    def _under_bounds(self, value: Any, height: Any) -> Any:
        """Bounds around the normal curve decide most attempts far from the mode."""
        distance = abs(value - int(self.middle))
        margin = (distance * (distance / 3 + 0.625) + 0.1666666666666) / self.variance + 0.5
        margin *= distance / self.variance
        log_height = np.log(height)
        # R squares the distance in 32 bits, which inflates its variance for sizes over about 10^8.
        above_normal = log_height + distance * distance / (2 * self.variance)
        close = abs(above_normal) <= margin
        return (above_normal < -margin) | branch(close, self._under_stirling, False, value, log_height)

    def _under_stirling(self, value: Any, log_height: Any) -> Any:
        size, prob, mode = self.size, self.prob, int(self.middle)
        successes, failures = value + 1, size - value + 1
        peak_successes, peak_failures = mode + 1, size - mode + 1
        log_ratio = (
            self.middle * np.log(peak_successes / successes)
            + (size - mode + 0.5) * np.log(peak_failures / failures)
            + (value - mode) * np.log(failures * prob / (successes * (1 - prob)))
        )
        for term in (peak_successes, peak_failures, successes, failures):
            log_ratio += polynomial(_STIRLING_SERIES, 1 / (term * term)) / term / 166320
        return log_height <= log_ratio
