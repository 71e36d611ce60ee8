"""Matrix products on scipy's BLAS.

numpy and scipy each bring a BLAS with threads of its own, which spin for a while after each call. Work that
goes back and forth between the two waits for those threads, and can take twice as long as on one thread.
LAPACK is scipy's, so the products within a fit are too.
"""

import numpy as np
from scipy.linalg import blas

# Up to this many multiplications, OpenBLAS's dgemm for AVX-512 neither packs its operands nor wakes its
# threads, and then beats dsyrk at twice the arithmetic.
_SMALL_PRODUCT = 10**6
_NARROW = 15  # columns: up to here dgemm loses nothing on other processors


def product(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Return the product of two matrices of floats. Neither is copied, in whichever order it lies."""
    if left.size * right.shape[1] < 2**13:
        return left @ right
    (a, flip_a), (b, flip_b) = _column_major(left), _column_major(right)
    if right.shape[1] == 1:
        return blas.dgemv(1.0, a, right[:, 0], trans=flip_a)[:, None]
    return blas.dgemm(1.0, a, b, trans_a=flip_a, trans_b=flip_b)


def add_cross_products(gram: np.ndarray, block: np.ndarray) -> None:
    """Add `block`'s transpose times `block` to the upper triangle of `gram`. Both are column-major."""
    if len(gram) <= _NARROW and block.size * len(gram) <= _SMALL_PRODUCT:
        blas.dgemm(1.0, block, block, 1.0, gram, trans_a=True, overwrite_c=True)
    else:
        blas.dsyrk(1.0, block, 1.0, gram, trans=True, overwrite_c=True)


def quickest_rows(width: int) -> int | None:
    """Return the most rows for which `add_cross_products` takes its quick way, if it has one."""
    return _SMALL_PRODUCT // width**2 if width <= _NARROW else None


def _column_major(matrix: np.ndarray) -> tuple[np.ndarray, bool]:
    return (matrix.T, True) if matrix.flags.c_contiguous else (matrix, False)
