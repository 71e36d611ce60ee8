"""The best step that a tangent offers within a region and within bounds."""

import numpy as np
from scipy.linalg import lapack

from pylm.linalg.triangle import norm
from pylm.nonlinear.curves.parameters import Bounds
from pylm.nonlinear.solvers.tangent import Free, Tangent


def proposal(
    bounds: Bounds | None, here: Tangent, free: Free, scales: np.ndarray, radius: float
) -> tuple[np.ndarray, bool, bool]:
    """Return the next point, whether its step is undamped, and whether a bound has cut that short."""
    if free is None:
        step, is_whole = _step_within(here, scales, radius)
    else:
        step = np.zeros(len(scales))
        step[free], is_whole = _step_within(here.restricted(free), scales[free], radius)
    point = here.point + step
    if bounds is None or not (is_out := (point < bounds.lower) | (point > bounds.upper)).any():
        return point, is_whole, False
    point = point.clip(*bounds)
    others = np.setdiff1d(np.arange(len(step)) if free is None else free, np.flatnonzero(is_out))
    if len(others):  # they make the best of where the bounds have stopped the rest
        point[others] = here.point[others]
        rest = here.moved(point - here.point).restricted(others)
        point[others] += _step_within(rest, scales[others], radius)[0]
    return point.clip(*bounds), False, True


def _step_within(tangent: Tangent, scales: np.ndarray, radius: float) -> tuple[np.ndarray, bool]:
    """Return the best step whose scaled length is about `radius` or less, and whether it is undamped."""
    if not tangent.is_singular and norm(scales * (step := tangent.increment())) <= 1.1 * radius:
        return step, True
    factor = tangent.factor
    left, sizes, right, _ = lapack.dgesvd(factor[:-1, :-1] / scales)
    if not (sizes[0] and radius):
        return np.zeros(len(scales)), False
    # In units of the radius and of the largest singular value, no square overflows.
    pulls, sizes = factor[:-1, -1] @ left / sizes[0] / radius, sizes / sizes[0]
    pulls, squares = np.where(sizes > 1e-15, pulls * sizes, 0), np.maximum(sizes * sizes, 1e-30)
    damping = max(0.0, float((np.abs(pulls) - squares).max()))
    for _ in range(30):  # Hebden's iteration, which climbs to the root
        parts = pulls / (squares + damping)
        if not (length := norm(parts)) > 1.1:
            break
        damping += (length - 1) * length * length / (parts @ (parts / (squares + damping)))
    return radius * (parts @ right) / scales, not damping
