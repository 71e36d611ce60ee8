"""What a model was asked to fit: enough to fit it again, with changes."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from pylm.design.frame import as_expression
from pylm.design.rows import na_action_name
from pylm.language.data import Data
from pylm.language.echo import Caller
from pylm.language.environment import Environment
from pylm.language.formula import as_formula
from pylm.language.spelling import ROW_ARGUMENTS
from pylm.language.syntax import Call

R_TEXT_ARGUMENTS = frozenset(("formula", *ROW_ARGUMENTS))


class Request(NamedTuple):
    """One call of a fitting function such as `lm`."""

    function: Callable[..., Any]  # as the user calls it; its signature orders the call
    fit: Callable[["Request", Environment], Any]
    call: Call
    arguments: Mapping[str, Any]  # all but `data`

    def carry_out(self, environment: Environment) -> Any:
        """Fit the model. `fit` sees a `Formula`, expressions for `ROW_ARGUMENTS` and `na_action` by name."""
        arguments = dict(self.arguments)
        arguments["formula"] = as_formula(arguments["formula"])
        for name in ROW_ARGUMENTS:
            if arguments.get(name) is not None:
                arguments[name] = as_expression(name, arguments[name], environment)
        if arguments.get("na_action") is not None:
            arguments["na_action"] = na_action_name(arguments["na_action"])
        return self.fit(Request(self.function, self.fit, self.call, arguments), environment)


def fit_as_called(
    function: Callable[..., Any], fit: Callable[[Request, Environment], Any], arguments: dict[str, Any]
) -> Any:
    """Carry out the user's call of `function`, given all of its `arguments` by name."""
    caller = Caller(function.__name__)
    call = caller.match_call(function, arguments, R_TEXT_ARGUMENTS)
    as_formula(arguments["formula"])  # swapped arguments are the formula's fault, not the data's
    data = Data(arguments["data"])
    return Request(function, fit, call, arguments | {"data": None}).carry_out(Environment(data, caller.scope))
