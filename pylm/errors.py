"""How pylm refuses and warns, and the checks of arguments that every layer shares."""

import difflib
import os
import sys
import warnings
from collections.abc import Iterable, Sequence

PACKAGE_FOLDER = os.path.dirname(__file__) + os.sep


class PylmError(ValueError):
    """Raised where R would stop.

    >>> from pylm import lm
    >>> lm("y ~ x", data={"y": [1, 2, 3], "x": [1, 2]})  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    pylm.errors.PylmError: variable lengths differ (found for 'x')...
    """


class PylmWarning(UserWarning):
    """Issued where R would warn.

    >>> import warnings
    >>> with warnings.catch_warnings():
    ...     warnings.simplefilter("ignore", PylmWarning)
    ...     warn("not shown")
    """


def warn(message: str) -> None:
    """Issue a `PylmWarning` that points at the user's line, however deep the call."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_code.co_filename.startswith(PACKAGE_FOLDER):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, PylmWarning, stacklevel=level)


def match_choice(argument: str, value: object, choices: Sequence[str]) -> str:
    """Return the one choice that `value` spells out or abbreviates, as R's `match.arg` does."""
    if isinstance(value, str):
        if value in choices:
            return value
        matches = [choice for choice in choices if value and choice.startswith(value)]
        if len(matches) == 1:
            return matches[0]
    listed = ", ".join(f"'{choice}'" for choice in choices)
    raise PylmError(f"'{argument}' should be one of {listed}, not {value!r}")


def suggestion(name: str, candidates: Iterable[str]) -> str:
    """Return " Did you mean 'x'?" for the candidate nearest to `name`, or nothing if none is near."""
    by_lower_case = {candidate.lower(): candidate for candidate in candidates}
    nearest = difflib.get_close_matches(name.lower(), by_lower_case, n=1, cutoff=0.5)
    return f" Did you mean '{by_lower_case[nearest[0]]}'?" if nearest else ""
