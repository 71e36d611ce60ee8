"""Centring and scaling the columns of a matrix."""

from typing import Any

import numpy as np

from pylm.base.inputs import as_numbers, dimnames_of, with_attributes
from pylm.base.means import precision_for
from pylm.errors import PylmError
from pylm.values.matrix import Matrix
from pylm.values.missing import NA, undefined_as_nan
from pylm.values.vector import Vector


def scale(x: Any, center: Any = True, scale: Any = True) -> Matrix:
    """Subtract from each column its mean, then divide it by its root mean square; NAs are passed over.

    `center` and `scale` may be False, or give a number for each column, such as the attributes
    "scaled:center" and "scaled:scale" of an earlier result.

    >>> from pylm import scale
    >>> scale([1, 2, 3])
         [,1]
    [1,]   -1
    [2,]    0
    [3,]    1
    attr(,"scaled:center")
    [1] 2
    attr(,"scaled:scale")
    [1] 1
    """
    values = as_numbers(x)
    rownames, colnames = dimnames_of(x)
    result = np.array(values[:, None] if values.ndim == 1 else values, order="F")
    missing = np.isnan(result)
    count: Any = len(result)
    if incomplete := missing.any():
        result[missing], count = 0, count - missing.sum(axis=0)
    attributes = {}
    with np.errstate(all="ignore"):
        if not _is_flag(center):
            attributes["scaled:center"] = _per_column(center, "center", result.shape[1])
        elif center:
            means = result.sum(axis=0, dtype=precision_for(result)) / count
            attributes["scaled:center"] = Vector(means.astype(float), colnames)
        if attributes:
            result -= np.asarray(attributes["scaled:center"])
        if incomplete:
            result[missing] = 0
        if not _is_flag(scale):
            attributes["scaled:scale"] = _per_column(scale, "scale", result.shape[1])
        elif scale:
            squares = (result * result).sum(axis=0)
            attributes["scaled:scale"] = Vector(np.sqrt(squares / np.maximum(count - 1, 1)), colnames)
        if "scaled:scale" in attributes:
            result /= np.asarray(attributes["scaled:scale"])
    if incomplete:
        result[missing] = NA
    return with_attributes(Matrix(undefined_as_nan(result), rownames, colnames), attributes)


def _is_flag(value: Any) -> bool:
    return isinstance(value, bool | np.bool_) or (
        getattr(value, "dtype", None) == np.bool_ and np.size(value) == 1
    )


def _per_column(given: Any, argument: str, width: int) -> Vector:
    values = as_numbers(given, argument).flatten()
    if len(values) != width:
        raise PylmError(f"length of '{argument}' must equal the number of columns of 'x', {width}")
    return Vector(values, dimnames_of(given)[0])
