"""The bound on the size of anything that pylm builds from a few numbers."""

from pylm.errors import PylmError

MAX_LENGTH = 2 * 10**8


def check_length(length: float, what: str) -> None:
    """Refuse a result of more than `MAX_LENGTH` elements, before any memory is taken.

    >>> check_length(1e12, "1:1e12")
    Traceback (most recent call last):
    pylm.errors.PylmError: result would be too long a vector: 1:1e12 has 1e+12 elements (limit 2e+08)
    """
    if not length <= MAX_LENGTH:
        raise PylmError(
            f"result would be too long a vector: {what} has {float(length):.6g} elements "
            f"(limit {MAX_LENGTH:.0e})"
        )
