"""The elements of a vector, or of one column of a matrix, as text."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pylm.errors import PylmError
from pylm.printing.notation import choose_notation
from pylm.printing.numbers import write_numbers
from pylm.printing.text import escape
from pylm.settings import checked_digits, current

MODES = {"b": "logical", "i": "integer", "u": "integer", "f": "numeric", "c": "complex"}


class Style(NamedTuple):
    """The arguments of R's `print.default`, checked and with the options filled in."""

    digits: int
    quote: bool
    na_print: str | None
    gap: int
    right: bool
    limit: int
    width: int


def print_style(
    digits: int | None = None,
    quote: bool = True,
    na_print: str | None = None,
    print_gap: int | None = None,
    right: bool = False,
    max: int | None = None,
    width: int | None = None,
) -> Style:
    """Gather the arguments of R's `print.default`.

    >>> print_style(digits=3).width
    80
    """
    if na_print is not None and not isinstance(na_print, str):
        raise PylmError(f"invalid 'na.print' specification: give a string, not {na_print!r}")
    return Style(
        checked_digits(digits),
        quote,
        na_print,
        1 if print_gap is None else _within("print.gap", print_gap, 0, 1024),
        right,
        current.max_print if max is None else _within("max", max, 0, 2**31 - 1),
        current.width if width is None else _within("width", width, 10, 10000),
    )


def _within(name: str, value: Any, low: int, high: int) -> int:
    if isinstance(value, int | float | np.number) and low <= value <= high:
        return int(value)
    raise PylmError(f"invalid '{name}' argument: give a number from {low} to {high}, not {value!r}")


def mode(values: NDArray[Any]) -> str:
    """R's type of an array. An array of objects holds logicals, integers or text, with None for NA.

    >>> mode(np.array([True, None])), mode(np.array([1.5])), mode(np.array(["a"]))
    ('logical', 'numeric', 'character')
    """
    if values.dtype.kind != "O":
        return MODES.get(values.dtype.kind, "character")
    kinds = set(map(type, values.ravel().tolist())) - {type(None)}
    if not values.size or not kinds <= {bool, int}:
        return "character"
    return "integer" if int in kinds else "logical"


def format_cells(values: NDArray[Any], kind: str, style: Style, shown: int | None = None) -> list[str]:
    """Write the first `shown` of `values`, whose mode is `kind`, in a notation that suits them all.

    Numbers come padded to one width; the other kinds are left for the layout to pad.

    >>> format_cells(np.array(["a", None]), "character", print_style(quote=False))
    ['a', '<NA>']
    """
    na = style.na_print
    if na is None:
        na = "<NA>" if kind == "character" and not style.quote else "NA"
    if kind == "numeric":
        return write_numbers(values[:shown], choose_notation(values, style.digits, na=na), na)
    if kind == "complex":
        parts = (format_cells(part, "numeric", style, shown) for part in (values.real, np.abs(values.imag)))
        return [f"{a}{'-' if z.imag < 0 else '+'}{b}i" for a, b, z in zip(*parts, values)]
    items = values[:shown].tolist()
    if kind == "logical":
        return [na if x is None else "TRUE" if x else "FALSE" for x in items]
    if kind == "integer":
        return [na if x is None else str(x) for x in items]
    mark = '"' if style.quote else ""
    return [na if x is None or x != x else escape(str(x), mark) for x in items]


def omission(what: str) -> str:
    """The line that ends a display cut short by the option `max.print`.

    >>> print(omission("3 rows"))
     [ reached 'max' / getOption("max.print") -- omitted 3 rows ]
    """
    return f" [ reached 'max' / getOption(\"max.print\") -- omitted {what} ]"
