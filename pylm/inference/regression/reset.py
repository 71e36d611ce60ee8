"""Ramsey's (1969) test of a linear model's functional form."""

from typing import Any

import numpy as np
from scipy import special

from pylm.base.inputs import as_numbers
from pylm.errors import PylmError, match_choice
from pylm.inference.classical.result import HypothesisTest
from pylm.inference.regression.estimates import estimates_of
from pylm.inference.regression.fits import check_residuals, fit_or_formula, typed_model
from pylm.inference.regression.rows import WeightedRows, regress, widened
from pylm.linalg.columns import Columns
from pylm.linalg.triangle import norm
from pylm.linear.fit import lm

_ROUNDING_ERROR = 1e-12


def resettest(
    formula: Any,
    power: Any = (2, 3),
    type: str = "fitted",
    data: Any = None,
    vcov: Any = None,
    **arguments: Any,
) -> HypothesisTest:
    """Test whether powers of the fitted values would improve a linear fit.

    `formula` is the fit, or a formula to fit to `data`. With `type="regressor"` the powers are those of each
    numeric variable, and with "princomp" of their first principal component. `vcov`, a function such as
    `vcovHC`, makes it a Wald test under that covariance; it is given the further `arguments`.

    >>> from pylm import resettest
    >>> from pylm.datasets import cars
    >>> resettest("dist ~ speed", data=cars)
    <BLANKLINE>
        RESET test
    <BLANKLINE>
    data:  dist ~ speed
    RESET = 1.5554, df1 = 2, df2 = 46, p-value = 0.222
    <BLANKLINE>
    """
    type, powers = match_choice("type", type, ("fitted", "regressor", "princomp")), _checked_powers(power)
    if vcov is None and arguments:
        raise TypeError(f"resettest() got an unexpected keyword argument '{next(iter(arguments))}'")
    if vcov is not None and not callable(vcov):
        raise PylmError("'vcov' must be a function such as vcovHC: it is applied to the extended model")
    rows = WeightedRows(fit := fit_or_formula("resettest", formula, data))
    check_residuals(fit)
    columns = widened(rows.columns, _powers(rows, type, powers))
    errors, tol = rows.take(fit.errors[:, 0]), fit.request.arguments["tol"]
    triangle = regress(errors, columns, rows.weights, tol).triangle
    added = triangle.effects[triangle.kept >= rows.columns.width, 0]
    df1, df2 = len(added), rows.count - triangle.rank
    if not df1:
        raise PylmError(
            "the powers add nothing to the model's columns, as with factors alone: there is no form to test"
        )
    if not df2:
        raise PylmError(
            "residual df = 0: the extended model has as many coefficients as rows; use fewer powers"
        )
    if vcov is None:
        statistic = (norm(added) / triangle.residual_norm()) ** 2 * df2 / df1
    else:
        statistic = _wald_statistic(rows, columns, triangle.kept, df1, vcov, arguments) / df1
    return HypothesisTest(
        {
            "statistic": {"RESET": statistic},
            "parameter": {"df1": df1, "df2": df2},
            "method": "RESET test",
            "p.value": float(special.fdtrc(df1, df2, statistic)),
            "data.name": typed_model("resettest", formula),
        }
    )


def _checked_powers(power: Any) -> list[float]:
    powers = as_numbers(power, "power").ravel().tolist()
    if not powers or not all(each >= 1 and each.is_integer() for each in powers):
        raise PylmError(f"'power' must hold whole numbers, 1 or more, such as [2, 3], not {power!r}")
    return powers


def _powers(rows: WeightedRows, type: str, powers: list[float]) -> list[np.ndarray]:
    fit, terms = rows.fit, rows.fit.frame.terms
    if type == "fitted":
        bases, are_columns = [rows.take(fit.means[:, 0])], fit.frame.offset is None
    else:
        numeric = [place for place, shape in fit.design.shapes.items() if shape.contrast is None]
        if not numeric:
            raise PylmError(f"type='{type}' needs a numeric regressor, and the model has none")
        variables = (rows.take(fit.frame.numbers(place, "a regressor")) for place in numeric)
        bases = [column for variable in variables for column in variable.reshape(rows.count, -1).T]
        are_columns = all((place,) in terms.terms for place in numeric)
        if type == "princomp":
            bases = [_first_component(np.array(bases))]
    # With every lower power in the model a shift changes nothing, and keeps the powers from being collinear.
    may_shift = terms.has_intercept and are_columns and {*powers, 1} == set(range(1, len({*powers, 1}) + 1))
    return [each for base in bases for each in _raised(base, powers, may_shift)]


def _raised(base: np.ndarray, powers: list[float], may_shift: bool) -> list[np.ndarray]:
    size = np.abs(base).max()
    if may_shift:
        base = base - base.mean()
    if (spread := np.abs(base).max()) <= _ROUNDING_ERROR * size:
        return []
    base = base / spread
    sizes = np.abs(base)  # pow() is many times slower on negative numbers
    return [sizes ** (each - 1) * base if each % 2 else sizes**each for each in powers]


def _first_component(variables: np.ndarray) -> np.ndarray:
    """Return the combination of the rows of `variables`, not centred, that varies most."""
    scaled = variables / (np.abs(variables).max() or 1.0)
    return np.linalg.eigh(np.atleast_2d(np.cov(scaled)))[1][:, -1] @ scaled


def _wald_statistic(
    rows: WeightedRows, columns: Columns, kept: np.ndarray, count: int, vcov: Any, arguments: dict[str, Any]
) -> float:
    """Test the last `count` of the `kept` columns. The user's function needs a whole fit to work on."""
    data = {"y": rows.take(rows.fit.errors[:, 0]), "X": columns.matrix()[:, kept]}
    extended = lm("y ~ 0 + X", data, weights=rows.weights, tol=rows.fit.request.arguments["tol"])
    estimates = estimates_of(extended, vcov, **arguments)
    return estimates.part(list(range(len(kept) - count, len(kept)))).wald_statistic()
