"""R's colours, by number and by name."""

import re
from typing import Any

import numpy as np
import pandas as pd

from pylm.errors import PylmError
from pylm.values.conversion import as_vector
from pylm.values.factor import Factor

PALETTE = ("#000000", "#DF536B", "#61D04F", "#2297E6", "#28E2E5", "#CD0BBC", "#F5C710", "#9E9E9E")
# R has X11's colours and matplotlib the web's, which are the same but for these.
_X11 = {
    "gray": "#BEBEBE",
    "grey": "#BEBEBE",
    "green": "#00FF00",
    "maroon": "#B03060",
    "purple": "#A020F0",
    "navyblue": "#000080",
    "violetred": "#D02090",
    "lightgoldenrod": "#EEDD82",
    "lightslateblue": "#8470FF",
    "transparent": "none",
}
# "red1" to "red4" are a colour at its brightest, then darkened by these factors.
_SHADES = {"1": 1.0, "2": 0.932, "3": 0.804, "4": 0.545}

Rgba = tuple[float, float, float, float]


def rgb(red: float, green: float, blue: float, alpha: float | None = None, maxColorValue: float = 1) -> str:
    """Return a colour, see-through if `alpha` is given.

    >>> from pylm import rgb
    >>> rgb(0, 0, 1, 0.25)
    '#0000FF40'
    """
    parts = [part / maxColorValue for part in (red, green, blue, alpha) if part is not None]
    if not all(0 <= part <= 1 for part in parts):
        raise PylmError(f"color intensity not in [0, {maxColorValue}]")
    return "#" + "".join(f"{int(255 * part + 0.5):02X}" for part in parts)


def colour(spec: Any) -> Rgba:
    """Return one colour: a number in the palette (0 and NA are clear), or a name of R's or matplotlib's."""
    from matplotlib.colors import to_rgba

    if pd.isna(spec):
        return to_rgba("none")
    if not isinstance(spec, str) or spec.isdecimal():
        if not 0 <= float(spec) < np.inf:
            raise PylmError(f"numerical color values must be >= 0, found {spec}")
        if 0 < float(spec) < 1:
            raise PylmError(f"the colour {spec} would be invisible: to mix red, green and blue, use rgb()")
        return to_rgba(PALETTE[(int(spec) - 1) % len(PALETTE)] if int(spec) else "none")
    name = spec.replace(" ", "").lower()
    if grey := re.fullmatch(r"gr[ae]y(\d\d?|100)", name):
        return to_rgba((int(grey[1]) / 100,) * 3)
    if shaded := re.fullmatch(r"([a-z]{3,})([1-4])", name):
        base = np.array(colour(shaded[1])[:3])
        return to_rgba(tuple(base / (base.max() or 1) * _SHADES[shaded[2]]))
    try:
        return to_rgba(_X11.get(name, name if len(name) > 2 else spec))
    except ValueError:
        raise PylmError(f"invalid color name '{spec}': to colour by group, pass a factor") from None


def recycled(spec: Any, length: int) -> tuple[np.ndarray, list[Any]]:
    """Recycle a parameter over `length` items: return a code for each, and the distinct values."""
    vector = as_vector(spec)
    values = np.where(vector.codes < 0, np.nan, vector.codes + 1) if isinstance(vector, Factor) else vector
    if not len(values):
        raise PylmError("a graphical parameter has length zero")
    codes, distinct = pd.factorize(np.asarray(values), use_na_sentinel=False)
    return codes[np.arange(length) % len(codes)], list(distinct)


def each(spec: Any, length: int) -> list[Any]:
    """Return a parameter recycled to `length` values."""
    codes, distinct = recycled(spec, length)
    return [distinct[code] for code in codes]
