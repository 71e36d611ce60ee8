"""Fit a model again, with changes.

R evaluates the old call afresh, on whatever its names mean by then. Here a refit sees the values that the
fit saw, unless it is given new data or nothing to change.
"""

import inspect
from collections.abc import Collection, Mapping
from typing import Any

import pandas as pd

from pylm.design.frame import ModelFrame
from pylm.design.terms import update_formula
from pylm.errors import PylmError, warn
from pylm.language import kinds
from pylm.language.data import Data
from pylm.language.echo import Caller, in_call_order
from pylm.language.environment import Environment
from pylm.language.formula import Formula, as_formula
from pylm.language.parser import parse
from pylm.language.reading import is_table, read_value
from pylm.language.replay import same_values
from pylm.language.scope import Scope
from pylm.language.spelling import r_name
from pylm.language.syntax import Argument, Call, Expr, Name, variable_names
from pylm.models.request import R_TEXT_ARGUMENTS


def update(object: Any, formula_: Any = None, **changes: Any) -> Any:
    """Refit a model with another formula or other arguments; or change a formula.

    In the new formula a `.` stands for that side of the old one. An argument set to None is taken out.
    The variables keep the values that were fitted, unless you pass `data`, or no change at all.

    >>> from pylm import lm, update
    >>> from pylm.datasets import mtcars
    >>> update(lm("mpg ~ wt", data=mtcars), ". ~ . + hp", subset="cyl > 4")["call"]
    lm(formula = mpg ~ wt + hp, data = mtcars, subset = cyl > 4)
    >>> update("y ~ a * b", "log(.) ~ . - a:b")
    log(y) ~ a + b
    """
    formula_ = changes.pop("formula", formula_)
    if not hasattr(object, "request"):
        return update_formula(as_formula(object), as_formula(formula_))
    caller = Caller("update")
    typed = {
        name: caller.argument(None, name, value, name in R_TEXT_ARGUMENTS) for name, value in changes.items()
    }
    texts = [parse(text) for name, text in changes.items() if name in R_TEXT_ARGUMENTS and type(text) is str]
    if formula_ is not None:
        texts.append(as_formula(formula_).expr)
        changes["formula"] = object.updated_formula(as_formula(formula_))
    mentioned = {name for text in texts for name in variable_names(text)}
    if "data" in changes:
        environment = _with_new_data(object.frame, changes["data"], caller.scope, mentioned)
    elif changes:
        environment = recalled(object, caller.scope, mentioned)
    else:
        tables = _tables(object, caller.scope)
        environment = _with_new_data(
            object.frame, tables[0] if tables else None, caller.scope, object.frame.inputs
        )
    return refit(object, environment, changes, typed)


def refit(
    model: Any, environment: Environment, changes: Mapping[str, Any], typed: Mapping[str, Expr] | None = None
) -> Any:
    """Fit `model` again in `environment`, with some arguments changed. `typed` is how the call shows them."""
    request = model.request
    parameters = inspect.signature(request.function).parameters
    shown = dict(request.call.arguments)
    arguments = {**request.arguments, "formula": model.formula()}
    for name, value in changes.items():
        if name not in parameters:
            raise TypeError(f"{request.function.__name__}() got an unexpected keyword argument '{name}'")
        arguments[name] = parameters[name].default if value is None else value
        if value is None:
            shown.pop(r_name(name), None)
        elif isinstance(value, Formula):
            shown[r_name(name)] = value.expr
        elif typed and name in typed:
            shown[r_name(name)] = typed[name]
    in_order = in_call_order(request.function, [Argument(*each) for each in shown.items()], list(shown))
    request = request._replace(
        call=Call(request.call.function, in_order), arguments=arguments | {"data": None}
    )
    return request.carry_out(environment)


def recalled(model: Any, scope: Scope, fresh: Collection[str] = ()) -> Environment:
    """Return an environment with the values that `model` saw, and the other columns of its table.

    Variables from outside the table that are named in `fresh` are looked up again.
    """
    model.check_data()
    frame = model.frame
    data, changed = _matching_table(model, scope)
    environment = _remembering(
        frame, Environment(data, scope), frame.inputs, set(fresh) - set(frame.data_names)
    )
    outside = (name for name in environment.remembered if name not in frame.data_names)
    changed += [name for name in outside if _has_changed(scope.follow(name), frame, name)]
    if changed:
        warn(
            f"'{changed[0]}' has changed since the fit, and the refit keeps the values that were fitted: "
            "to use the new ones, pass data=, or fit the model again"
        )
    return environment


def _with_new_data(frame: ModelFrame, table: Any, scope: Scope, fresh: Collection[str]) -> Environment:
    data = _rows_alone(frame) if table is None else Data(table)
    kept = [n for n in frame.inputs if n not in data and (table is None or n not in frame.data_names)]
    return _remembering(frame, Environment(data, scope), kept, fresh)


def _remembering(
    frame: ModelFrame, environment: Environment, names: Collection[str], fresh: Collection[str]
) -> Environment:
    names = [name for name in names if name not in fresh or not environment.has_variable(name)]
    environment.remembered = {name: frame.inputs[name] for name in names}
    environment.labels.update(
        {name: frame.input_labels[name] for name in names if name in frame.input_labels}
    )
    environment.functions.update(frame.functions)
    environment.lenders += frame.lenders
    return environment


def _tables(model: Any, scope: Scope) -> list[Any]:
    """Return what the name of the fit's data means to the caller, then the table that was fitted."""
    typed = dict(model.request.call.arguments).get("data")
    named = scope.get(typed.name) if isinstance(typed, Name) else None
    columns = [name for name in model.frame.inputs if name in model.frame.data_names]
    is_namesake = (
        named is not model.source and is_table(named) and all(map(Data(named).__contains__, columns))
    )
    return [named] * is_namesake + [model.source] * (model.source is not None)


def _matching_table(model: Any, scope: Scope) -> tuple[Data, list[str]]:
    """Return the table whose rows are still those of the fit, and the fitted columns that differ in it."""
    frame = model.frame
    columns = [name for name in frame.inputs if name in frame.data_names]
    best, changed = None, list[str]()
    for data in map(Data, _tables(model, scope)):
        differing = [
            name for name in columns if name not in data or _has_changed(data.column(name), frame, name)
        ]
        if not differing:
            return data, changed
        changed = differing
        # With every column changed the rows may have been sorted, and further columns would not pair up.
        if len(differing) < len(columns):
            best = data
    return _rows_alone(frame) if best is None else best, changed


def _rows_alone(frame: ModelFrame) -> Data:
    return Data(None if frame.data_index is None else pd.DataFrame(index=frame.data_index))


def _has_changed(thing: Any, frame: ModelFrame, name: str) -> bool:
    try:
        now = read_value(thing, name, copy=False)
    except PylmError:
        return True
    return kinds.is_vector(now) and not same_values(now, frame.inputs[name])
