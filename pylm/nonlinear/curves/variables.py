"""The variables of a nonlinear formula: which have a value for each row, and which rows are used.

As in R, the rows are chosen on the bare variables, and every expression then sees those rows alone.
"""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from pylm.design.frame import ModelFrame
from pylm.design.terms import Terms, sum_of
from pylm.errors import PylmError
from pylm.language import kinds
from pylm.language.data import Data
from pylm.language.deparse import plain_text
from pylm.language.environment import Environment
from pylm.language.evaluate import evaluate
from pylm.language.formula import Formula
from pylm.language.functions import UserFunction
from pylm.language.kinds import Value
from pylm.language.scope import Scope
from pylm.language.syntax import Expr, Index, Member, Name, children, walk

_NO_DATA, _NO_SCOPE = Data(), Scope(None)


class Source(NamedTuple):
    """A name or a `d$x`, under the key by which the evaluator knows it."""

    key: str
    expr: Expr
    is_on_left: bool
    is_list: bool = False  # it takes a single subscript somewhere, as in `d[["x"]]`


class _Passed:
    """A function that the model hands to another. It pickles even if it is a lambda."""

    def __init__(self, name: str, function: Any) -> None:
        self._user = UserFunction(name, function)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._user.function(*args, **kwargs)


def environment_of(inputs: Mapping[str, Value], functions: Mapping[str, Any]) -> Environment:
    """Return an environment that has these values and functions, and R's own, but no scope."""
    environment = Environment(_NO_DATA, _NO_SCOPE)
    environment.inputs.update(inputs)
    environment.functions.update(functions)
    return environment


@lru_cache(maxsize=256)
def sources_of(formula: Formula) -> tuple[Source, ...]:
    """Return all that `formula` reads, parameters too: each once, in reading order."""
    found: dict[str, Source] = {}
    subscripts = (node for node in walk(formula.expr) if isinstance(node, Index))
    lists = {plain_text(node.target) for node in subscripts if len(node.arguments) == 1}
    for side in (formula.left, formula.right):
        for expr in _reads(side) if side else ():
            found.setdefault(key := plain_text(expr), Source(key, expr, side is formula.left, key in lists))
    return tuple(found.values())


def _reads(expr: Expr) -> Iterator[Expr]:
    if isinstance(expr, Name | Member):
        yield expr
    else:
        for child in children(expr):
            yield from _reads(child)


def read_variables(
    formula: Formula, parameters: Collection[str], environment: Environment, arguments: Mapping[str, Any]
) -> tuple[ModelFrame, dict[str, Value]]:
    """Return the frame of the variables that have rows, and the value of every variable on the rows used."""
    environment.data.lender = None  # a fit reads its few columns again and again, so it copies them
    environment.lenders.clear()
    sources, inputs = [], {}
    for source in sources_of(formula):
        if source.key not in parameters:
            value = inputs[source.key] = _value(source, environment)
            if kinds.is_vector(value):
                sources.append(source)
            elif columns := _columns_taken(formula, source):
                del inputs[source.key]
                inputs.update({column.key: evaluate(column.expr, environment) for column in columns})
                sources += columns
    lengths = [len(inputs[source.key]) for source in sources]
    of_response = [length for length, source in zip(lengths, sources) if source.is_on_left]
    total = max(of_response, default=1)
    total = total if total > 1 else max(lengths, default=0)
    with_rows = tuple(source.key for source, length in zip(sources, lengths) if length == total)
    terms = _terms(formula, with_rows)
    subset, weights, na_action = (arguments.get(name) for name in ("subset", "weights", "na_action"))
    frame = ModelFrame(terms, environment, subset, weights, None, na_action)
    if not frame.rows.count:
        raise PylmError(
            "0 (non-NA) cases: the data, or the subset, has no rows, or the model has no variables"
        )
    if frame.rows.kept is not None:
        inputs.update({key: frame.rows.take(inputs[key]) for key in with_rows})
    return frame, inputs


def _value(source: Source, environment: Environment) -> Value:
    is_name = type(source.expr) is Name
    if is_name and source.key not in environment.data and not environment.has_variable(source.key):
        found = environment.scope.follow(source.key)
        if callable(found) and not getattr(found, "__module__", "").startswith("pylm."):
            return _Passed(source.key, found)  # an argument of another of the user's functions
        raise PylmError(
            f"parameters without starting value in 'data': {source.key}. If it is a parameter, add it to "
            f"start=; if not, {environment.not_found(source.key)}"
        )
    if is_name and source.is_list:
        return environment.variable(source.key)  # `evaluate` would make a matrix of a table of numbers
    return evaluate(source.expr, environment)


def _columns_taken(formula: Formula, table: Source) -> list[Source]:
    """Return the subscripts, such as `d[["x"]]`, that take a column out of a container."""
    taken = (node for node in walk(formula.expr) if isinstance(node, Index) and node.target == table.expr)
    return [Source(plain_text(node), node, table.is_on_left) for node in dict.fromkeys(taken)]


@lru_cache(maxsize=256)
def _terms(formula: Formula, keys: tuple[str, ...]) -> Terms:
    """The first variable stands as the response, so that it may label the rows."""
    by_key = {
        plain_text(node): node for node in walk(formula.expr) if isinstance(node, Name | Member | Index)
    }
    exprs = [by_key[key] for key in keys]
    return Terms(Formula(exprs[0] if exprs else None, sum_of(exprs[1:]).right))
