"""`nls` and `nlsLM`: from a formula, data and a start to a fit."""

from typing import Any

import numpy as np

from pylm.errors import PylmError, match_choice, warn
from pylm.language.environment import Environment
from pylm.models.request import Request, fit_as_called
from pylm.nonlinear.control import gauss_newton_control, read_settings
from pylm.nonlinear.failures import explanation
from pylm.nonlinear.model import NonlinearModel
from pylm.nonlinear.outcome import Stop
from pylm.nonlinear.parameters import read_start
from pylm.nonlinear.problem import Problem
from pylm.nonlinear.reading import Observations, two_sided
from pylm.nonlinear.search import search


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
    """Fit a nonlinear model by least squares."""
    return fit_as_called(nls, _fit, locals())


def _fit(request: Request, environment: Environment) -> NonlinearModel:
    arguments = request.arguments
    algorithm = match_choice("algorithm", arguments["algorithm"], ("default", "plinear", "port"))
    settings = read_settings(arguments["control"], algorithm)
    control = gauss_newton_control(settings)
    parameters, start = read_start(arguments["start"])
    seen = Observations(
        two_sided(arguments["formula"]), [each.name for each in parameters], environment, arguments
    )
    with np.errstate(all="ignore"):
        problem = Problem(
            seen.curve(parameters),
            seen.response,
            seen.frame.weights,
            "central" if control.nDcentral else "forward",
        )
        names = problem.curve.plan.layout.labels
        outcome = search(problem, start, algorithm, settings, arguments["trace"])
        if not outcome.is_converged:
            message = explanation(outcome, algorithm, control, problem, seen, names)
            if not control.warnOnly or outcome.stop in (Stop.NOT_FINITE, Stop.SINGULAR_START):
                raise PylmError(message)
            warn(message)
        return NonlinearModel(
            request, seen, problem, outcome, names, algorithm, settings, environment.data.source
        )
