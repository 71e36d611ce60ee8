"""lmtest's tests of serial correlation (Durbin and Watson 1950, 1971; Breusch 1978; Godfrey 1978)."""

import math
from typing import Any

import numpy as np
from scipy import special

from pylm.base.inputs import as_count, as_number
from pylm.errors import PylmError, match_choice, warn
from pylm.inference.classical.result import HypothesisTest
from pylm.inference.classical.sides import checked_alternative, p_value
from pylm.inference.regression.fits import check_residuals, fit_or_formula, typed_model
from pylm.inference.regression.quadratic_forms import tails_at_zero
from pylm.inference.regression.rows import WeightedRows, chosen_rows, regress, widened
from pylm.inference.regression.side_variables import row_order
from pylm.linalg.triangle import norm
from pylm.values.matrix import Matrix
from pylm.values.vector import Vector

MAX_EXACT_ROWS = 5000
_RELATIONS = {"greater": "greater than", "two.sided": "not", "less": "less than"}
_ROUNDING_ERROR = 1e-12


class AuxiliaryTest(HypothesisTest):
    """What `bgtest` returns. `coeftest` shows its auxiliary regression."""

    def df_residual(self) -> float:
        """Return the denominator's degrees of freedom; infinite for a chi-squared test."""
        return self["parameter"][1] if len(self["parameter"]) > 1 else math.inf

    def coef(self) -> Vector:
        """Return the coefficients of the auxiliary regression."""
        return self["coefficients"]

    def vcov(self) -> Matrix:
        """Return their covariance matrix."""
        return self["vcov"]


def dwtest(
    formula: Any,
    order_by: Any = None,
    alternative: str = "greater",
    iterations: int = 15,
    exact: bool | None = None,
    tol: float = 1e-10,
    data: Any = None,
) -> HypothesisTest:
    """Test for autocorrelation of the errors at lag 1, by the Durbin-Watson statistic.

    `formula` is a linear fit, or a formula to fit to `data`. `order_by`, a vector or a formula such as
    "~ year", sorts the rows. The p-value is `exact` by default under 100 rows, and else from a normal
    approximation. The exact one is always computed to full accuracy, whatever `iterations` and `tol` are.

    >>> from pylm import dwtest
    >>> from pylm.datasets import cars
    >>> dwtest("dist ~ speed", data=cars)
    <BLANKLINE>
        Durbin-Watson test
    <BLANKLINE>
    data:  dist ~ speed
    DW = 1.6762, p-value = 0.09522
    alternative hypothesis: true autocorrelation is greater than 0
    <BLANKLINE>
    """
    alternative = checked_alternative(alternative)
    as_count(iterations, "iterations"), as_number(tol, "tol")
    rows = _in_order("dwtest", formula, order_by, data)
    statistic = norm(np.diff(rows.unit_errors())) ** 2
    is_exact = rows.count < 100 if exact is None else exact
    below, above = (_exact_tails if is_exact else _normal_tails)(rows, statistic)
    return HypothesisTest(
        {
            "statistic": {"DW": statistic},
            "method": "Durbin-Watson test",
            "alternative": f"true autocorrelation is {_RELATIONS[alternative]} 0",
            "p.value": p_value(alternative, above, below),  # a positive correlation makes the statistic small
            "data.name": typed_model("dwtest", formula),
        }
    )


def _in_order(function: str, model: Any, order_by: Any, data: Any) -> WeightedRows:
    fit = fit_or_formula(function, model, data)
    check_residuals(fit)
    return WeightedRows(fit, row_order(fit, order_by, data))


def _exact_tails(rows: WeightedRows, statistic: float) -> tuple[float, float]:
    """The statistic is e'D'De / e'e, where D takes differences; its law is set by the roots of D M D'."""
    if rows.count > MAX_EXACT_ROWS:
        raise PylmError(
            f"the exact p-value is limited to {MAX_EXACT_ROWS:,} rows, and the fit has {rows.count:,}: "
            "pass exact=False, which is accurate for so many"
        )
    steps, size = np.diff(rows.basis()), rows.count - 1
    form = -steps.T @ steps
    form.flat[:: size + 1] += 2
    form.flat[size :: size + 1] -= 1  # only the lower triangle is read
    roots = np.append(0.0, np.linalg.eigvalsh(form))[-rows.fit.df_residual :]
    if roots[-1] - roots[0] < _ROUNDING_ERROR:  # the statistic can take no other value
        return 1.0, 1.0
    return tails_at_zero(roots - statistic)


def _normal_tails(rows: WeightedRows, statistic: float) -> tuple[float, float]:
    """Match the statistic's mean and variance, which need only the differences of neighbouring rows of Q."""
    count, df, rank = rows.count, rows.fit.df_residual, rows.fit.triangle.rank
    products, bends = np.zeros((rank, rank)), 0.0  # Q'AQ and the trace of Q'AAQ, where A = D'D
    last_row, last_step = None, np.zeros((rank, 1))
    for _, basis in rows.bases(4 * rank):
        steps = _differences(basis, basis[:, :1] if last_row is None else last_row)
        products += steps @ steps.T
        bends += np.einsum("ij,ij->", changes := _differences(steps, last_step), changes)
        last_row, last_step = basis[:, -1:], steps[:, -1:]
    bends += np.square(last_step).sum()
    mean = (2 * (count - 1) - products.trace()) / df
    squares = 2 * (3 * count - 4) - 2 * bends + np.square(products).sum()
    variance = 2 * (squares - df * mean * mean) / (df * (df + 2))
    if count < 5 or variance < _ROUNDING_ERROR:
        warn("not enough observations for computing an approximate p value, set to 1")
        return 1.0, 1.0
    score = (statistic - mean) / math.sqrt(variance)
    return special.ndtr(score), special.ndtr(-score)


def _differences(block: np.ndarray, before: np.ndarray) -> np.ndarray:
    """Return each column less the one before it, without the copy that `np.diff` makes to prepend."""
    differences = np.empty_like(block)
    np.subtract(block[:, 1:], block[:, :-1], out=differences[:, 1:])
    differences[:, :1] = block[:, :1] - before
    return differences


def bgtest(
    formula: Any,
    order: int = 1,
    order_by: Any = None,
    type: str = "Chisq",
    data: Any = None,
    fill: float | None = 0,
) -> AuxiliaryTest:
    """Test for autocorrelation up to lag `order`, by regressing the residuals on their own past.

    `formula`, `order_by` and `data` are as for `dwtest`. `type` is "Chisq" or "F". `fill` stands for the
    residuals before the first; None or NaN leaves out the rows that would need one.

    >>> from pylm import bgtest
    >>> from pylm.datasets import cars
    >>> round(bgtest("dist ~ speed", order=2, data=cars).p_value, 4)
    0.2485
    """
    type, order = match_choice("type", type, ("Chisq", "F")), as_count(order, "order")
    fill = math.nan if fill is None else as_number(fill, "fill")
    rows = _in_order("bgtest", formula, order_by, data)
    fit, skipped = rows.fit, order if math.isnan(fill) else 0
    if not 0 < order < fit.df_residual - skipped:
        raise PylmError(
            f"'order' must be 1 or more, and leave some of the {fit.df_residual} residual df over"
        )
    used = slice(skipped, None)
    history = np.concatenate((np.full(order, fill), rows.errors))
    weights, divisors = (None, 1.0) if rows.roots is None else (rows.roots[used] ** 2, rows.roots[used])
    lags = [history[order - lag + skipped : -lag] / divisors for lag in range(1, order + 1)]
    columns = widened(chosen_rows(rows.columns, used if skipped else None), lags)
    triangle = regress(rows.errors[used] / divisors, columns, weights, fit.request.arguments["tol"]).triangle
    effects, df = triangle.effects[:, 0], columns.count - triangle.rank
    sigma = triangle.residual_norm() / math.sqrt(df)
    if type == "Chisq":
        statistic = columns.count * (norm(effects) / norm(rows.errors[used])) ** 2
        parameter, chance = {"df": order}, special.chdtrc(order, statistic)
    else:
        statistic = (norm(effects) / sigma) ** 2 / order
        parameter, chance = {"df1": order, "df2": df}, special.fdtrc(order, df, statistic)
    every_name = [*fit.design.plan.names, *(f"lag(resid)_{lag + 1}" for lag in range(order))]
    names, root = [every_name[column] for column in triangle.kept], triangle.inverse() * sigma
    with np.errstate(all="ignore"):
        covariance = root @ root.T
    return AuxiliaryTest(
        {
            "statistic": {"LM test": statistic},
            "parameter": parameter,
            "method": f"Breusch-Godfrey test for serial correlation of order up to {order}",
            "p.value": float(chance),
            "data.name": typed_model("bgtest", formula),
            "coefficients": Vector(triangle.solve(effects), names),
            "vcov": Matrix(covariance, names, names),
        }
    )
