"""Rejection sampling in bulk, on a stream whose order is fixed.

Where a draw begins depends on how many uniforms the draws before it used. So a sampler works out where
a draw would end if it began at each position of a stretch of the stream, and the positions really
visited are then found by following that chain from the first.

The samplers' formulas take numbers or arrays alike, so single draws and bulk draws share them. An
attempt that is rejected has the value NaN.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.special import ndtr

from pylm.random.standard import exponentials_from, normals_from
from pylm.random.stream import BLOCK, in_blocks, stream

Trace = tuple[np.ndarray, Callable[[np.ndarray], np.ndarray]]
"""Where the draw that begins at each position ends, and a function from positions to those draws' values.

An end beyond the last position marks a draw that needs more uniforms than the stretch has.
"""

_SHORT_CHAIN = 256
_STRETCH = 4 * BLOCK  # long, as the last few rejections of a stretch cost as much as all the others


class Sampler(ABC):
    """A distribution with its parameters set."""

    __slots__ = ()

    uniforms_per_draw = 3.0
    """A little over the mean; it sizes the stretch of the stream that is looked at."""

    fewest_in_bulk = 400
    """Below this many draws, a loop over `one` is quicker."""

    @abstractmethod
    def one(self) -> float:
        """The next draw."""

    @abstractmethod
    def some(self, wanted: int) -> np.ndarray:
        """The next draws, at most `wanted` of them."""

    def many(self, count: int) -> np.ndarray:
        """The next `count` draws."""

        def block(wanted: int) -> np.ndarray:
            draws = self.some(wanted) if wanted >= self.fewest_in_bulk else ()
            return np.asarray(draws if len(draws) else [self.one() for _ in range(wanted)])

        return in_blocks(count, block, _STRETCH)


class ChainSampler(Sampler):
    """A sampler whose attempts use a varying number of uniforms."""

    __slots__ = ()

    @abstractmethod
    def trace(self, uniforms: np.ndarray) -> Trace:
        """The draws that would begin at each of `uniforms`."""

    def some(self, wanted: int) -> np.ndarray:
        uniforms = stream.peek(min(int(wanted * self.uniforms_per_draw) + 64, _STRETCH))
        ends, values_at = self.trace(uniforms)
        return values_at(consume_chain(ends, wanted))


class NormalProposal(ChainSampler):
    """The scheme of Ahrens and Dieter's gamma and Poisson samplers.

    A normal deviate is accepted at once if it is high enough, and otherwise faces a test against a
    uniform. If it fails, the draw comes by rejection from under a double exponential hat.
    """

    __slots__ = ()

    @abstractmethod
    def value(self, normal: Any) -> Any:
        """The draw that an accepted normal deviate stands for."""

    @abstractmethod
    def lowest_certain(self) -> float:
        """The deviate from which on no test is needed."""

    @abstractmethod
    def lowest_tested(self) -> float:
        """The deviate below which the test is not even tried."""

    @abstractmethod
    def passes(self, normal: Any, uniform: Any) -> Any:
        """Whether the deviate passes its test."""

    @abstractmethod
    def under_hat(self, exponential: Any, signed_uniform: Any) -> Any:
        """One attempt under the hat."""

    def one(self) -> float:
        normal = stream.normal()
        if normal >= self.lowest_certain() or (
            normal >= self.lowest_tested() and self.passes(normal, stream.uniform())
        ):
            return self.value(normal)
        while math.isnan(value := self.under_hat(stream.exponential(), 2 * stream.uniform() - 1)):
            pass
        return value

    def trace(self, uniforms: np.ndarray) -> Trace:
        def normals_at(starts: np.ndarray) -> np.ndarray:
            return normals_from(uniforms.take(starts), uniforms.take(starts + 1, mode="clip"))

        def hat_attempts(starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            exponentials, ends = exponentials_from(uniforms, starts)
            return self.under_hat(exponentials, 2 * uniforms.take(ends, mode="clip") - 1), ends + 1

        # A deviate's first uniform is nearly its probability, which settles most positions at a glance.
        doubtful = (uniforms < ndtr(self.lowest_certain()) + 2.0**-26).nonzero()[0]
        normals = normals_at(doubtful)
        certain = normals >= self.lowest_certain()
        tested = ~certain & (normals >= self.lowest_tested())
        ends = np.arange(2, len(uniforms) + 2)
        ends[doubtful] += tested
        passed = certain | (tested & self.passes(normals, uniforms.take(doubtful + 2, mode="clip")))
        failed = doubtful.compress(~passed)
        from_hat = np.full(len(uniforms), np.nan)
        from_hat[failed], ends[failed] = until_accepted(hat_attempts, ends[failed], len(uniforms))

        def values_at(starts: np.ndarray) -> np.ndarray:
            values = from_hat.take(starts)
            return np.where(np.isnan(values), self.value(normals_at(starts)), values)

        return ends, values_at


def draws(sampler: Callable[..., Sampler], count: int, *parameters: Any) -> Any:
    """`count` draws, as a number if that is 1. Each parameter is a number, or an array of that length."""
    with np.errstate(all="ignore"):
        if np.ndarray in map(type, parameters):
            each = map(sampler, *(column.tolist() for column in np.broadcast_arrays(*parameters)))
            return np.array([one.one() for one in each], float)
        return sampler(*parameters).one() if count == 1 else sampler(*parameters).many(count)


def until_accepted(
    attempts_at: Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]], starts: np.ndarray, length: int
) -> tuple[np.ndarray, np.ndarray]:
    """The value and the end of the first accepted attempt from each of `starts`, in `length` uniforms."""
    values, ends = attempts_at(starts)
    going = np.isnan(values).nonzero()[0]
    while len(going := going.compress(ends[going] <= length)):
        values[going], ends[going] = attempts_at(ends[going])
        going = going.compress(np.isnan(values[going]))
    return values, ends


def consume_accepted(accepted: np.ndarray, wanted: int, width: int) -> np.ndarray:
    """Consume attempts of `width` uniforms each until `wanted` are accepted; return which those are."""
    kept = accepted.nonzero()[0][:wanted]
    stream.skip(width * (kept.item(-1) + 1 if len(kept) == wanted else len(accepted)))
    return kept


def consume_chain(ends: np.ndarray, wanted: int, counted: np.ndarray | None = None) -> np.ndarray:
    """Consume at most `wanted` complete draws of a trace; return the positions at which they begin.

    If `counted` is given, a step of the chain is a draw only where it holds, and else a rejected attempt.
    """
    beyond = len(ends) + 1
    successor = np.full(beyond + 1, beyond)
    np.minimum(ends, beyond, out=successor[:-2])
    visited = _follow(successor, min(wanted + 1, beyond) if counted is None else beyond)
    starts = visited[: visited.searchsorted(beyond) - 1]
    if counted is not None:
        starts = starts.compress(counted.take(starts))[:wanted]
    if len(starts):
        stream.skip(ends.item(starts[-1]))
    return starts


def _follow(successor: np.ndarray, count: int) -> np.ndarray:
    """The first `count` positions of the chain from 0: every other one comes from taking double steps."""
    if count <= max(_SHORT_CHAIN, len(successor) // 64):
        step, position, positions = successor.item, 0, []
        for _ in range(count):
            positions.append(position)
            position = step(position)
        return np.array(positions)
    visited = np.empty(count, np.intp)
    visited[::2] = evens = _follow(successor.take(successor), (count + 1) // 2)
    visited[1::2] = successor.take(evens[: count // 2])
    return visited
