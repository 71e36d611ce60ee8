"""Self-starting models: functions that can find starting values for their own parameters."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from pylm.errors import PylmError
from pylm.language.data import Data
from pylm.language.deparse import deparse
from pylm.language.environment import Environment
from pylm.language.evaluate import evaluate
from pylm.language.formula import as_formula
from pylm.language.functions import UserFunction
from pylm.language.kinds import numbers
from pylm.language.parser import parse
from pylm.language.reading import read_value
from pylm.language.scope import Scope, user_frame
from pylm.language.syntax import Call, Expr, Name, variable_names
from pylm.minimize.objective import as_numbers
from pylm.nonlinear.curves.parameters import named_values
from pylm.nonlinear.curves.reading import Observations
from pylm.nonlinear.curves.templates import Template
from pylm.values.table import Table
from pylm.values.vector import Vector

Initial = Callable[[Mapping[str, Expr], Observations], Any]
_INITIAL_ARGUMENTS = ("mCall", "data", "LHS")


class SelfStart(Template):
    """A model function. `initial` takes the arguments of a call and the data, and gives the `parameters`."""

    def __init__(
        self, name: str, formals: Sequence[str], model: Any, parameters: Sequence[str], initial: Initial
    ) -> None:
        super().__init__(name, formals, model if isinstance(model, Expr) else None)
        self.model, self.parameters, self.initial = model, tuple(parameters), initial
        self.__name__ = name

    def __repr__(self) -> str:
        body = "" if self.body is None else f" = {deparse(self.body)}"
        return f"<self-starting model {self.name}({', '.join(self.formals)}){body}>"

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """Return the model's values."""
        if self.body is None:
            return self.model(*args, **kwargs)
        environment = Environment(Data(), Scope(user_frame()))
        environment.inputs.update({k: read_value(v, k) for k, v in super().__call__(*args, **kwargs).items()})
        values = evaluate(self.body, environment)
        return values.item() if values.size == 1 else Vector(values)

    def parameter_names(self, call: Call) -> list[str] | None:
        """Return what `call` names the parameters; None unless each is a name of its own."""
        given = self.matched(call)
        names = [each.name for formal in self.parameters if isinstance(each := given.get(formal), Name)]
        return names if len(set(names)) == len(self.parameters) else None

    def start(self, call: Call, names: list[str], seen: Observations) -> dict[str, float]:
        """Return a starting value for each of the parameters, which `call` gives these `names`."""
        found = self.initial(self.matched(call), seen)
        if (named := named_values(found)) is not None:
            keys = next((keys for keys in (names, self.parameters) if set(keys) <= set(named)), ())
            found = [named[key] for key in keys]
        values = as_numbers(found, "the value of 'initial'")
        if len(values) != len(names):
            raise PylmError(f"'initial' must give one number for each of {', '.join(self.parameters)}")
        return dict(zip(names, values.tolist()))


def selfStart(
    model: Any, initial: Callable[..., Any], parameters: Sequence[str], template: Any = None
) -> SelfStart:
    """Make a model that `nls` fits with no `start`. `model` is a Python function or a one-sided formula.

    A formula's arguments are its other names, then the `parameters`; `template`, a function or a list of
    names, gives another order. `initial(mCall, data, LHS)` gets the R text of each argument by its name, a
    DataFrame and the text of the response. It returns the starting values, by name or in order.

    >>> from pylm import coef, lm, nls, selfStart, sortedXyData
    >>> from pylm.datasets import trees
    >>> def from_logs(mCall, data, LHS):
    ...     line = coef(lm("log(y) ~ log(x)", sortedXyData(mCall["x"], LHS, data)))
    ...     return {"a": 2.718 ** line[0], "b": line[1]}
    >>> power = selfStart("~ a * x^b", from_logs, ["a", "b"])
    >>> coef(nls("Volume ~ power(Girth, size, slope)", trees)).round(3)
     size slope
    0.087 2.236
    """
    parameters = [parameters] if isinstance(parameters, str) else list(parameters)
    if not callable(initial):
        raise PylmError(f"'initial' must be a function of (mCall, data, LHS), not {initial!r:.60}")
    if callable(model):
        name, formals = getattr(model, "__name__", "model"), list(inspect.signature(model).parameters)
    else:
        name, model = "model", as_formula(model).right
        used = [each for each in variable_names(model) if each != "pi"]
        formals = [each for each in used if each not in parameters] + [p for p in parameters if p in used]
        if template is not None:
            formals = list(inspect.signature(template).parameters if callable(template) else template)
    if not parameters or (strangers := [each for each in parameters if each not in formals]):
        found = f"'{strangers[0]}' is not one" if parameters else "it is empty"
        raise PylmError(
            f"'parameters' must name some of the model's arguments ({', '.join(formals)}): {found}"
        )
    return SelfStart(name, formals, model, parameters, _UsersInitial(UserFunction("initial", initial)))


class _UsersInitial:
    def __init__(self, user: UserFunction) -> None:
        self.user = user

    def __call__(self, given: Mapping[str, Expr], seen: Observations) -> Any:
        assert seen.formula.left is not None
        texts = {formal: deparse(expr) for formal, expr in given.items()}
        arguments = texts, seen.frame.table().to_pandas(), deparse(seen.formula.left)
        if set(_INITIAL_ARGUMENTS) <= set(inspect.signature(self.user.function).parameters):
            return self.user.function(**dict(zip(_INITIAL_ARGUMENTS, arguments)))
        return self.user.function(*arguments)


def sortedXyData(x: Any, y: Any, data: Any = None) -> Table:
    """Return the distinct values of `x` in order, with the mean of `y` at each. Either is R text or an array.

    >>> from pylm import sortedXyData
    >>> sortedXyData("dose", "2 * v", {"dose": [2, 1, 2], "v": [5, 1, 6]})
      x  y
    1 1  2
    2 2 11
    """
    environment = Environment(Data(data), Scope(user_frame()))
    values = (
        evaluate(parse(each), environment) if isinstance(each, str) else read_value(each, name)
        for name, each in (("x", x), ("y", y))
    )
    xs, ys = (np.asarray(numbers(value, "sortedXyData()")).ravel() for value in values)
    if len(xs) != len(ys):
        raise PylmError(f"arguments must have same length: 'x' has {len(xs)} values, and 'y' {len(ys)}")
    return Table(dict(zip("xy", mean_at_each(xs, ys))))


def mean_at_each(x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the distinct finite values of `x`, and the mean of the finite `y` at each."""
    is_finite = np.isfinite(x) & np.isfinite(y)
    distinct, groups = np.unique(x[is_finite], return_inverse=True)
    return distinct, np.bincount(groups, y[is_finite]) / np.bincount(groups)
