"""The formula, terms, frame and matrix of a fitted model, or of a formula and data."""

from typing import Any

from pylm.design.design import Design
from pylm.design.frame import ModelFrame, as_expression
from pylm.design.terms import Terms, terms_of
from pylm.language.data import Data
from pylm.language.environment import Environment
from pylm.language.formula import Formula, as_formula
from pylm.language.scope import Scope, user_frame
from pylm.models.generics import method
from pylm.models.model import Model
from pylm.values.matrix import Matrix
from pylm.values.table import Table


def formula(x: Any) -> Formula:
    """Return the formula of a model, with any `.` written out; or that in a string.

    >>> from pylm import formula, lm
    >>> from pylm.datasets import trees
    >>> formula(lm("Volume ~ .", data=trees))
    Volume ~ Girth + Height
    """
    return as_formula(x)


def terms(x: Any, data: Any = None) -> Terms:
    """Return the terms of a model or a formula. R's attributes are components; `data` gives `.` its meaning.

    >>> from pylm import terms
    >>> terms("y ~ a * b")["term.labels"]
    [1] "a"   "b"   "a:b"
    """
    return method(x, "terms")() if isinstance(x, Model) else terms_of(as_formula(x), Data(data).names)


def model_frame(
    formula: Any, data: Any = None, subset: Any = None, na_action: Any = None, *, weights: Any = None
) -> Table:
    """Return the variables of a model or a formula, on the rows that a fit uses.

    >>> from pylm import model_frame
    >>> model_frame("y ~ sqrt(x)", {"y": [1, None, 3], "x": [4, 9, 16]})
      y sqrt(x)
    1 1       2
    3 3       4
    """
    if isinstance(formula, Model) and data is None:
        return formula.model_frame()
    return _frame(formula, Environment(Data(data), Scope(user_frame())), subset, weights, na_action).table()


def model_matrix(object: Any, data: Any = None, contrasts_arg: Any = None) -> Matrix:
    """Return the model matrix of a model or a formula. A model codes new `data` as it coded its own.

    >>> from pylm import model_matrix
    >>> model_matrix("~ g", {"g": ["a", "b", "c"]})[:, :]
      (Intercept) gb gc
    1           1  0  0
    2           1  1  0
    3           1  0  1
    """
    if isinstance(object, Model):
        return method(object, "model_matrix")(data)
    scope = Scope(user_frame())
    return Design(
        _frame(object, Environment(Data(data), scope)), contrasts_arg, scope, drop_levels=False
    ).matrix()


def _frame(
    formula: Any, environment: Environment, subset: Any = None, weights: Any = None, na_action: Any = None
) -> ModelFrame:
    return ModelFrame(
        terms_of(as_formula(formula), environment.data.names),
        environment,
        as_expression("subset", subset, environment),
        as_expression("weights", weights, environment),
        na_action=na_action,
    )
