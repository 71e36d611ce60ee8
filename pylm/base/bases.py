"""A polynomial or spline basis at new points."""

from typing import Any

from pylm.base.polynomials import poly
from pylm.base.splines import bs, ns
from pylm.values.matrix import Matrix


def is_basis(value: Any) -> bool:
    """Say whether `value` came from `poly`, `polym`, `ns` or `bs`."""
    return isinstance(value, Matrix) and (value.attrs or {}).get("class", [""])[0] in ("poly", "ns", "bs")


def predict_basis(basis: Matrix, newdata: Any = None, *, newx: Any = None) -> Matrix:
    """Evaluate the functions of `basis` at other points, which R calls `newx` for a spline.

    >>> from pylm import poly, predict
    >>> predict(poly([1, 2, 3, 4, 5], 2), [2, 3])
                  1          2
    [1,] -0.3162278 -0.2672612
    [2,]  0.0000000 -0.5345225
    """
    x, made = newx if newdata is None else newdata, basis.attrs or {}
    if x is None:
        return basis
    if made["class"][0] == "poly":
        coefs = made.get("coefs")
        values = poly(x, degree=max(made["degree"]), coefs=coefs, raw=coefs is None)
        return Matrix(values, None, values.colnames)
    shape = {"knots": made["knots"], "intercept": made["intercept"], "Boundary_knots": made["Boundary.knots"]}
    return ns(x, **shape) if made["class"][0] == "ns" else bs(x, degree=made["degree"], **shape)
