"""Round numbers that cover a range: the breaks of a histogram and the ticks of an axis."""

import math

import numpy as np

# How much nearer the smaller round step must be, for each larger one to lose: R leans towards 2, 5 and 10.
_BREAK_BIAS = {2: 1.5, 5: 2.75, 10: 1.5}
_TICK_BIAS = {2: 0.8, 5: 1.7, 10: 0.8}


def pretty(low: float, high: float, cells: int, biases: dict[int, float] = _BREAK_BIAS) -> np.ndarray:
    """Return about `cells` equal steps of 1, 2 or 5 times a power of ten that cover `low` to `high`."""
    size = max(abs(low), abs(high))
    is_point = high - low <= size * cells * 1e-15
    cell = 0.75 * (9 + size / 10 if size > 10 else size or 1) if is_point else (high - low) / cells
    step = base = 10.0 ** math.floor(math.log10(cell))
    for multiple, bias in biases.items():
        if multiple * base - cell < bias * (cell - step):
            step = multiple * base
    first, last = math.floor(low / step + 1e-10), math.ceil(high / step - 1e-10)
    if first == last:
        first, last = (first - 1, last) if first >= 0 else (first, last + 1)
    return np.arange(first, last + 1) * step


def axis_ticks(low: float, high: float) -> np.ndarray:
    """Return the ticks of a linear axis. The outermost may lie beyond its limits."""
    return pretty(low, high, 5, _TICK_BIAS)
