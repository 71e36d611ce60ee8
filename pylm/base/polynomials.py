"""Polynomial bases for regression."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from pylm.base.inputs import as_count, as_numbers, with_attributes
from pylm.base.limits import check_length
from pylm.base.means import average
from pylm.base.orthogonal import monic_polynomials
from pylm.errors import PylmError
from pylm.values.matrix import Matrix
from pylm.values.record import Record
from pylm.values.vector import Vector

MAX_COLUMNS = 100_000


def poly(
    x: Any, *others: Any, degree: int = 1, coefs: Any = None, raw: bool = False, simple: bool = False
) -> Matrix:
    """Return orthogonal polynomials in `x` of degree 1 to `degree`, or with `raw` its plain powers.

    A single number after `x` is the degree; further vectors, or a matrix, are passed to `polym`.
    `coefs=basis.attrs["coefs"]` evaluates the polynomials of an earlier basis at new points.

    >>> from pylm import poly
    >>> poly([1, 2, 3, 4], 2, simple=True)
                  1    2
    [1,] -0.6708204  0.5
    [2,] -0.2236068 -0.5
    [3,]  0.2236068 -0.5
    [4,]  0.6708204  0.5
    """
    values = as_numbers(x)
    several_coefs = isinstance(coefs, list | tuple)
    if (
        len(others) == 1
        and (type(others[0]) is int or np.size(others[0]) == 1)
        and not (several_coefs and values.ndim == 1)
    ):
        degree, others = others[0], ()
    if others or values.ndim > 1:
        return polym(
            *(values.T if values.ndim > 1 else [values]), *others, degree=degree, coefs=coefs, raw=raw
        )
    degree = _checked_degree(degree)
    columns, coefs = _basis(values, degree, coefs, raw)
    basis = Matrix(columns, None, [str(k + 1) for k in range(degree)])
    if simple:
        return basis
    return with_attributes(
        basis, {"coefs": coefs, "degree": np.arange(1, degree + 1), "class": ["poly", "matrix"]}
    )


def polym(*variables: Any, degree: int = 1, coefs: Any = None, raw: bool = False) -> Matrix:
    """Return the products of polynomials in several variables, up to a total `degree`.

    >>> from pylm import polym
    >>> list(polym([1, 2, 3, 4], [1, 3, 2, 7], degree=2).colnames)
    ['1.0', '2.0', '0.1', '1.1', '0.2']
    """
    columns = [as_numbers(variable).ravel() for variable in variables]
    degree = _checked_degree(degree)
    _check_variables(columns, degree, coefs)
    bases, found = zip(*(_basis(x, degree, c, raw) for x, c in zip(columns, coefs or itertools.repeat(None))))
    powers = list(_powers(len(columns), degree))
    products = np.ones((len(columns[0]), len(powers)), order="F")
    with np.errstate(all="ignore"):
        for product, exponents in zip(products.T, powers):
            for basis, exponent in zip(bases, exponents):
                if exponent:
                    product *= basis[:, exponent - 1]
    attributes = {
        "degree": np.array([sum(exponents) for exponents in powers]),
        "coefs": None if raw else list(found),
        "class": ["poly", "matrix"],
    }
    return with_attributes(Matrix(products, None, [".".join(map(str, p)) for p in powers]), attributes)


def _checked_degree(degree: Any) -> int:
    count = as_count(degree, "degree")
    if not 1 <= count <= MAX_COLUMNS:
        raise PylmError(f"'degree' must be at least 1 and at most {MAX_COLUMNS}, not {count}")
    return count


def _check_variables(columns: Sequence[np.ndarray], degree: int, coefs: Any) -> None:
    if not columns:
        raise PylmError("must supply one or more vectors")
    if len({len(column) for column in columns}) > 1:
        raise PylmError("arguments must have the same length: give a degree as degree=")
    if coefs is not None and len(coefs) != len(columns):
        raise PylmError(f"wrong number of columns in new data: {len(columns)} for {len(coefs)} in 'coefs'")
    width = math.comb(len(columns) + degree, degree) - 1
    if width > MAX_COLUMNS:
        raise PylmError(f"the polynomial would have more than {MAX_COLUMNS} columns: lower 'degree'")
    check_length(width * len(columns[0]), "the polynomial basis")


def _powers(count: int, degree: int) -> Iterator[list[int]]:
    """Yield the exponents of `count` variables that total 1 to `degree`, the first varying fastest."""
    exponents = [0] * count
    while True:
        at = 0
        if sum(exponents) == degree:
            at = next(k for k, exponent in enumerate(exponents) if exponent) + 1
            exponents[at - 1] = 0
        if at == count:
            return
        exponents[at] += 1
        yield exponents.copy()


def _basis(x: np.ndarray, degree: int, coefs: Any, raw: bool) -> tuple[np.ndarray, Any]:
    check_length(len(x) * degree, "the polynomial basis")
    if not raw and coefs is None:
        return _fit(x, degree)
    with np.errstate(all="ignore"):
        if not raw:
            return _evaluate(x, degree, coefs), coefs
        powers = np.empty((len(x), degree), order="F")
        for k in range(degree):
            powers[:, k] = x ** (k + 1)
    return powers, None


def _fit(x: np.ndarray, degree: int) -> tuple[np.ndarray, Record]:
    if not np.isfinite(x).all():
        kind = "missing" if np.isnan(x).any() else "infinite"
        raise PylmError(f"{kind} values are not allowed in 'poly': drop those rows first, or use raw=TRUE")
    # The first rows nearly always hold enough distinct points, which saves sorting them all.
    if len(set(x[: 20 * degree].tolist())) <= degree and len(np.unique(x)) <= degree:
        raise PylmError("'degree' must be less than number of unique points")
    centre = average(x)
    centred = x - centre
    monic = monic_polynomials(centred, degree)
    if monic is None:
        raise PylmError("'degree' must be less than number of unique points: it is too high for these values")
    squares = monic * monic
    norm2 = squares.sum(axis=0)
    alpha = centred @ squares[:, :-1] / norm2[:-1] + centre
    basis = monic[:, 1:]
    basis /= np.sqrt(norm2[1:])
    return basis, Record({"alpha": Vector(alpha), "norm2": Vector(np.concatenate(([1.0], norm2)))})


def _evaluate(x: np.ndarray, degree: int, coefs: Any) -> np.ndarray:
    """Run the three-term recurrence (Kennedy and Gentle 1980, Statistical Computing, 343-344)."""
    try:
        alpha, norm2 = as_numbers(coefs["alpha"], "alpha"), as_numbers(coefs["norm2"], "norm2")
    except (KeyError, TypeError, IndexError):
        raise PylmError(
            "'coefs' must hold 'alpha' and 'norm2', as an earlier basis's attribute does"
        ) from None
    if len(alpha) < degree or len(norm2) < degree + 2:
        raise PylmError(f"'coefs' are those of a lower degree than {degree}")
    basis = np.empty((len(x), degree), order="F")
    before: Any = 0.0
    last: Any = 1.0
    for k in range(degree):
        before, last = last, (x - alpha[k]) * last - norm2[k + 1] / norm2[k] * before
        np.divide(last, math.sqrt(norm2[k + 2]), out=basis[:, k])
    return basis
