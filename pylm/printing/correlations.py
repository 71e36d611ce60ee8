"""The correlations of the estimates, as the summaries of `lm` and `nls` print them."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

import numpy as np

from pylm.printing.coefficients import legend_text
from pylm.printing.matrices import format_matrix
from pylm.printing.numbers import format_numbers
from pylm.printing.rounding import round_numbers
from pylm.printing.text import sQuote
from pylm.printing.vectors import format_vector

LIMITS = (0.3, 0.6, 0.8, 0.9, 0.95)
SYMBOLS = (" ", ".", ",", "+", "*", "B")


def format_correlation(values: Any, names: Sequence[str], digits: int, symbolic: bool = False) -> str:
    """The lower triangle of a correlation matrix, to two decimals or as symbols, without a heading.

    >>> print(format_correlation([[1, -0.957], [-0.957, 1]], ["a", "b"], 4))
      a
    b -0.96
    """
    matrix = np.asarray(values, dtype=np.float64)
    if symbolic:
        return _symbolic(matrix, names)
    cells = np.reshape(format_numbers(round_numbers(matrix, 2), digits, nsmall=2), matrix.shape)
    cells[np.triu_indices(len(matrix))] = ""
    return format_matrix(cells[1:, :-1], names[1:], names[:-1], quote=False)


def _symbolic(matrix: np.ndarray, names: Sequence[str]) -> str:
    rows = np.abs(matrix).tolist()
    cells = [[_symbol(size) if j <= i else "" for j, size in enumerate(row)] for i, row in enumerate(rows)]
    legend = legend_text(LIMITS, SYMBOLS) + (" \t    ## NA: " + sQuote("?")) * bool(np.isnan(matrix).any())
    table = format_matrix(cells, names, [""] * len(names), quote=False)
    return f'{table}\nattr(,"legend")\n{format_vector([legend], quote=False)}'


def _symbol(size: float) -> str:
    if size != size:
        return "?"
    return "1" if size >= 1 - 1e-5 else SYMBOLS[bisect_left(LIMITS, size)]
