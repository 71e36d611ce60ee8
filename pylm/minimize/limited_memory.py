"""The quadratic model of L-BFGS-B, and its approximate minimum within a box.

See Byrd, Lu, Nocedal and Zhu (1995), A limited memory algorithm for bound constrained
optimization, SIAM Journal on Scientific Computing 16, 1190-1208, sections 4 and 5.1.
"""

import numpy as np
from scipy.linalg.lapack import dgesv

from pylm.minimize.objective import EPSILON
from pylm.minimize.problem import Bounds


class Model:
    """The Hessian that BFGS updates by the latest steps make of a multiple of the identity.

    It is held as `scale * I + rows.T @ diag(signs) @ rows`, with two rows for each step.
    """

    def __init__(self, size: int, memory: int) -> None:
        self._size, self._memory = size, memory
        self.forget()

    def forget(self) -> None:
        """Go back to the identity."""
        self.pairs: list[tuple[np.ndarray, np.ndarray]] = []
        self._is_stale = False
        self._scale, self._rows, self._signs = 1.0, np.empty((0, self._size)), np.empty(0)

    def learn(self, step: np.ndarray, change: np.ndarray, curvature: float) -> None:
        """Take in a step, the change in the gradient over it, and their positive inner product."""
        self.pairs = [*self.pairs, (step, change / np.sqrt(curvature))][-self._memory :]
        self._scale = change.dot(change) / curvature
        self._rows = rows = np.zeros((2 * len(self.pairs), self._size))
        self._signs = np.array([1.0, -1.0] * len(self.pairs))
        for i, (earlier_step, added) in enumerate(self.pairs):
            image = self._times(earlier_step)
            bend = image.dot(earlier_step)
            if not bend > 0:
                self.forget()
                return
            rows[2 * i], rows[2 * i + 1] = added, image / np.sqrt(bend)

    def _times(self, vector: np.ndarray) -> np.ndarray:
        return self._scale * vector + (self._signs * self._rows.dot(vector)).dot(self._rows)

    def target(self, point: np.ndarray, gradient: np.ndarray, bounds: Bounds | None) -> np.ndarray:
        """Return the point that the next line search heads for."""
        if bounds is None:
            return point + self._solve(self._rows, -gradient)
        corner, is_free = self._cauchy_point(point, gradient, bounds)
        if not self.pairs:
            return corner
        if not is_free.any():
            self._is_stale = True
            return corner
        if self._is_stale:
            # R's factorisation falls behind while every variable is at a bound, and R then starts afresh.
            self.forget()
            return self.target(point, gradient, bounds)
        step = np.zeros(self._size)
        step[is_free] = self._solve(
            self._rows[:, is_free], -(gradient + self._times(corner - point))[is_free]
        )
        walls, reaches = walls_ahead(corner, step, bounds)
        first = reaches.argmin()
        if reaches[first] >= 1:
            return corner + step
        target = corner + reaches[first] * step
        target[first] = walls[first]
        return target

    def _solve(self, rows: np.ndarray, right: np.ndarray) -> np.ndarray:
        """Solve the model's equations in the variables that `rows` covers, by Woodbury's identity."""
        if not self.pairs:
            return right
        inner = rows.dot(rows.T) + np.diag(self._scale * self._signs)
        return (right - dgesv(inner, rows.dot(right))[2].dot(rows)) / self._scale

    def _cauchy_point(
        self, point: np.ndarray, gradient: np.ndarray, bounds: Bounds
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the first minimum along steepest descent bent by the bounds, and the free variables."""
        is_free = ~(((point <= bounds[0]) & (gradient >= 0)) | ((point >= bounds[1]) & (gradient <= 0)))
        direction = np.where(is_free, -gradient, 0.0)
        walls, times = walls_ahead(point, direction, bounds)
        corner, scale, signs = point.copy(), self._scale, self._signs
        # The direction, and the way travelled so far, as the rows see them.
        heading, travelled = self._rows.dot(direction), np.zeros(len(signs))
        slope = -direction.dot(direction)
        bend = first_bend = -scale * slope + (signs * heading).dot(heading)
        elapsed = 0.0
        for i in times.argsort(kind="stable")[: np.count_nonzero(times < np.inf)]:
            wait = times[i] - elapsed
            if -slope / bend < wait:
                break
            speed, column = direction[i], signs * self._rows[:, i]
            travelled += wait * heading
            slope += wait * bend + speed * (speed - scale * (walls[i] - point[i]) - column.dot(travelled))
            bend += speed * (speed * (column.dot(self._rows[:, i]) - scale) - 2 * column.dot(heading))
            bend = max(bend, EPSILON * first_bend)
            heading -= speed * self._rows[:, i]
            elapsed, corner[i], direction[i], is_free[i] = times[i], walls[i], 0.0, False
        if direction.any():
            corner += (elapsed + max(-slope / bend, 0.0)) * direction
        return corner, is_free


def walls_ahead(point: np.ndarray, direction: np.ndarray, bounds: Bounds) -> tuple[np.ndarray, np.ndarray]:
    """Return the bound that each variable moves towards, and the multiple of `direction` that reaches it."""
    walls = np.where(direction < 0, *bounds)
    return walls, np.where(direction == 0, np.inf, np.maximum((walls - point) / direction, 0.0))
