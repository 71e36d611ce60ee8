"""Counts with a small mean: one uniform each, looked up in the cumulative probabilities."""

from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Any

import numpy as np

from pylm.random.rejection import Sampler, draws
from pylm.random.stream import BLOCK, stream

_FEW = 2**11  # up to here a binary search beats comparing every uniform with every total


def counts(
    count: int,
    small: Any,
    cumulative: Callable[..., Iterator[Any]],
    sampler: Callable[..., Sampler],
    *parameters: Any,
) -> Any:
    """`count` draws: by inversion of `cumulative(*parameters)` where `small` holds, else from `sampler`."""
    if not isinstance(small, np.ndarray):
        if not small:
            return draws(sampler, count, *parameters)
        if count == 1:
            return _invert_one(stream.uniform(), cumulative(*parameters))
        values = stream.uniforms(count)
        _invert(values, cumulative, parameters)
        return values
    if small.all():
        values = stream.uniforms(count)
    else:
        values = draws(
            lambda is_small, *own: _UNIFORM if is_small else sampler(*own), count, small, *parameters
        )
    uniforms = values[small]
    _invert(uniforms, cumulative, [np.broadcast_to(parameter, count)[small] for parameter in parameters])
    values[small] = uniforms
    return values


class _Uniform(Sampler):
    """Holds the place of a small count in the stream, to be inverted with the others afterwards."""

    def one(self) -> float:
        return stream.uniform()

    def some(self, wanted: int) -> np.ndarray:
        return stream.take(wanted)


_UNIFORM = _Uniform()


def _invert_one(uniform: float, totals: Iterator[float]) -> int:
    value = 0
    for total in totals:
        if uniform < total:
            break
        value += 1
    return value


def _invert(uniforms: np.ndarray, cumulative: Callable[..., Iterator[Any]], parameters: Any) -> None:
    """Replace each uniform by the number of cumulative probabilities that it reaches."""
    varying = np.ndarray in map(type, parameters)
    if len(uniforms) <= _FEW and not varying:
        highest = uniforms.max(initial=0).item()
        totals = np.array(list(takewhile(lambda total: total <= highest, cumulative(*parameters))))
        uniforms[:] = totals.searchsorted(uniforms, "right")
        return
    for start in range(0, len(uniforms), BLOCK):
        rows = slice(start, start + BLOCK)
        block = uniforms[rows]
        reached = np.zeros(len(block), np.uint8)
        for total in cumulative(*([column[rows] for column in parameters] if varying else parameters)):
            beyond = block >= total
            if not beyond.any():
                break
            reached += beyond.view(np.uint8)
        block[:] = reached
