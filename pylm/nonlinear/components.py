"""The components of a nonlinear fit, in R's forms."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from pylm.language import kinds
from pylm.language.spelling import literal
from pylm.language.syntax import Argument, Call, Expr, String, call
from pylm.nonlinear.failures import stop_report
from pylm.nonlinear.solvers.control import gauss_newton_control, region_control
from pylm.values.labels import pandas_index
from pylm.values.matrix import Matrix
from pylm.values.record import Record
from pylm.values.vector import Vector

if TYPE_CHECKING:
    from pylm.nonlinear.model import NonlinearModel


class RowValues(Vector):
    """A value for each row. R gives these no names, but `to_pandas` still gives them the data's index."""

    @classmethod
    def of(cls, values: np.ndarray, rows: Sequence[str] | None, attrs: Any = None) -> "RowValues":
        """Return `values`, which belong to the rows labelled `rows`."""
        result = cls(values, None, attrs)
        vars(result)["_rows"] = rows
        return result

    def to_pandas(self) -> pd.Series:
        """Return a Series with the index of the rows."""
        series, rows = super().to_pandas(), vars(self).get("_rows")
        return series if rows is None or self.names is not None else series.set_axis(pandas_index(rows))


def convergence(fit: "NonlinearModel") -> Record:
    """Return R's `convInfo`."""
    outcome = fit.outcome
    code, message = stop_report(outcome, fit.algorithm, gauss_newton_control(fit.settings))
    parts: dict[str, Any] = {
        "isConv": outcome.is_converged,
        "finIter": outcome.iterations,
        "finTol": outcome.offset,
    }
    if fit.algorithm == "port":
        parts["nEval"] = Vector(np.full(2, outcome.evaluations), ("function", "gradient"))
    return Record(parts | {"stopCode": code, "stopMessage": message})


def control_list(fit: "NonlinearModel") -> Record:
    """Return the settings of the search, defaults included."""
    control = region_control(fit.settings) if fit.algorithm == "LM" else gauss_newton_control(fit.settings)
    return Record({name: np.copy(v) if np.ndim(v) else v for name, v in control._asdict().items()})


def typed_data(fit: "NonlinearModel") -> Expr:
    """Return what the user typed for `data`, or R's default."""
    return dict(fit.request.call.arguments).get("data") or call("parent.frame")


def completed_call(fit: "NonlinearModel") -> Call:
    """Return the call, in which R writes out the algorithm and the settings."""
    shown: dict[str | None, Expr | None] = dict(fit.request.call.arguments)
    shown["algorithm"] = String(fit.algorithm)
    if fit.algorithm != "LM":
        settings = (Argument(name, literal(value)) for name, value in control_list(fit).items())
        shown["control"] = Call("list", tuple(settings))
    shown["trace"] = literal(bool(fit.request.arguments["trace"]))
    return Call(fit.request.call.function, tuple(Argument(*each) for each in shown.items()))


def data_classes(fit: "NonlinearModel") -> Vector:
    """Return the kind of each predictor."""
    on_right = fit.seen.predictors()
    return Vector(
        np.array([kinds.kind_name(fit.seen.inputs[key]) for key in on_right], dtype=object), on_right
    )


def accessors(fit: "NonlinearModel") -> Record:
    """Return those functions of R's component `m` that read a fit; none of them changes it."""
    tangent, problem = fit.outcome.tangent, fit.problem

    def gradient() -> Matrix:
        with np.errstate(all="ignore"):
            slopes = problem.curve.gradient(fit.estimates, problem.bounds)
        return Matrix(slopes if problem.roots is None else slopes * problem.roots[:, None])

    return Record(
        {
            "resid": lambda: Vector(fit.weighted_errors()),
            "fitted": lambda: Vector(fit.means.copy()),
            "formula": fit.formula,
            "deviance": fit.deviance,
            "lhs": lambda: Vector(problem.response.copy()),
            "gradient": gradient,
            "conv": tangent.offset,
            "incr": lambda: Vector(tangent.increment()),
            "getPars": lambda: fit.coef()[: len(fit.started.point)],
            "getAllPars": fit.coef,
            "Rmat": lambda: Matrix(tangent.factor[:-1, :-1] + 0.0),
            "predict": fit.predict,
        }
    )
