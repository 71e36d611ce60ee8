"""Checking that pylm prints what R printed."""

import difflib
import re
from collections.abc import Sequence
from typing import Any

from pylm.values.display import format_value

__all__ = ["assert_prints"]

PLAIN_QUOTES = str.maketrans("‘’“”\xa0", "''\"\" ")
# knitr's and reprex's marks before each line of output.
OUTPUT_MARKS = ("##", "#>")
# A pasted tab may have become any number of spaces.
TAB = re.compile(r" *\t[ \t]*")


def assert_prints(value: Any, r_text: str, **arguments: Any) -> None:
    """Raise AssertionError, with a diff, unless `value` prints as `r_text`. `arguments` go to `rprint`.

    Paste `r_text` from R's console or from a knitr document. Prompts with their commands, `##` or `#>`
    before each line, indentation of the whole, blank lines around it, trailing spaces, expanded tabs and
    plain quotes for curly ones are all allowed. Every other character must match, alignment included.

    >>> assert_prints({"a": 1.5, "b": 20}, '''
    ...     ##    a    b
    ...     ##  1.5 20.0
    ... ''')
    """
    __tracebackhide__ = True
    printed = _tidied(format_value(value, **arguments).split("\n"))
    wanted = _tidied(_output_lines(r_text))
    # Only a tab is free, and only in its width: put one back wherever the pasted line allows it.
    with_tabs = [(_with_free_tabs(line), line) for line in printed if "\t" in line]
    wanted = [next((ours for fits, ours in with_tabs if fits.fullmatch(line)), line) for line in wanted]
    if printed != wanted:
        diff = "\n".join(line.rstrip("\n") for line in difflib.ndiff(wanted, printed))
        raise AssertionError(f"the printed text differs (- R, + pylm):\n{diff}")


def _with_free_tabs(line: str) -> re.Pattern[str]:
    first, *rest = map(re.escape, TAB.split(line))
    return re.compile(first + (r"[ \t]+" if first else r"[ \t]*") + r"[ \t]+".join(rest))


def _output_lines(r_text: str) -> list[str]:
    """What R printed, out of pasted text that may hold its commands too."""
    lines = r_text.splitlines()
    for mark in OUTPUT_MARKS:
        marked = [line.lstrip() for line in lines if re.match(rf"\s*{mark}(\s|$)", line)]
        if marked:
            return [line[len(mark) + 1 :] for line in marked]
    lines = _tidied(lines)
    output, in_command = [], False
    for line in lines:
        in_command = line == ">" or line.startswith("> ") or (in_command and line.startswith("+ "))
        if not in_command:
            output.append(line)
    return output


def _tidied(lines: Sequence[str]) -> list[str]:
    """Lines without trailing spaces, curly quotes, shared indentation or blank lines at either end."""
    kept = "\n".join(line.translate(PLAIN_QUOTES).rstrip() for line in lines).strip("\n").split("\n")
    margin = min((len(line) - len(line.lstrip(" ")) for line in kept if line), default=0)
    return [line[margin:] for line in kept]
