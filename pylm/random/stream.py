"""R's default stream of uniforms, read ahead so that a sampler can look before it consumes.

The generator is that of Matsumoto and Nishimura (1998), "Mersenne twister", ACM Transactions on
Modeling and Computer Simulation 8, 3-30. The one `stream` here is apart from numpy's global state.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from pylm.random.standard import LONGEST_EXPONENTIAL, exponentials_from, normals_from

BLOCK = 2**15
"""How many uniforms bulk work handles at a time: its temporaries then stay in the processor's cache."""

_STATE_WORDS = 624
_WARM_UP_STEPS = 51
_SMALLEST_UNIFORM = 0.5 * 2.328306437080797e-10  # R's stand-in for a word of 0
# Reading ahead starts short, for scripts that seed often, and doubles from there.
_FIRST_READ, _LONGEST_READ = 2**10, 2**14
_FEW_NORMALS = 2**10


class Stream:
    """A sequence of uniforms and a position in it.

    Small calls are cheap because they look their answer up: the deviates that would begin at each
    position of the buffer are computed together, the first time that one is asked for.
    """

    __slots__ = ("_buffer", "_exponentials", "_normals", "_position", "_read", "_twister", "rounding")

    _buffer: np.ndarray
    _position: int
    _normals: list[np.ndarray | None]
    _exponentials: tuple[np.ndarray, np.ndarray] | None

    def __init__(self) -> None:
        self._twister: Any = None
        self.rounding = False  # whether indices are drawn as R before 3.6.0 drew them
        self._read = _FIRST_READ
        self._hold(np.empty(0))

    def seed(self, seed: int | None) -> None:
        """Restart where R's `set.seed` does, or from the system's entropy if `seed` is None."""
        if seed is None or self._twister is None:
            self._twister = np.random.MT19937()
        if seed is not None:
            multipliers, increments = _seeding_steps()
            key = (multipliers * np.uint32(seed % 2**32) + increments).tolist()
            self._twister.state = {"bit_generator": "MT19937", "state": {"key": key, "pos": _STATE_WORDS}}
        self._read = _FIRST_READ
        self._hold(np.empty(0))

    def peek(self, count: int) -> np.ndarray:
        """The next `count` uniforms, not to be written to. The stream stays where it is."""
        if self._position + count > len(self._buffer):
            self._refill(count)
        return self._buffer[self._position : self._position + count]

    def skip(self, count: int) -> None:
        """Consume `count` of the uniforms that `peek` has just shown."""
        self._position += count

    def take(self, count: int) -> np.ndarray:
        """Consume the next `count` uniforms and return them, not to be written to."""
        uniforms = self.peek(count)
        self._position += count
        return uniforms

    def uniform(self) -> float:
        """One draw of `runif(1)`."""
        if self._position >= len(self._buffer):
            self._refill(1)
        self._position += 1
        return self._buffer.item(self._position - 1)

    def normal(self) -> float:
        """One draw of `rnorm(1)`."""
        if self._position + 2 > len(self._buffer):
            self._refill(2)
        position = self._position
        self._position = position + 2
        return self._normals_ahead(position & 1).item(position >> 1)

    def exponential(self) -> float:
        """One draw of `rexp(1)`."""
        if self._position + LONGEST_EXPONENTIAL > len(self._buffer):
            self._refill(LONGEST_EXPONENTIAL)
        if self._exponentials is None:
            self._exponentials = exponentials_from(self._buffer, np.arange(len(self._buffer)))
        deviates, ends = self._exponentials
        position = self._position
        self._position = ends.item(position)
        return deviates.item(position)

    def uniforms(self, count: int) -> np.ndarray:
        """The draws of `runif(count)`, in a new array."""
        return in_blocks(count, self.take) if count > BLOCK else self.take(count).copy()

    def normals(self, count: int) -> np.ndarray:
        """The draws of `rnorm(count)`, in a new array."""
        if count > BLOCK // 2:
            return in_blocks(count, self.normals, BLOCK // 2)
        pairs = self.take(2 * count)
        if count > _FEW_NORMALS:
            return normals_from(pairs[::2], pairs[1::2])
        start = self._position // 2 - count
        return self._normals_ahead(self._position & 1)[start : start + count].copy()

    def _normals_ahead(self, parity: int) -> np.ndarray:
        """The normal deviates that begin at the buffer's even positions, or at its odd ones."""
        normals = self._normals[parity]
        if normals is None:
            normals = normals_from(self._buffer[parity:-1:2], self._buffer[parity + 1 :: 2])
            self._normals[parity] = normals
        return normals

    def _refill(self, count: int) -> None:
        if self._twister is None:
            self.seed(None)
        unread = self._buffer[self._position :]
        buffer = np.empty(max(count, self._read))
        buffer[: len(unread)] = unread
        fresh = buffer[len(unread) :]
        fresh[:] = self._twister.random_raw(len(fresh)).view(np.int64)
        fresh *= 2.0**-32
        if not fresh.min():
            fresh[fresh == 0] = _SMALLEST_UNIFORM
        self._read = min(2 * self._read, _LONGEST_READ)
        self._hold(buffer)

    def _hold(self, buffer: np.ndarray) -> None:
        self._buffer = buffer
        self._position = 0
        self._normals = [None, None]
        self._exponentials = None


def in_blocks(
    count: int, draw: Callable[[int], np.ndarray], most: int = BLOCK, dtype: Any = float
) -> np.ndarray:
    """Collect `count` values from `draw(wanted)`, which may deliver fewer than it is asked for."""
    values = np.empty(count, dtype)
    filled = 0
    while filled < count:
        block = draw(min(count - filled, most))
        values[filled : filled + len(block)] = block
        filled += len(block)
    return values


@cache
def _seeding_steps() -> tuple[np.ndarray, np.ndarray]:
    """R fills the state by iterating x -> 69069 x + 1: word k is `multipliers[k] * seed + increments[k]`."""
    powers = np.cumprod(np.full(_WARM_UP_STEPS + _STATE_WORDS, 69069, np.uint32), dtype=np.uint32)
    increments = np.cumsum(powers, dtype=np.uint32) - powers + np.uint32(1)
    return powers[_WARM_UP_STEPS:], increments[_WARM_UP_STEPS:]


stream = Stream()
