"""0-based indices drawn with unequal probabilities, as R's `sample.int(prob=)` draws them."""

from functools import lru_cache
from typing import Any

import numpy as np

from pylm.random.indices import attempt_width, attempts_from, bits_for, one_index
from pylm.random.rejection import consume_chain
from pylm.random.stream import BLOCK, in_blocks, stream

# R turns to the alias method when more than this many items have over a tenth of an equal share.
_MOST_FOR_SEARCH = 200
_MOST_REMEMBERED = 2**12


def weighted_with_replacement(prob: np.ndarray, size: int) -> np.ndarray:
    """`size` indices, for probabilities that sum to 1."""
    if len(prob) > _MOST_FOR_SEARCH and np.count_nonzero(len(prob) * prob > 0.1) > _MOST_FOR_SEARCH:
        return _by_aliases(prob, size)
    order = _likeliest_first(prob)
    totals = prob.take(order).cumsum()[:-1]
    return in_blocks(size, lambda wanted: order.take(totals.searchsorted(stream.take(wanted))), dtype=np.intp)


def weighted_without_replacement(prob: np.ndarray, size: int) -> np.ndarray:
    """`size` distinct indices, for probabilities that sum to 1, at least `size` of them positive.

    Each draw inverts the cumulative mass of what is left. A tree of partial sums finds the item in
    logarithmic time: node k is the sum of nodes 2k and 2k + 1, and the leaves are the masses.
    """
    order = _likeliest_first(prob)
    leaves = 1 << bits_for(len(prob))
    sums = np.zeros(2 * leaves)
    sums[leaves : leaves + len(prob)] = prob.take(order)
    level = leaves
    while level := level // 2:
        sums[level : 2 * level] = sums[2 * level : 4 * level : 2] + sums[2 * level + 1 : 4 * level : 2]
    tree: Any = sums.data  # a view whose items are plain floats, quick to read one by one
    remaining, drawn = 1.0, []
    for uniform in stream.take(size).tolist():
        target, node = remaining * uniform, 1
        while node < leaves:
            node *= 2
            left = tree[node]
            if (target > left or not left) and tree[node + 1]:
                target -= left
                node += 1
        drawn.append(node - leaves)
        remaining -= tree[node]
        total = tree[node] = 0
        while node > 1:
            total += tree[node ^ 1]
            node //= 2
            tree[node] = total
    return order.take(drawn)


def _likeliest_first(prob: np.ndarray) -> np.ndarray:
    """The order in which R searches. Among equal probabilities it is the one that a heapsort leaves."""
    if len(prob) <= _MOST_REMEMBERED:
        return _remembered_order(prob.tobytes())
    return _descending_order(prob)


@lru_cache(maxsize=16)
def _remembered_order(prob: bytes) -> np.ndarray:
    return _descending_order(np.frombuffer(prob))


def _descending_order(prob: np.ndarray) -> np.ndarray:
    order = np.argsort(-prob)
    ordered = prob.take(order)
    tied = (ordered[1:] == ordered[:-1]) & (ordered[1:] > 0)  # items without a chance are never drawn
    return np.array(_heapsort(prob.tolist())) if tied.any() else order


def _heapsort(keys: list[float]) -> list[int]:
    """The positions of `keys` from largest to smallest (Williams 1964, building the heap as Floyd does)."""
    heap = list(range(len(keys)))

    def sink(item: int, node: int, end: int) -> None:
        key = keys[item]
        while (child := 2 * node + 1) < end:
            if child + 1 < end and keys[heap[child + 1]] < keys[heap[child]]:
                child += 1
            if keys[heap[child]] >= key:
                break
            heap[node] = heap[child]
            node = child
        heap[node] = item

    for node in reversed(range(len(heap) // 2)):
        sink(heap[node], node, len(heap))
    for end in reversed(range(1, len(heap))):
        item, heap[end] = heap[end], heap[0]
        sink(item, 0, end)
    return heap


def _by_aliases(prob: np.ndarray, size: int) -> np.ndarray:
    """Draw one of n equal cells, and then either its own item or the alias that fills the rest of it.

    Walker (1977), "An efficient method for generating discrete random variables with general
    distributions", ACM Transactions on Mathematical Software 3, 253-256.
    """
    n = len(prob)
    shares, aliases = _remembered_aliases(prob.tobytes()) if n <= _MOST_REMEMBERED else _alias_table(prob)
    bits = bits_for(n)
    width = attempt_width(bits)

    def by_rounding(wanted: int) -> np.ndarray:
        places = stream.take(wanted) * n
        cells = places.astype(np.intp)
        return np.where(places < shares.take(cells) + cells, cells, aliases.take(cells))

    def by_rejection(wanted: int) -> np.ndarray:
        uniforms = stream.peek(min(wanted * (2 * width + 1) + 32, BLOCK))
        attempts = attempts_from(uniforms, bits, 1)
        accepted = attempts < n
        # An accepted cell is followed by the uniform that chooses within it.
        ends = np.arange(width, len(attempts) + width) + accepted
        starts = consume_chain(ends, wanted, counted=accepted)
        if not len(starts):  # nothing but rejections so far
            cell = one_index(n)
            return np.array([cell if stream.uniform() < shares[cell] else aliases[cell]])
        cells = attempts.take(starts)
        return np.where(uniforms.take(starts + width) < shares.take(cells), cells, aliases.take(cells))

    return in_blocks(size, by_rounding if stream.rounding else by_rejection, dtype=np.intp)


@lru_cache(maxsize=4)
def _remembered_aliases(prob: bytes) -> tuple[np.ndarray, np.ndarray]:
    return _alias_table(np.frombuffer(prob))


def _alias_table(prob: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The share of each cell that is its own item's, and the item that has the rest."""
    scaled = prob * len(prob)
    short = (scaled < 1).nonzero()[0].tolist()
    donors = (scaled >= 1).nonzero()[0].tolist()
    shares, aliases = scaled.tolist(), list(range(len(prob)))
    for cell in short:  # a donor that falls short joins the end of the queue
        if not donors:
            break
        donor = aliases[cell] = donors[-1]
        shares[donor] += shares[cell] - 1
        if shares[donor] < 1:
            short.append(donors.pop())
    return np.array(shares), np.array(aliases)
