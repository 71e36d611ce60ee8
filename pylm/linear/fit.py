"""`lm`: from a formula and data to a least-squares fit."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from pylm.design.design import Design
from pylm.design.frame import ModelFrame
from pylm.design.terms import terms_of
from pylm.errors import PylmError, match_choice
from pylm.language.environment import Environment
from pylm.linalg.least_squares import NotFinite, Solution, least_squares
from pylm.linalg.triangle import DEFAULT_TOLERANCE
from pylm.linear.model import LinearModel
from pylm.linear.multivariate import MultivariateModel
from pylm.models.request import Request, fit_as_called


def lm(
    formula: Any,
    data: Any = None,
    subset: Any = None,
    weights: Any = None,
    na_action: Any = None,
    method: str = "qr",
    model: bool = True,
    x: bool = False,
    y: bool = False,
    qr: bool = True,
    singular_ok: bool = True,
    contrasts: Mapping[str, Any] | None = None,
    offset: Any = None,
    *,
    tol: float = DEFAULT_TOLERANCE,
) -> Any:
    """Fit a linear model by least squares.

    `formula` is R text. Its names are columns of `data` (a DataFrame, a dict, a polars or Arrow table), or
    else variables of the caller. `subset`, `weights` and `offset` are R text too, or arrays. `contrasts` maps
    the name of a factor to a function such as `contr_sum`, or to a matrix. A column that the earlier ones
    explain to within `tol` is aliased: its coefficient is NA, or, unless `singular_ok`, an error. `model`,
    `x`, `y` and `qr` choose which components the fit lists, and `method="model.frame"` returns that frame.

    >>> from pylm import lm
    >>> from pylm.datasets import mtcars
    >>> lm("mpg ~ wt + factor(am)", data=mtcars, subset="cyl > 4")
    <BLANKLINE>
    Call:
    lm(formula = mpg ~ wt + factor(am), data = mtcars, subset = cyl >
        4)
    <BLANKLINE>
    Coefficients:
    (Intercept)           wt  factor(am)1
        29.2988      -3.3705      -0.6839
    <BLANKLINE>
    """
    return fit_as_called(lm, _fit, locals())


def _fit(request: Request, environment: Environment) -> Any:
    frame, method = linear_frame(request, environment), request.arguments["method"]
    if method != "qr" and match_choice("method", method, ("qr", "model.frame")) != "qr":
        return frame.table()
    return fit_linear(request, frame, environment)


def linear_frame(request: Request, environment: Environment) -> ModelFrame:
    """Return the model frame of a request that has `lm`'s arguments."""
    arguments = request.arguments
    terms = terms_of(arguments["formula"], environment.data.names)
    if not terms.has_response:
        raise PylmError(f'the formula has no response: put one before the ~, as in "y {terms.source}"')
    subset, weights, offset = arguments["subset"], arguments["weights"], arguments["offset"]
    return ModelFrame(terms, environment, subset, weights, offset, arguments["na_action"])


def fit_linear(
    request: Request,
    frame: ModelFrame,
    environment: Environment,
    kind: type[LinearModel] = LinearModel,
    kind_for_several: type[LinearModel] = MultivariateModel,
) -> LinearModel:
    """Fit the model of `frame`. With one response, the result is of the class `kind`."""
    arguments = request.arguments
    if not frame.rows.count:
        raise PylmError("0 (non-NA) cases: the data, or the subset, has no rows")
    if frame.weights is not None and not frame.weights.any():
        raise PylmError("0 (non-NA) cases: all 'weights' are 0")
    design = Design(frame, arguments["contrasts"], environment.scope)
    responses = frame.numbers(0, "the response").reshape(frame.rows.count, -1)
    solution = _solve(design, responses, arguments["tol"])
    triangle = solution.triangle
    if triangle.rank < len(triangle.pivot) and not arguments["singular_ok"]:
        raise PylmError(
            f"singular fit encountered: '{design.plan.names[triangle.pivot[triangle.rank]]}' is a "
            "combination of earlier columns; leave it out, or pass singular_ok=True"
        )
    if isinstance(arguments["contrasts"], Mapping):  # a refit must not see later changes to the user's dict
        chosen = {
            name: design.chosen_contrasts().get(name, given) for name, given in arguments["contrasts"].items()
        }
        request = request._replace(arguments={**arguments, "contrasts": chosen})
    kind = kind if responses.shape[1] == 1 else kind_for_several
    return kind(request, design, solution, responses, environment.data.source)


def _solve(design: Design, responses: np.ndarray, tol: Any) -> Solution:
    frame = design.frame
    if tol is not DEFAULT_TOLERANCE and not (isinstance(tol, Real) and 0 <= float(tol) < 1):
        raise PylmError(f"'tol' must be a number from 0 up to 1, such as 1e-7, not {tol!r}")
    if not responses.size:
        raise PylmError(f"the response '{frame.names[0]}' has no columns")
    if frame.offset_places and (offset := frame.offset) is not None:
        if offset.shape[1] not in (1, responses.shape[1]):
            raise PylmError(
                f"number of offsets is {offset.size}, should equal {len(offset)} (number of observations)"
            )
        with np.errstate(all="ignore"):
            responses = responses - offset
    try:
        return least_squares(design.columns, responses, frame.weights, float(tol))
    except NotFinite:
        raise _not_finite(design) from None


def _not_finite(design: Design) -> PylmError:
    """Return the error that names the first variable, and row, with no finite value."""
    frame = design.frame
    for place in (*design.shapes, 0, *frame.offset_places):
        if isinstance(value := frame.variable(place), np.ndarray):
            by_row = np.asarray(value, dtype=float).reshape(frame.rows.count, -1)
            for row, column in np.argwhere(~np.isfinite(by_row))[:1]:
                found = by_row[row, column]
                return PylmError(
                    f"NA/NaN/Inf in '{'x' if place in design.shapes else 'y'}': '{frame.names[place]}' is "
                    f"{'missing' if np.isnan(found) else '-Inf' if found < 0 else 'Inf'} in row "
                    f"{frame.rows.labels[row]}; leave such rows out with subset=, "
                    "or set them to NaN and use na_omit"
                )
    return PylmError(
        "NA/NaN/Inf in 'x': the columns overflow the range of a float; rescale the largest variables"
    )
