"""`nls` and `nlsLM`: from a formula, data and a start to a fit."""

import copy
from collections.abc import Mapping
from typing import Any

import numpy as np

from pylm.errors import PylmError, match_choice, warn
from pylm.language.environment import Environment
from pylm.models.request import Request, fit_as_called
from pylm.nonlinear.curves.parameters import Bounds, Layout, read_bounds
from pylm.nonlinear.failures import explanation
from pylm.nonlinear.model import NonlinearModel, Solution
from pylm.nonlinear.solvers.control import gauss_newton_control, read_settings
from pylm.nonlinear.solvers.outcome import Stop
from pylm.nonlinear.solvers.problem import Problem
from pylm.nonlinear.solvers.search import quiet_trials, search, with_sound_gradient
from pylm.nonlinear.solvers.separable import Separable
from pylm.nonlinear.starts.starting import Started, started

_ALGORITHMS = ("default", "plinear", "port")


def nls(
    formula: Any,
    data: Any = None,
    start: Any = None,
    control: Any = None,
    algorithm: str = "default",
    trace: bool = False,
    subset: Any = None,
    weights: Any = None,
    na_action: Any = None,
    model: bool = False,
    lower: Any = None,
    upper: Any = None,
) -> NonlinearModel:
    """Fit a nonlinear model by least squares.

    `formula` is R text whose right side is arithmetic; it may call your own Python functions. `start` maps
    each parameter to a number, or to a vector that the model indexes, as in `a[g]`. A self-starting model
    such as `SSlogis` needs none. `control` is from `nls_control`. `subset` and `weights` are as in `lm`.

    The default algorithm is Gauss-Newton. Under "plinear" the right side gives columns, whose coefficients
    need no start. "port" keeps the parameters within `lower` and `upper`, given in order or by name.

    >>> from pylm import nls
    >>> from pylm.datasets import Puromycin
    >>> fit = nls("rate ~ Vm * conc/(K + conc)", Puromycin.head(12), start={"Vm": 200, "K": 0.05})
    >>> fit.coef().round(3)
         Vm       K
    212.684   0.064
    """
    return fit_as_called(nls, _fit, locals())


def nlsLM(
    formula: Any,
    data: Any = None,
    start: Any = None,
    jac: Any = None,
    algorithm: str = "LM",
    control: Any = None,
    lower: Any = None,
    upper: Any = None,
    trace: bool = False,
    subset: Any = None,
    weights: Any = None,
    na_action: Any = None,
    model: bool = False,
) -> NonlinearModel:
    """Fit the models of `nls` in a trust region, which succeeds from poorer starts and on data with no noise.

    `control` is from `nls_lm_control`. The derivatives come from the formula, so `jac` is not used. If the
    search ends anywhere but at a minimum, it warns or raises.

    >>> from pylm import nlsLM
    >>> nlsLM("y ~ a * exp(k * x)", {"x": [0, 1, 2, 3], "y": [3, 6, 12, 24]}, start={"a": 0, "k": 0}).coef()
            a         k
    3.0000000 0.6931472
    """
    jac = None
    return fit_as_called(nlsLM, _fit, locals())


def _fit(request: Request, environment: Environment) -> NonlinearModel:
    arguments = request.arguments
    algorithm = match_choice(
        "algorithm", arguments["algorithm"], _ALGORITHMS if request.function is nls else ("LM",)
    )
    settings = read_settings(arguments["control"], algorithm)
    model = started(arguments, environment)
    with quiet_trials(algorithm == "plinear" or bool(model.seen.plan(model.parameters).opaques)):
        solution = _solve(model, arguments, algorithm, settings)
        if not solution.outcome.is_converged:
            _report(solution, model)
        # A refit must not see later changes to the user's dicts and lists.
        kept = {
            name: copy.deepcopy(arguments[name]) for name in ("lower", "upper") if arguments[name] is not None
        }
        if arguments["start"] is not None:
            kept["start"] = solution.problem.curve.plan.layout.named(model.point, len(model.parameters))
        request = Request(
            request.function, request.fit, request.call, {**arguments, **kept, "control": settings}
        )
        return NonlinearModel(request, model, solution, environment.data.source)


def _solve(
    model: Started, arguments: Mapping[str, Any], algorithm: str, settings: dict[str, Any]
) -> Solution:
    seen, control, trace = model.seen, gauss_newton_control(settings), arguments["trace"]
    bounds, start = _bounded(model, arguments, algorithm)
    differences = "central" if control.nDcentral else "forward"
    if algorithm == "plinear":
        separable = Separable(seen, model.parameters, start, differences)
        problem, outcome, labels = separable.whole, separable.search(start, control, trace), separable.labels
    else:
        # R differences all but a self-starting model, and that shows in the count of iterations.
        is_exact = algorithm != "default" or model.gradient_names
        curve = seen.curve(model.parameters)
        problem = Problem(curve, seen.response, seen.frame.weights, None if is_exact else differences, bounds)
        outcome, labels = search(problem, start, algorithm, settings, trace), curve.plan.layout.labels
    if outcome.is_converged and problem.differences:
        problem, outcome = with_sound_gradient(problem, outcome, settings)
    return Solution(problem, outcome, labels, algorithm, settings)


def _bounded(
    model: Started, arguments: Mapping[str, Any], algorithm: str
) -> tuple[Bounds | None, np.ndarray]:
    """Return the bounds, and a start within them."""
    if arguments["lower"] is None and arguments["upper"] is None:
        return None, model.point
    layout = Layout(model.parameters)
    if (bounds := read_bounds(arguments["lower"], arguments["upper"], layout)) is None:
        return None, model.point
    if algorithm not in ("port", "LM"):
        raise PylmError('upper and lower bounds need algorithm="port": pass that, or use nlsLM()')
    inside = model.point.clip(*bounds)
    if algorithm == "port" and arguments["start"] is not None:
        for place in np.flatnonzero(inside != model.point)[:1]:
            raise PylmError(
                f"Convergence failure: initial par violates constraints: '{layout.labels[place]}' starts at "
                f"{model.point[place]:g}, outside {bounds.lower[place]:g} to {bounds.upper[place]:g}"
            )
    return bounds, inside


def _report(solution: Solution, model: Started) -> None:
    """Raise for a search that failed; or warn, if the user asked for that or if minpack.lm would."""
    problem, outcome, labels, algorithm, settings = solution
    control = gauss_newton_control(settings)
    message = explanation(outcome, algorithm, control, problem, model.seen, labels)
    may_return = control.warnOnly or (algorithm == "LM" and outcome.stop is not Stop.SINGULAR)
    if not may_return or outcome.stop in (Stop.NOT_FINITE, Stop.SINGULAR_START):
        raise PylmError(message)
    warn(message)
