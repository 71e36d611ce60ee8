"""R's graphical parameters: their defaults, and the values that each may take."""

from typing import Any

import numpy as np

from pylm.base.inputs import as_number, as_numbers
from pylm.errors import PylmError, match_choice, suggestion

Style = dict[str, Any]

# What `par` sets for every plot.
SHARED: Style = {
    **dict.fromkeys(("col", "lty", "lwd", "pch", "cex", "font"), 1),
    **dict.fromkeys(("cex_lab", "cex_sub", "cex_axis", "col_main", "col_lab", "col_axis", "font_lab"), 1),
    "las": 0,
    "bty": "o",
    "xaxt": "s",
    "yaxt": "s",
    "cex_main": 1.2,
    "font_main": 2,
}
# What only a call can set.
OWN: Style = {
    **dict.fromkeys(("main", "sub", "xlab", "ylab", "xlim", "ylim", "asp", "bg", "type", "frame_plot", "ax")),
    "axes": True,
    "ann": True,
    "log": "",
    "add": False,
}
# Margins are matplotlib's to fit, so scripts may set these to no effect.
IGNORED = ("mar", "mai", "oma", "omi", "mgp", "pty", "xpd", "ask")

_SCALES = ("cex_main", "cex_lab", "cex_sub", "cex_axis", "asp")
_CHOICES = {"type": "plbocsShn", "bty": "onl7ucONLUC", "xaxt": "sn", "yaxt": "sn"}


def check_parameters(given: Style, known: list[str]) -> None:
    """Refuse a name that is not `known`, or a value that cannot be drawn, before a figure is opened."""
    for name, value in given.items():
        if name not in known:
            raise TypeError(f"'{name}' is not a graphical parameter.{suggestion(name, known)}")
        if value is None:
            continue
        if name in _CHOICES:
            match_choice(name, str(value)[:1], tuple(_CHOICES[name]))
        elif name in _SCALES and not 0 < as_number(value, name) < np.inf:
            raise PylmError(f"invalid '{name}': it must be a positive number")
        elif name in ("cex", "lwd") and np.isin(np.sign(as_numbers(value, name)), -1).any():
            raise PylmError(f"invalid '{name}': it must not be negative")
        elif name == "log" and (not isinstance(value, str) or set(value) - set("xy")):
            raise PylmError(f'invalid log={value!r}: it is "x", "y" or "xy"')
        elif name == "ax" and not hasattr(value, "xaxis"):
            raise PylmError(f"'ax' must be a matplotlib Axes, not a {type(value).__name__}")
