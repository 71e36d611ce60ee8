"""Weighted least squares, by the quickest route that keeps every printed digit."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from pylm.linalg.columns import Columns
from pylm.linalg.cross_products import solve_by_cross_products
from pylm.linalg.triangle import Triangle, apply_rule, householder, upper

SINGLE_BLOCK_CELLS = 2**15


class NotFinite(ArithmeticError):
    """The matrix or the responses hold NaN or an infinity."""


class Solution(NamedTuple):
    triangle: Triangle  # of the weighted rows
    coefficients: np.ndarray  # p by responses; 0 where aliased
    residuals: np.ndarray  # n by responses; not weighted


def least_squares(
    columns: Columns, responses: np.ndarray, weights: np.ndarray | None, tol: float
) -> Solution:
    """Regress each column of `responses` on `columns`, in O(n + p^2) memory."""
    width = columns.width + responses.shape[1]
    roots = None if weights is None else np.sqrt(weights)[:, None]
    with np.errstate(all="ignore"):
        if columns.count * width <= SINGLE_BLOCK_CELLS or columns.count <= 2 * width:
            return solve_single_block(columns, responses, roots, tol)
        np.setbufsize(1024)  # until the errstate ends: numpy copies columns that are shorter than its buffer
        if found := solve_by_cross_products(columns, responses, weights, tol):
            return Solution(*found)
        return solve_by_blocked_qr(columns, responses, roots, tol)


def solve_single_block(
    columns: Columns, responses: np.ndarray, roots: np.ndarray | None, tol: float
) -> Solution:
    """Factorise all rows at once. The residuals come from the reflectors, so they round as R's do."""
    width = columns.width
    block = _weighted_block(columns, responses, roots, slice(0, columns.count))
    weightless = None if roots is None or roots.all() else roots[:, 0] == 0
    if weightless is not None:
        block = block[~weightless]
    packed, scales = householder(block)
    r = _finite(upper(packed))
    triangle = apply_rule(r, width, tol)
    rank = triangle.rank
    if rank < width:
        packed, scales = householder(np.hstack((block[:, triangle.kept], block[:, width:])))
        r = upper(packed)
    residuals = np.zeros((len(block), responses.shape[1]), order="F")
    residuals[rank : len(r)] = r[rank:, rank:]
    residuals = lapack.dormqr("L", "N", packed[:, : len(scales)], scales, residuals, 32 * len(r.T), True)[0]
    coefficients = triangle.coefficients()
    if roots is None:
        return Solution(triangle, coefficients, residuals)
    if weightless is None:
        return Solution(triangle, coefficients, residuals / roots)
    every_row = responses - columns.times(coefficients)
    every_row[~weightless] = residuals / roots[~weightless]
    return Solution(triangle, coefficients, every_row)


def solve_by_blocked_qr(
    columns: Columns, responses: np.ndarray, roots: np.ndarray | None, tol: float
) -> Solution:
    """Fold block after block into the factor (Demmel, Grigori, Hoemmen and Langou 2012, sequential TSQR)."""
    width = columns.width + responses.shape[1]
    r, panel = np.zeros((width, width), order="F"), min(width, 4 if width < 64 else 32)
    for span in columns.spans():
        block = _weighted_block(columns, responses, roots, span)
        r = _finite(lapack.dtpqrt(0, panel, r, block, overwrite_a=True, overwrite_b=True)[0])
    triangle = apply_rule(r, columns.width, tol)
    coefficients = triangle.coefficients()
    return Solution(triangle, coefficients, responses - columns.times(coefficients))


def _weighted_block(
    columns: Columns, responses: np.ndarray, roots: np.ndarray | None, span: slice
) -> np.ndarray:
    width = columns.layout.width
    block = np.empty((span.stop - span.start, width + responses.shape[1]), order="F")
    columns.fill(span, block)
    block[:, width:] = responses[span]
    if roots is not None:
        block *= roots[span]
    return block


def _finite(r: np.ndarray) -> np.ndarray:
    if not np.isfinite(r).all():
        raise NotFinite
    return r
