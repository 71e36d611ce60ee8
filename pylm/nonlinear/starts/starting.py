"""Find a model's parameters and their starting values: from `start`, from the model itself, or else 1."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from pylm.errors import PylmError, warn
from pylm.language.data import Data
from pylm.language.environment import Environment
from pylm.language.formula import Formula, as_formula
from pylm.language.functions import UserFunction
from pylm.language.scope import Scope, user_frame
from pylm.language.syntax import Call, Expr, Name, map_children
from pylm.nonlinear.curves.parameters import Parameter, read_start
from pylm.nonlinear.curves.reading import Observations, functions_called, two_sided
from pylm.nonlinear.curves.variables import sources_of
from pylm.nonlinear.starts.self_start import SelfStart
from pylm.nonlinear.starts.starters import STARTERS
from pylm.printing.text import sQuote
from pylm.values.vector import Vector


class Started(NamedTuple):
    """A model with its data and its start."""

    seen: Observations
    parameters: tuple[Parameter, ...]
    point: np.ndarray
    # The parameters in the order of a self-starting model's arguments, if the model is such a call in R text.
    gradient_names: list[str] | None = None


def started(arguments: Mapping[str, Any], environment: Environment) -> Started:
    """Read the `formula`, the `start` and the rows that `arguments` give."""
    formula, start = two_sided(arguments["formula"]), arguments.get("start")
    starters, call = _starters(formula, environment), formula.right
    plain = _written_out(formula, tuple(starters.items())) if starters else formula
    if not isinstance(call, Call) or call.function not in starters:
        return _from_start(plain, start, environment, arguments)
    model = starters[call.function]
    names = model.parameter_names(call)
    if start is not None:
        result = _from_start(plain, start, environment, arguments)
    elif names is not None:
        seen = Observations(plain, names, environment, arguments)
        result = Started(seen, *read_start(model.start(call, names, seen)))
    else:
        raise PylmError(
            f"{call.function}() can start itself only if each of {', '.join(model.parameters)} is a name of "
            "its own: give it such names, or pass start="
        )
    is_direct = model.body is not None and set(result.parameters) == set(map(Parameter, names or ()))
    return result._replace(gradient_names=names if is_direct else None)


def _from_start(
    formula: Formula, start: Any, environment: Environment, arguments: Mapping[str, Any]
) -> Started:
    parameters, point = read_start(_ones(formula, environment) if start is None else start)
    seen = Observations(formula, [each.name for each in parameters], environment, arguments)
    return Started(seen, parameters, point)


def _starters(formula: Formula, environment: Environment) -> dict[str, SelfStart]:
    """Return the self-starting models that `formula` calls. R's ten need no import."""
    starters = {}
    for name in functions_called(formula):
        known, own_name = environment.functions.get(name), name.rpartition("::")[2]
        found = known.function if known else environment.scope.follow(own_name)
        if isinstance(found := found if callable(found) else STARTERS.get(own_name), SelfStart):
            starters[name] = found
            environment.functions.setdefault(name, UserFunction(name, found))
    return starters


@lru_cache(maxsize=256)
def _written_out(formula: Formula, starters: tuple[tuple[str, SelfStart], ...]) -> Formula:
    """Put the body of each model that has one in R text in the place of its call."""
    models = {name: model for name, model in starters if model.body is not None}

    def expanded(expr: Expr) -> Expr:
        expr = map_children(expr, expanded)
        return (
            models[expr.function].expanded(expr)
            if isinstance(expr, Call) and expr.function in models
            else expr
        )

    return Formula(formula.left, expanded(formula.right))


def _ones(formula: Formula, environment: Environment) -> dict[str, float]:
    """As R does, take each name that stands for no variable as a parameter."""
    sources = [each for each in sources_of(formula) if type(each.expr) is Name and not each.is_on_left]
    names = [each.key for each in sources if not environment.has_variable(each.key)]
    if not names:
        raise PylmError("no starting values supplied, and each name in the model is a variable: pass start=")
    warn(
        "No starting values specified for some parameters.\n"
        f"Initializing {', '.join(map(sQuote, names))} to '1.'.\n"
        "Consider specifying 'start' or using a selfStart model"
    )
    return dict.fromkeys(names, 1.0)


def getInitial(object: Any, data: Any = None) -> Vector:
    """Return the starting values that the self-starting model on the right of a formula finds in `data`.

    >>> from pylm import getInitial
    >>> from pylm.datasets import Puromycin
    >>> getInitial("rate ~ SSmicmen(conc, Vm, K)", Puromycin.head(12)).round(3)
         Vm       K
    212.684   0.064
    """
    formula, environment = as_formula(object), Environment(Data(data), Scope(user_frame()))
    if not isinstance(formula.right, Call) or formula.right.function not in _starters(formula, environment):
        raise PylmError(
            "no 'getInitial' method found: the right side of the formula must be one call of a self-starting "
            "model, such as SSlogis(x, Asym, xmid, scal)"
        )
    _, parameters, point, _ = started({"formula": formula}, environment)
    return Vector(point, [each.name for each in parameters])
