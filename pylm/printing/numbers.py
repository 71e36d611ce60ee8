"""Numbers as text: R's `format`, `as.character`, `formatC` and `format.pval`."""

import math
import sys

import numpy as np

from pylm.printing.notation import Notation, Numbers, choose_notation, nonfinite_text
from pylm.settings import checked_digits, current

EPSILON = sys.float_info.epsilon
_FEW = 32  # more numbers are quicker to write in one operation


def write_numbers(values: Numbers, notation: Notation, na: str = "NA") -> list[str]:
    """Write each number in `notation`, flush right.

    >>> write_numbers([1.0, math.inf], Notation(5, 2, "f"))
    [' 1.00', '  Inf']
    """
    template, width = "%%%d.%d%s" % notation, notation.width  # noqa: UP031 (twice as fast on a tuple)
    # Adding zero drops the sign of -0.0, which R never shows.
    if isinstance(values, np.ndarray) and len(values) > _FEW and np.isfinite(values).all():
        return (f"{template}\n" * len(values) % tuple((values + 0.0).tolist())).splitlines()
    numbers = values.tolist() if isinstance(values, np.ndarray) else values
    return [template % (x + 0.0) if x - x == 0 else nonfinite_text(x, na).rjust(width) for x in numbers]


def format_numbers(values: Numbers, digits: int | None = None, nsmall: int = 0, na: str = "NA") -> list[str]:
    """R's `format` of a numeric vector: one notation and one width for all.

    >>> format_numbers([1.5, 100.25, float("nan")], 7)
    ['  1.50', '100.25', '    NA']
    """
    if isinstance(values, np.ndarray):
        values = np.asarray(values, dtype=np.float64).ravel()
    return write_numbers(values, choose_notation(values, checked_digits(digits), nsmall, na), na)


def format_number(x: float, digits: int | None = None, nsmall: int = 0) -> str:
    """R's `format` of one number.

    >>> format_number(2 / 3, 4), format_number(100000.0, 7)
    ('0.6667', '1e+05')
    """
    return format_numbers((float(x),), digits, nsmall)[0].lstrip()


def number_text(x: float) -> str:
    """One number to 15 significant digits, as R's `as.character` and `deparse` write it.

    >>> number_text(100000.0), number_text(0.0001), number_text(0.1 + 0.2)
    ('1e+05', '1e-04', '0.3')
    """
    if -100000 < x < 100000 and x == int(x) and current.scipen >= 0:
        return str(int(x))
    return format_number(x, 15)


def format_g(x: float, digits: int) -> str:
    """R's `formatC(x, digits = digits)` of one number: C's %g, at least `digits` + 1 wide.

    >>> format_g(0.75283, 4), format_g(0.94, 4)
    ('0.7528', ' 0.94')
    """
    return f"{x:{digits + 1}.{digits}g}" if x - x == 0 else nonfinite_text(x).rjust(digits + 1)


def format_pvalues(
    values: Numbers, digits: int | None = None, eps: float = EPSILON, na: str = "NA"
) -> list[str]:
    """R's `format.pval`: those under `eps` become a bound, and small ones get a notation of their own.

    >>> format_pvalues([0.1, 0.00001, 1e-27], 3)
    ['0.1', '1e-05', '<2e-16']
    """
    numbers = values.tolist() if isinstance(values, np.ndarray) else values
    digits = max(1, current.digits - 2) if digits is None else digits
    texts = [na] * len(numbers)
    tiny: list[int] = []
    small: list[int] = []
    large: list[int] = []
    for position, p in enumerate(numbers):
        if p < eps:
            tiny.append(position)
        elif p == p:
            power = math.floor(math.log10(p)) if 0 < p < 1 else 0 if p > 0 else -50
            (large if power >= -3 or (power == -4 and digits > 1) else small).append(position)
    widest = 0
    for group in (small, large):
        if group:
            for position, text in zip(group, format_numbers([numbers[i] for i in group], digits)):
                texts[position] = text
                widest = max(widest, len(text))
    if tiny:
        bound = _bound_text(eps, max(1, digits - 2), widest)
        for position in tiny:
            texts[position] = bound
    return texts


def _bound_text(eps: float, digits: int, widest: int) -> str:
    """The text "< eps", shortened towards the width of the other p-values (0 if there are none)."""
    if widest and digits > 1 and digits + 6 > widest:
        digits = max(1, widest - 7)
    is_tight = digits == 1 and widest <= 6
    return ("<" if is_tight else "< ") + format_number(eps, digits)


def format_pvalue(p: float, digits: int | None = None, eps: float = EPSILON) -> str:
    """R's `format.pval` of one p-value.

    >>> format_pvalue(1.294e-10, 4), format_pvalue(0.0, 4)
    ('1.294e-10', '< 2.2e-16')
    """
    return format_pvalues((float(p),), digits, eps)[0]
