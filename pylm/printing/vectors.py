"""The layout of plain and named vectors, and of factors."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pylm.printing.cells import format_cells, mode, omission, print_style
from pylm.printing.text import display_width, escape_labels, pad, widest
from pylm.settings import current


def format_vector(values: Any, names: Sequence[str] | None = None, **arguments: Any) -> str:
    """R's printed text of a vector of numbers, logicals or strings. `arguments` are `print_style`'s.

    >>> print(format_vector([1.5, 2.25]))
    [1] 1.50 2.25
    >>> print(format_vector(["1.5", "10"], ["a", "b"], quote=False, print_gap=2))
      a    b
    1.5   10
    """
    style = print_style(**arguments)
    array = np.asarray(values)
    kind, length = mode(array), len(array)
    if not length:
        return f"{'' if names is None else 'named '}{kind}(0)"
    shown = length if length <= style.limit + 1 else style.limit
    cells = format_cells(array[:shown], kind, style)
    if names is None:
        lines = _indexed_lines(cells, style.right or kind != "character", style.gap, style.width)
    else:
        lines = named_lines(cells, names if shown == length else names[:shown], style.gap, style.width)
    if shown < length:
        lines.append(omission(f"{length - shown} entries"))
    return "\n".join(lines)


def _indexed_lines(cells: list[str], right: bool, gap: int, console: int) -> list[str]:
    """Rows of cells, each led by the position of its first."""
    width, margin = widest(cells), len(str(len(cells))) + 2
    cells, space = pad(cells, width, right), " " * gap
    per_line = max(1, (console - margin) // max(width + gap, 1))
    return [
        f"[{start + 1}]".rjust(margin) + space + space.join(cells[start : start + per_line])
        for start in range(0, len(cells), per_line)
    ]


def named_lines(cells: Sequence[str], names: Sequence[str], gap: int, console: int) -> list[str]:
    """Rows of cells under rows of their names, all flush right in columns of one width.

    >>> named_lines(["1", "22"], ["a", "b"], 1, 80)
    [' a  b ', ' 1 22 ']
    """
    labels = escape_labels(list(names))
    width, space = max(widest(cells), widest(labels)), " " * gap
    rows = pad(labels, width, right=True), pad(cells, width, right=True)
    per_line = max(1, console // max(width + gap, 1))
    return [
        space.join(row[start : start + per_line]) + space
        for start in range(0, len(cells), per_line)
        for row in rows
    ]


def format_factor(
    codes: NDArray[np.integer],
    levels: Sequence[str],
    ordered: bool = False,
    names: Sequence[str] | None = None,
    max_levels: int | None = None,
    **arguments: Any,
) -> str:
    """R's printed text of a factor, whose codes count from 0 and are -1 for NA.

    >>> print(format_factor(np.array([1, 0, -1]), ["low", "high"], ordered=True))
    [1] high low  <NA>
    Levels: low < high
    """
    labels = np.array([*levels, "<NA>"], dtype=object)[codes]
    empty = "ordered()" if ordered else "factor()"
    text = format_vector(labels, names, **{"quote": False, **arguments}) if len(labels) else empty
    if max_levels == 0:
        return text
    console = arguments.get("width") or current.width
    return f"{text}\n{_levels_line(levels, ' < ' if ordered else ' ', max_levels, console)}"


def _levels_line(levels: Sequence[str], separator: str, room: int | None, console: int) -> str:
    """All the levels if they fit on a line, or else their number, the first few and the last."""
    if room is None:
        ends = accumulate(display_width(level) + len(separator) for level in levels[:console])
        room = max(1, sum(end <= console - 15 for end in ends))
    if len(levels) <= room:
        return "Levels: " + separator.join(escape_labels(levels))
    kept = [*levels[: max(1, room - 1)], "...", *(levels[-1:] if room > 1 else ())]
    return f"{len(levels)} Levels: {separator.join(escape_labels(kept))}"
