"""Equally likely 0-based indices, drawn as R's `sample.int` draws them.

An attempt takes the top 16 bits of as many uniforms as it needs, keeps the low bits that cover the
range, and is rejected if it falls outside. The older "Rounding" sampler scales one uniform instead.
"""

import math

import numpy as np
import pandas as pd

from pylm.random.rejection import consume_accepted
from pylm.random.stream import BLOCK, in_blocks, stream

LARGEST_INTEGER = 2**31 - 1
"""R's largest integer; counts beyond it are doubles there."""

_SHORT_POOL = 2**12  # up to here a Python loop beats the fixed cost of array operations


def indices_with_replacement(n: int, size: int) -> np.ndarray:
    """`sample.int(n, size, replace=TRUE) - 1`."""
    if stream.rounding:
        return in_blocks(size, lambda wanted: _rounded(n, wanted), dtype=np.intp)
    bits = bits_for(n)

    def accepted(wanted: int) -> np.ndarray:
        attempts = _peek_attempts(bits, min(int(wanted * 2**bits / n * 1.05) + 16, BLOCK))
        return _consume(attempts, attempts < n, wanted, bits)

    return in_blocks(size, accepted, dtype=np.intp)


def one_index(n: int) -> int:
    """`sample.int(n, 1) - 1`."""
    if stream.rounding:
        return int(_rounded(n, 1).item())
    bits = bits_for(n)
    while True:
        attempt = 0
        for _ in range(attempt_width(bits)):
            attempt = attempt << 16 | int(stream.uniform() * 65536)
        attempt &= (1 << bits) - 1
        if attempt < n:
            return attempt


def indices_without_replacement(n: int, size: int) -> np.ndarray:
    """`sample.int(n, size) - 1`: each draw empties a slot of the pool, which its last item then fills."""
    if stream.rounding:
        return _items_in_slots(n, np.floor(np.arange(n, n - size, -1) * stream.take(size)).astype(np.intp))
    if n <= min(_SHORT_POOL, 256 * size):
        return np.array(_from_short_pool(n, size), np.intp)
    return _items_in_slots(n, _shrinking_slots(n, size))


def distinct_indices(n: int, size: int) -> np.ndarray:
    """`sample.int(n, size, useHash=TRUE) - 1`: draws with replacement, less those seen before."""
    found = np.empty(0, np.intp)
    while len(found) < size:
        found = pd.unique(np.concatenate([found, indices_with_replacement(n, size - len(found))]))
    return found


def bits_for(n: int) -> int:
    """How many bits an attempt at an index below `n` keeps."""
    return math.ceil(math.log2(n))


def attempt_width(bits: int) -> int:
    """How many uniforms an attempt uses."""
    return bits // 16 + 1


def attempts_from(uniforms: np.ndarray, bits: int, step: int) -> np.ndarray:
    """The attempts that begin at every `step`-th of `uniforms`, as far as they are complete."""
    pieces = (uniforms * 65536).astype(np.int64)
    width = attempt_width(bits)
    stop = len(pieces) - width + 1
    attempts = pieces[:stop:step]
    for offset in range(1, width):
        attempts = attempts << 16 | pieces[offset : stop + offset : step]
    attempts &= (1 << bits) - 1
    return attempts


def _peek_attempts(bits: int, count: int) -> np.ndarray:
    width = attempt_width(bits)
    return attempts_from(stream.peek(count * width), bits, width)


def _consume(attempts: np.ndarray, accepted: np.ndarray, wanted: int, bits: int) -> np.ndarray:
    return attempts.take(consume_accepted(accepted, wanted, attempt_width(bits)))


def _rounded(n: int, count: int) -> np.ndarray:
    if n <= LARGEST_INTEGER:
        return np.floor(n * stream.take(count))
    pairs = stream.take(2 * count)
    return np.floor(n * ((np.floor(pairs[::2] * 2**25) + pairs[1::2]) / 2**25))


def _from_short_pool(n: int, size: int) -> list[int]:
    pool = list(range(n))
    items = []
    left_at_end = n - size
    mask = (1 << bits_for(n)) - 1
    half = (mask + 1) // 2
    while n > left_at_end:
        pieces = (stream.peek(2 * (n - left_at_end) + 8) * 65536).astype(np.intp).tolist()
        used = 0
        for piece in pieces:
            used += 1
            slot = piece & mask
            if slot < n:
                n -= 1
                items.append(pool[slot])
                pool[slot] = pool[n]
                if n == left_at_end:
                    break
                if n == half:
                    mask, half = half - 1, half // 2
        stream.skip(used)
    return items


def _shrinking_slots(n: int, size: int) -> np.ndarray:
    """One index below each of n, n - 1, ..., n - size + 1."""

    def accepted(wanted: int) -> np.ndarray:
        nonlocal n
        if min(wanted, n // 64) < 8:
            slots = np.array([one_index(n - drawn) for drawn in range(wanted)])
        else:
            bits = bits_for(n)
            wanted = min(wanted, n - 2 ** (bits - 1))  # beyond these, attempts keep one bit fewer
            attempts = _peek_attempts(bits, min(2 * wanted + 16, n // 4, BLOCK))
            slots = _consume(attempts, _below_shrinking_bound(attempts, n), wanted, bits)
        n -= len(slots)
        return slots

    return in_blocks(size, accepted, dtype=np.intp)


def _below_shrinking_bound(attempts: np.ndarray, n: int) -> np.ndarray:
    """Which attempts are accepted, when each acceptance lowers the bound `n` by one."""
    accepted = attempts < n
    # Only an attempt just under the bound depends on the ones before it. Each pass settles at least
    # the first such attempt that is wrong, and in practice nearly all.
    close = (accepted & (attempts >= n - len(attempts))).nonzero()[0]
    room = n - attempts[close] - (np.cumsum(accepted)[close] - 1)
    refused = room <= 0
    while not np.array_equal(refused, revised := room + np.cumsum(refused) - refused <= 0):
        refused = revised
    accepted[close[refused]] = False
    return accepted


def _items_in_slots(n: int, slots: np.ndarray) -> np.ndarray:
    """What each draw finds in its slot, without playing the draws one by one.

    A slot holds its own number until it is first drawn. After draw t it holds what the pool's last slot,
    n - 1 - t, held then: that slot's own number, or in turn what the latest draw of that slot put there.
    """
    size = len(slots)
    shift = size.bit_length()
    keys = np.sort(slots << shift | np.arange(size))
    slot, draw = keys >> shift, keys & ((1 << shift) - 1)
    drawn_again = np.zeros(size, bool)
    drawn_again[:-1] = slot[1:] == slot[:-1]
    repeats = drawn_again.nonzero()[0]
    latest = (~drawn_again & (slot >= n - size)).nonzero()[0]
    filled_by = np.arange(size)
    filled_by[n - 1 - slot.take(latest)] = draw.take(latest)
    origin = draw.take(repeats)
    going = np.arange(len(origin))
    while len(going):
        current = origin.take(going)
        origin[going] = earlier = filled_by.take(current)
        going = going.compress(earlier != current)
    slots[draw.take(repeats + 1)] = n - 1 - origin
    return slots
