"""Polynomials that are orthogonal over a set of points, for `poly` and `contr_poly`."""

import math

import numpy as np
from scipy.linalg.blas import daxpy, ddot, dnrm2

# A power is lost to rounding once this share of its norm is all that the lower powers leave.
TOLERANCE = 1e-7


def monic_polynomials(x: np.ndarray, degree: int) -> np.ndarray | None:
    """Return the values at `x` of the monic orthogonal polynomials of degree 0 to `degree`, one a column.

    The powers of `x` are orthogonalised by reflections (Householder 1958, J. ACM 5, 339-342), which
    round as R's do. The result is None if the powers are numerically dependent, or their squares overflow.
    """
    powers = np.empty((degree + 1, len(x)))
    powers[0] = 1
    with np.errstate(over="ignore"):
        for k in range(degree):
            np.multiply(powers[k], x, out=powers[k + 1])
    mirrors: list[np.ndarray] = []
    result = np.zeros(powers.shape)
    for k, power in enumerate(powers):
        whole = dnrm2(power)
        for mirror in mirrors:
            _reflect(power, mirror)
        rest = power[k:]
        length = math.copysign(dnrm2(rest), rest.item(0))
        if not max(TOLERANCE * whole, 1e-150) < abs(length) < 1e150:
            return None
        if len(rest) == 1:
            result[k, k] = length
        else:
            rest *= 1 / length
            rest[0] += 1
            mirrors.append(rest)
            result[k, k] = -length
        for mirror in reversed(mirrors):
            _reflect(result[k], mirror)
    return result.T


def _reflect(vector: np.ndarray, mirror: np.ndarray) -> None:
    """Reflect, in place, as much of the end of `vector` as `mirror` is long."""
    end = vector[len(vector) - len(mirror) :]
    daxpy(mirror, end, len(end), -ddot(mirror, end) / mirror.item(0))


def orthonormal_polynomials(x: np.ndarray, degree: int) -> np.ndarray:
    """Return the orthonormal polynomials at `x`, for degrees too high to be reached through powers.

    Each column is `x` times the last, made orthogonal to all before it (Brubeck, Nakatsukasa and
    Trefethen 2021, "Vandermonde with Arnoldi", SIAM Review 63, 405-415).
    """
    basis = np.empty((len(x), degree + 1), order="F")
    basis[:, 0] = 1 / math.sqrt(len(x))
    for k in range(1, degree + 1):
        column, earlier = x * basis[:, k - 1], basis[:, :k]
        for _ in range(2):  # the second pass removes what rounding left in the first
            column -= earlier @ (column @ earlier)
        basis[:, k] = column / dnrm2(column)
    return basis
