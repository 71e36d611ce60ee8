"""Confidence intervals for coefficients: which ones, at what level, and under what headings."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
from scipy import special

from pylm.errors import PylmError, suggestion, warn
from pylm.printing.numbers import format_numbers
from pylm.settings import options
from pylm.values.matrix import Matrix
from pylm.values.missing import NA, NAN, undefined_as_nan


def checked_level(level: Any) -> float:
    """Return a confidence level as a float."""
    if not isinstance(level, Real) or not 0 <= float(level) <= 1:
        raise PylmError(f"'level' must be one number between 0 and 1, such as 0.95, not {level!r}")
    return float(level)


def t_multiplier(level: float, df: float) -> float:
    """Return how many standard errors an interval reaches on each side; `df` may be infinite."""
    tail = (1 - checked_level(level)) / 2
    if not df > 0:
        warn("NaNs produced: there are no residual degrees of freedom")
        return NAN
    return abs(float(special.ndtri(tail) if df == np.inf or not tail else special.stdtrit(df, tail)))


def percent_labels(level: float) -> list[str]:
    """Return the headings of an interval's two ends, such as "2.5 %" and "97.5 %"."""
    if level == 0.95:  # much the commonest, and formatting costs more than the intervals
        return ["2.5 %", "97.5 %"]
    tail = (1 - level) / 2
    with options(scipen=999):
        return [f"{text.strip()} %" for text in format_numbers([100 * tail, 100 * (1 - tail)], 3)]


def chosen_parameters(parm: Any, names: Sequence[str]) -> tuple[list[int], list[str]]:
    """Return the positions and the names that `parm` picks, by name, by position from 0 or by mask.

    As in R, an unknown name keeps its row; its position is -1.
    """
    if parm is None:
        return list(range(len(names))), list(names)
    wanted = np.atleast_1d(np.asarray(parm))
    if wanted.dtype.kind in "UOT":
        places = {name: place for place, name in reversed(list(enumerate(names)))}
        for name in wanted.tolist():
            if name not in places:
                warn(f"the model has no coefficient {name!r}.{suggestion(str(name), names)}")
        return [places.get(name, -1) for name in wanted.tolist()], wanted.astype(str).tolist()
    try:
        positions = np.arange(len(names))[wanted if wanted.dtype == bool else wanted.astype(np.intp)].tolist()
    except IndexError:
        raise PylmError(
            f"subscript out of bounds: 'parm' is {parm!r}, and the {len(names)} coefficients count from 0"
        ) from None
    return positions, [names[position] for position in positions]


def wald_intervals(
    estimates: np.ndarray, errors: np.ndarray, names: Sequence[str], df: float, parm: Any, level: float
) -> Matrix:
    """Return estimate -/+ t times its standard error, for the coefficients that `parm` picks."""
    positions, chosen = chosen_parameters(parm, names)
    centres, errors = np.append(estimates, NA)[positions], np.append(errors, NA)[positions]
    with np.errstate(invalid="ignore"):
        reach = t_multiplier(level, df) * errors
        ends = undefined_as_nan(np.column_stack((centres - reach, centres + reach)))
    ends[np.isnan(centres)] = NA
    return Matrix(ends, chosen, percent_labels(level))
