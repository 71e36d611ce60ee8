"""What to draw, from R text: the variables of a formula, or a function of `x`."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from pylm.design.frame import ModelFrame, as_expression
from pylm.design.terms import terms_of
from pylm.errors import PylmError
from pylm.language import kinds
from pylm.language.data import Data
from pylm.language.deparse import deparse
from pylm.language.environment import Environment
from pylm.language.evaluate import evaluate
from pylm.language.formula import as_formula
from pylm.language.parser import parse
from pylm.language.scope import Scope, user_frame
from pylm.plots.coordinates import Columns, coordinates
from pylm.plots.parameters import Style
from pylm.values.conversion import as_vector

_PER_POINT = ("col", "bg", "pch", "cex")


def formula_columns(formula: Any, data: Any, subset: Any, style: Style) -> tuple[Columns, Style]:
    """Return the variables of a formula, the response first, and the style, on the rows of `subset`.

    As in R, `col`, `bg`, `pch` and `cex` may be a column of the data, or R code such as "factor(g)".
    """
    environment = Environment(Data(data), Scope(user_frame()))
    terms = terms_of(as_formula(formula), environment.data.names)
    frame = ModelFrame(terms, environment, as_expression("subset", subset, environment), na_action="na.pass")
    places = [*[0] * terms.has_response, *terms.used]
    if not places:
        raise PylmError('the formula has no variable to plot: write one such as "y ~ x"')
    style, kept = dict(style), frame.rows.kept
    for name in style.keys() & _PER_POINT:
        if isinstance(code := style[name], str) and code in environment.data:
            style[name] = kinds.to_python(environment.variable(code))
        elif isinstance(code, str) and re.search(r"\w *[(\[+*/=<>!]", code):
            style[name] = kinds.to_python(evaluate(parse(code), environment))
        if kept is not None and np.size(style[name]) == len(frame.values[0]) > 1:
            style[name] = as_vector(style[name])[kept]
    return [(frame.names[place], kinds.to_python(frame.variable(place))) for place in places], style


def formula_points(formula: Any, data: Any, subset: Any, style: Style) -> tuple[Any, Any, Style]:
    """Return `x`, `y` and the style for "y ~ x"."""
    columns, style = formula_columns(formula, data, subset, style)
    if len(columns) != 2 or as_formula(formula).left is None:
        raise PylmError("cannot handle more than one 'x' coordinate: write the formula as \"y ~ x\"")
    return *coordinates(columns[1][1], columns[0][1]), style


def text_function(code: str, variable: str) -> tuple[str, Callable[[np.ndarray], Any]]:
    """Return the function that R code, or the name of a function, makes of `variable`, after its label."""
    scope = Scope(user_frame())
    expr = parse(f"{code}({variable})" if code.isidentifier() and code != variable else code)

    def function(values: np.ndarray) -> Any:
        return kinds.to_python(evaluate(expr, Environment(Data({variable: values}), scope)))

    return deparse(expr), function
