"""Leave a point where the gradient is 0 but the sum of squares is not least.

Least squares ignores the model's second derivatives, so to it a saddle or a peak looks like a minimum.
Differences of the gradient bring them in, on a Krylov space of a few directions (Nocedal and Wright 2006,
Numerical Optimization, sections 7.1 and 8.1).
"""

from collections.abc import Callable

import numpy as np

from pylm.linalg.triangle import norm
from pylm.nonlinear.solvers.tangent import Free, Tangent

Trial = Callable[[np.ndarray], Tangent | None]
_MOST_DIRECTIONS = 12
_PROBE = 1e-4
_STRIDES = (1.0, -1.0, 0.1, -0.1, 0.01, -0.01)


def lower_neighbour(tried: Trial, here: Tangent, free: Free, noise: float) -> Tangent | None:
    """Return a lower point along a direction of negative curvature, if there is one.

    Only the parameters at the positions `free` move. A fall of `noise` in the residuals' length is rounding.
    """
    local = here.restricted(free)
    if not len(local.point):
        return None
    # Each column of `basis` is a step that moves the fitted values about as far as the residuals are long.
    if local.is_singular or (basis := local.inverse()) is None:
        basis = np.diag(np.where(local.point, np.abs(local.point), 1))
    else:
        basis = basis * here.length
    if free is not None:
        basis = np.eye(len(here.point))[:, free] @ basis
    if (direction := _falling_direction(tried, here, basis)) is None:
        return None
    for stride in _STRIDES:
        trial = tried(here.point + stride * direction)
        if trial and trial.length < (1 - 1e-9) * here.length - noise:
            return trial
    return None


def _falling_direction(tried: Trial, here: Tangent, basis: np.ndarray) -> np.ndarray | None:
    size, downhill = basis.shape[1], here.downhill(here.length)
    directions = np.zeros((min(size, _MOST_DIRECTIONS), size))
    images, following = np.zeros_like(directions), np.zeros(size)
    for place in range(len(directions)):
        # The cosines share no symmetry with the model, and keep the space from closing early.
        following = following + 1e-3 * np.cos(np.arange(1, size + 1) * (place + 1))
        following -= directions @ following @ directions
        directions[place] = following / norm(following)
        if not (probe := tried(here.point + _PROBE * (basis @ directions[place]))):
            break
        following = images[place] = (downhill - probe.downhill(here.length)) @ basis / (_PROBE * here.length)
    hessian = images @ directions.T
    if not np.isfinite(hessian).all():
        return None
    curvatures, axes = np.linalg.eigh(hessian + hessian.T)
    return basis @ (axes[:, 0] @ directions) if curvatures[0] < -1e-6 else None
