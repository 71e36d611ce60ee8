"""Variances, covariances and correlations."""

import math
from typing import Any

import numpy as np

from pylm.base.inputs import as_numbers, dimnames_of, frame_columns
from pylm.base.means import average, marked, precision_for
from pylm.base.ordering import ranks, tie_sizes
from pylm.errors import PylmError, match_choice, warn
from pylm.values.matrix import Matrix
from pylm.values.missing import NA, NAN

USES = ("all.obs", "complete.obs", "pairwise.complete.obs", "everything", "na.or.complete")
METHODS = ("pearson", "kendall", "spearman")
# Up to this length, comparing every pair is quicker than scipy's merge sort.
FEW_PAIRS = 200
EXTENDED = np.finfo(np.longdouble).nmant > np.finfo(np.float64).nmant


def variance(values: np.ndarray) -> float:
    """Return the variance of a vector of floats; NA if it holds NA or fewer than two values."""
    if len(values) < 2:
        return NA
    with np.errstate(all="ignore"):
        centred = _centred(values)
        return marked(float(centred.dot(centred) / (len(values) - 1)), values)


def _centred(values: np.ndarray) -> np.ndarray:
    """Return the deviations from the mean, or from the mean of each column; those of a constant are 0."""
    if precision_for(values) is np.longdouble and EXTENDED:
        return values.astype(np.longdouble) - average(values)
    centred = values - values[0]
    centred -= np.einsum("i...->...", centred) / len(centred)
    return centred


def sd(x: Any, na_rm: bool = False) -> float:
    """Return the standard deviation, with divisor n - 1.

    >>> from pylm import sd
    >>> sd([1, 3, 5])
    2.0
    """
    values = as_numbers(x)
    if values.ndim == 2 and frame_columns(x) is not None:
        raise PylmError("'x' must be a vector, not a data frame: take one column")
    result = variance(values[values == values] if na_rm else values.ravel())
    return math.sqrt(result) if result == result else result


def var(x: Any, y: Any = None, na_rm: bool = False, use: str | None = None) -> Any:
    """Return the variance of a vector, with divisor n - 1, or the covariances of columns.

    >>> from pylm import var
    >>> var([1, 3, None, 5], na_rm=True)
    4.0
    """
    values = as_numbers(x)
    if y is None and use is None and values.ndim == 1:
        return variance(values[values == values] if na_rm else values)
    return cov(x, y, use or ("na.or.complete" if na_rm else "everything"))


def cov(x: Any, y: Any = None, use: str = "everything", method: str = "pearson") -> Any:
    """Return the covariance of two vectors, or those of the columns of `x` with those of `y` (or `x`).

    `use` and `method` are as in `cor`.

    >>> from pylm import cov
    >>> cov([1, 2, 3], [2, 4, 9])
    3.5
    """
    return _association(x, y, use, method, standardise=False)


def cor(x: Any, y: Any = None, use: str = "everything", method: str = "pearson") -> Any:
    """Return the correlation of two vectors, or those of the columns of `x` with those of `y` (or `x`).

    `method` is "pearson", "kendall" or "spearman". `use` says what an NA does: spoil its columns
    ("everything"), raise ("all.obs"), or drop its row, from all columns ("complete.obs",
    "na.or.complete") or from each pair ("pairwise.complete.obs").

    >>> from pylm import cor
    >>> cor({"a": [1, 2, 3], "b": [1, 3, 2]})
        a   b
    a 1.0 0.5
    b 0.5 1.0
    """
    return _association(x, y, use, method, standardise=True)


def cov2cor(V: Any) -> Matrix:
    """Turn a matrix of covariances into correlations.

    >>> from pylm import cov2cor
    >>> cov2cor([[4, 1], [1, 1]])
         [,1] [,2]
    [1,]  1.0  0.5
    [2,]  0.5  1.0
    """
    values = as_numbers(V, "V")
    if values.ndim != 2 or values.shape[0] != values.shape[1]:
        raise PylmError("'V' is not a square numeric matrix")
    if not (values.diagonal() > 0).all():
        warn("diag(V) had non-positive or NA entries; the non-finite result may be dubious")
    with np.errstate(all="ignore"):
        factors = np.sqrt(1 / values.diagonal())
        result = factors[:, None] * values * factors
    np.fill_diagonal(result, 1)
    return Matrix(result, *dimnames_of(V))


def _association(x: Any, y: Any, use: str, method: str, standardise: bool) -> Any:
    use, method = match_choice("use", use, USES), match_choice("method", method, METHODS)
    left = as_numbers(x)
    right = left if y is None else as_numbers(y, "y")
    if y is None and left.ndim == 1:
        raise PylmError("supply both 'x' and 'y' or a matrix-like 'x'")
    if len(left) != len(right):
        raise PylmError(f"incompatible dimensions: 'x' has {len(left)} rows and 'y' has {len(right)}")
    a = left[:, None] if left.ndim == 1 else left
    b = a if y is None else right[:, None] if right.ndim == 1 else right
    is_simple = standardise and method == "pearson" and left.ndim == right.ndim == 1 and len(left) > 1
    with np.errstate(all="ignore"):
        if is_simple and (correlation := _correlation(left, right)) is not None:
            return correlation
        result = _with_missing(a, b, use, method, standardise)
    if left.ndim == right.ndim == 1:
        return result.item()
    names = dimnames_of(x)[1]
    return Matrix(result, names, names if y is None else dimnames_of(y)[1])


def _with_missing(a: np.ndarray, b: np.ndarray, use: str, method: str, standardise: bool) -> np.ndarray:
    gaps_a = np.isnan(a)
    gaps_b = gaps_a if b is a else np.isnan(b)
    if not len(a) and use not in ("everything", "na.or.complete"):
        raise PylmError("no complete element pairs: 'x' is empty")
    if not (gaps_a.any() or gaps_b.any()) and not use.startswith("pairwise"):
        return _complete(a, b, method, standardise)
    if use == "all.obs":
        raise PylmError("missing observations in cov/cor: choose another 'use', such as 'complete.obs'")
    if use in ("complete.obs", "na.or.complete"):
        rows = ~(gaps_a.any(axis=1) | gaps_b.any(axis=1))
        if use == "complete.obs" and not rows.any():
            raise PylmError("no complete element pairs: every row holds an NA")
        return _complete(kept := a[rows], kept if b is a else b[rows], method, standardise)
    result = np.full((a.shape[1], b.shape[1]), NA)
    whole_a, whole_b = ~gaps_a.any(axis=0), ~gaps_b.any(axis=0)
    if whole_a.any() and whole_b.any():
        result[np.ix_(whole_a, whole_b)] = _complete(a[:, whole_a], b[:, whole_b], method, standardise)
    if use == "everything":
        if standardise and b is a and len(a) > 1:
            np.fill_diagonal(result, 1)
        return result
    for i, j in np.argwhere(~np.outer(whole_a, whole_b)).tolist():
        if b is a and j < i:
            result[i, j] = result[j, i]
        else:
            rows = ~(gaps_a[:, i] | gaps_b[:, j])
            result[i, j] = _complete(a[:, i][rows, None], b[:, j][rows, None], method, standardise).item()
    return result


def _complete(a: np.ndarray, b: np.ndarray, method: str, standardise: bool) -> np.ndarray:
    """Return the covariances or correlations of columns that hold no NA."""
    if len(a) < 2:
        return np.full((a.shape[1], b.shape[1]), NA)
    if method == "kendall":
        products, squares_a, squares_b = _concordances(a, b)
    else:
        products, squares_a, squares_b = _cross_products(a, b, method == "spearman")
    if standardise:
        products /= np.sqrt(squares_a)[:, None] * np.sqrt(squares_b)
        np.minimum(np.maximum(products, -1, out=products), 1, out=products)
    products[np.isnan(products)] = NAN
    if standardise and not (squares_a.all() and squares_b.all()):
        warn("the standard deviation is zero")
        products[squares_a == 0] = products[:, squares_b == 0] = NA
    if standardise and b is a:
        np.fill_diagonal(products, 1)
    return products


def _cross_products(a: np.ndarray, b: np.ndarray, ranked: bool) -> tuple[np.ndarray, ...]:
    """Return the covariances between the columns, and the variances of each side."""
    left, divisor = _centred(_column_ranks(a) if ranked else a), len(a) - 1
    if b is a:
        products = (left.T @ left / divisor).astype(float)
        return products, products.diagonal().copy(), products.diagonal().copy()
    right = _centred(_column_ranks(b) if ranked else b)
    sums = left.T @ right, np.einsum("ij,ij->j", left, left), np.einsum("ij,ij->j", right, right)
    return tuple((each / divisor).astype(float) for each in sums)


def _column_ranks(columns: np.ndarray) -> np.ndarray:
    return np.array([ranks(column) for column in columns.T]).T


def _correlation(x: np.ndarray, y: np.ndarray) -> float | None:
    """The short way for two vectors; None if they hold NA or Inf, or if either is constant."""
    left, right, divisor = _centred(x), _centred(y), len(x) - 1
    spread = math.sqrt(left.dot(left) / divisor) * math.sqrt(right.dot(right) / divisor)
    return min(1.0, max(-1.0, float(left.dot(right) / divisor) / spread)) if 0 < spread < math.inf else None


def _concordances(a: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, ...]:
    """Return Kendall's scores over ordered pairs: between the columns, and of each with itself."""
    own_a, own_b = (np.array([2.0 * untied_pairs(column) for column in side.T]) for side in (a, b))
    scores = np.empty((a.shape[1], b.shape[1]))
    for i, j in np.ndindex(scores.shape):
        scores[i, j] = scores[j, i] if b is a and j < i else 2 * kendall_score(a[:, i], b[:, j])
    return scores, own_a, own_b


def untied_pairs(values: np.ndarray) -> int:
    """Count the pairs of values that differ."""
    sizes = tie_sizes(values)
    return (len(values) ** 2 - int(sizes @ sizes)) // 2


def kendall_score(x: np.ndarray, y: np.ndarray) -> int:
    """Return the number of concordant pairs less the number of discordant ones."""
    if len(x) <= FEW_PAIRS:
        rising = x[:, None] > x
        return int(np.count_nonzero(rising & (y[:, None] > y)) - np.count_nonzero(rising & (y[:, None] < y)))
    from scipy.stats import kendalltau

    pairs = untied_pairs(x) * untied_pairs(y)
    return round(kendalltau(x, y, method="asymptotic").statistic * math.sqrt(pairs)) if pairs else 0
