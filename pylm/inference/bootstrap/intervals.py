"""Bootstrap confidence limits.

Davison and Hinkley (1997), "Bootstrap Methods and their Application", sections 2.7.4, 5.2 and 5.3.
"""

import numpy as np
from scipy.linalg import cho_solve, lapack
from scipy.special import ndtr, ndtri

from pylm.errors import warn
from pylm.inference.bootstrap.resamples import Resamples, frequencies


def normal_limits(replicates: np.ndarray, estimate: float, tails: np.ndarray) -> np.ndarray:
    """The estimate less its bias, plus normal quantiles times its standard error."""
    return 2 * estimate - replicates.mean() + replicates.std(ddof=1) * ndtri(tails)


def basic_limits(replicates: np.ndarray, estimate: float, tails: np.ndarray) -> np.ndarray:
    """The percentile limits, reflected about the estimate."""
    return 2 * estimate - percentile_limits(replicates, estimate, tails[::-1])


def percentile_limits(replicates: np.ndarray, estimate: float, tails: np.ndarray) -> np.ndarray:
    """Order statistics, interpolated on the scale of normal quantiles (equation 5.8)."""
    ordered, count = np.sort(replicates), len(replicates)
    ranks = (count + 1) * tails
    if not ((ranks > 1) & (ranks < count)).all():
        warn("extreme order statistics used as endpoints")
    below = np.clip(ranks.astype(np.intp), 1, count - 1)
    low, high = ndtri(below / (count + 1)), ndtri((below + 1) / (count + 1))
    share = np.clip((ndtri(tails) - low) / (high - low), 0, 1)
    return np.where(
        share == 1, ordered[below], ordered[below - 1] + share * (ordered[below] - ordered[below - 1])
    )


def adjusted_tails(replicates: np.ndarray, estimate: float, tails: np.ndarray, skew: float) -> np.ndarray:
    """The tail areas at which percentile limits are the BCa limits; NaN if there are none."""
    bias = ndtri(np.mean(replicates < estimate))
    shifted = bias + ndtri(tails)
    with np.errstate(all="ignore"):
        return ndtr(bias + shifted / (1 - skew * shifted))


def accelerations(resamples: Resamples, replicates: np.ndarray) -> np.ndarray:
    """The BCa acceleration of each column of `replicates`; NaN where it cannot be estimated."""
    result = np.full(replicates.shape[1], np.nan)
    finite = np.isfinite(replicates)
    # Statistics that failed in the same replicates share one regression.
    groups: dict[bytes, list[int]] = {}
    for column, usable in enumerate(finite.T):
        groups.setdefault(usable.tobytes(), []).append(column)
    for columns in groups.values():
        influence = _influence(resamples, replicates[:, columns], finite[:, columns[0]])
        if influence is not None:
            with np.errstate(all="ignore"):
                result[columns] = (influence**3).sum(axis=0) / (6 * (influence**2).sum(axis=0) ** 1.5)
    return result


def _influence(resamples: Resamples, replicates: np.ndarray, usable: np.ndarray) -> np.ndarray | None:
    """Each row's empirical influence, up to a factor: the slope of the replicates on its frequency."""
    strata, size = resamples.strata, resamples.size
    sizes = np.bincount(strata)
    # A stratum's frequencies have a fixed sum, so its first row is the baseline for the others.
    free = np.delete(np.arange(size), np.unique(strata, return_index=True)[1])
    if not 0 < len(free) < usable.sum():
        return None
    centred = replicates - replicates[usable].mean(axis=0)
    centred /= np.abs(centred[usable]).max(axis=0)  # so that cubes neither overflow nor vanish
    gram, moments, totals = np.zeros((size, size)), np.zeros((size, centred.shape[1])), np.zeros(size)
    for span, rows in resamples.batches():
        excess = frequencies(rows[usable[span]]) - 1
        gram += excess.T @ excess
        moments += excess.T @ centred[span][usable[span]]
        totals += excess.sum(axis=0)
    gram -= np.outer(totals, totals / usable.sum())
    gram = gram[np.ix_(free, free)]
    factor, failed = lapack.dpotrf(gram)
    if failed or (factor.diagonal() ** 2 <= 1e-11 * usable.sum()).any():
        return None
    slopes = np.zeros_like(moments)
    slopes[free] = cho_solve((factor, False), moments[free])
    means = np.column_stack([np.bincount(strata, column) / sizes for column in slopes.T])
    return (slopes - means[strata]) * sizes[strata, None]
