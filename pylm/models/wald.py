"""The table of estimates, standard errors and tests that every summary has."""

import numpy as np
from scipy import special

from pylm.values.missing import undefined_as_nan

T_COLUMNS = ("Estimate", "Std. Error", "t value", "Pr(>|t|)")
Z_COLUMNS = ("Estimate", "Std. Error", "z value", "Pr(>|z|)")


def coefficient_tests(estimates: np.ndarray, errors: np.ndarray, df: float) -> np.ndarray:
    """Return a row of `T_COLUMNS` for each estimate, or of `Z_COLUMNS` if `df` is infinite."""
    if min(errors.tolist(), default=0) > 0 and 0 < df < np.inf:
        ratios = estimates / errors
        return np.array((estimates, errors, ratios, 2 * special.stdtr(df, -np.abs(ratios)))).T
    with np.errstate(all="ignore"):
        ratios = estimates / errors
    tails = special.ndtr(-np.abs(ratios)) if df == np.inf else special.stdtr(df, -np.abs(ratios))
    return undefined_as_nan(np.array((estimates, errors, ratios, 2 * tails)).T)
