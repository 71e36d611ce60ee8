"""Spell the Python that a user typed in R's way."""

import ast
from types import ModuleType
from typing import Any

import numpy as np
import pandas as pd

from pylm.errors import PylmError
from pylm.language.parser import parse
from pylm.language.scope import ABSENT, Scope
from pylm.language.syntax import (
    Argument,
    Call,
    Expr,
    Index,
    Member,
    Name,
    Number,
    String,
    Unary,
    Verbatim,
    binary,
)
from pylm.values.record import Record

_OPERATORS = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^", ast.MatMult: "%*%",
    ast.Mod: "%%", ast.FloorDiv: "%/%", ast.BitAnd: "&", ast.BitOr: "|", ast.Lt: "<", ast.Gt: ">",
    ast.LtE: "<=", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!=", ast.USub: "-", ast.UAdd: "+",
    ast.Invert: "!", ast.Not: "!",
}  # fmt: skip
_SAME_IN_NUMPY = "abs cos exp log log10 log1p log2 max mean median min round sin sqrt sum tan"
_NUMPY_FUNCTIONS = {name: name for name in _SAME_IN_NUMPY.split()} | {"size": "length"}
_NUMPY_CONSTANTS = {"pi": Name("pi"), "inf": Verbatim("Inf"), "nan": Verbatim("NA")}
ROW_ARGUMENTS = ("subset", "weights", "offset")  # R text or an array
_UNDERSCORED_IN_R = ("seq_len", "seq_along")


class _NoSpelling(Exception):
    """Some part of the expression has no R spelling."""


def r_name(python_name: str) -> str:
    """Undo the porting rule: `na_action` is `na.action`, `from_` is `from`."""
    if python_name in _UNDERSCORED_IN_R:
        return python_name
    return "vcov." if python_name == "vcov_" else python_name.rstrip("_").replace("_", ".")


def literal(value: object) -> Expr | None:
    """Return R's spelling of a number, a string, a truth value or None; otherwise None."""
    if value is None or isinstance(value, bool | np.bool_):
        return Verbatim("NULL" if value is None else str(value).upper())
    if isinstance(value, str):
        return String(value)
    if isinstance(value, int | float | np.integer | np.floating):
        return Number(float(value))
    return None


def is_pylm_function(value: object) -> bool:
    """Say whether `value` is one of pylm's own functions, whose names have an R spelling."""
    return callable(value) and str(getattr(value, "__module__", "")).startswith("pylm.")


def spell(node: ast.expr, source: str, scope: Scope) -> Expr:
    """Return `node` in R's spelling, or as typed in `source` if any part of it has none."""
    try:
        return _Speller(scope).expression(node)
    except (_NoSpelling, RecursionError):
        typed = ast.get_source_segment(source, node) or ""
        return Verbatim(typed if "\n" not in typed else ast.unparse(node))


def unquoted(expr: Expr) -> Expr:
    """Return the R code that a string holds; anything else as it is."""
    try:
        return parse(expr.text) if isinstance(expr, String) else expr
    except PylmError:  # whoever evaluates the text reports its fault
        return expr


def resolve(node: ast.expr, scope: Scope) -> Any:
    """Return the variable or module member that `node` names, or `ABSENT`. No user code runs."""
    if isinstance(node, ast.Name):
        return scope.get(node.id)
    if isinstance(node, ast.Attribute) and isinstance(owner := resolve(node.value, scope), ModuleType):
        return vars(owner).get(node.attr, ABSENT)
    return ABSENT


def _as_r_code(name: str | None, value: Expr | None) -> Expr | None:
    """Take the quotes off an argument of one of pylm's functions, if it is a formula or other R text."""
    if isinstance(value, String) and ("~" in value.text or name in ROW_ARGUMENTS):
        return unquoted(value)
    return value


class _Speller:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def expression(self, node: ast.expr) -> Expr:
        if is_pylm_function(function := resolve(node, self.scope)) and hasattr(function, "__name__"):
            return Name(r_name(function.__name__))
        match node:
            case ast.Name(name):
                return Name(name)
            case ast.Constant(value) if spelled := literal(value):
                return spelled
            case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
                return binary(self.expression(left), _OPERATORS[type(operator)], self.expression(right))
            case ast.Compare(left, [comparison], [right]) if type(comparison) in _OPERATORS:
                return binary(self.expression(left), _OPERATORS[type(comparison)], self.expression(right))
            case ast.UnaryOp(sign, operand):
                return Unary(_OPERATORS[type(sign)], self.expression(operand))
            case ast.List(elements) | ast.Tuple(elements):
                return Call("c", self.arguments(elements))
            case ast.Dict():
                return Call("list", self.entries(node))
            case ast.Attribute(owner, attribute):
                return self.attribute(owner, attribute)
            case ast.Subscript(owner, key):
                return self.subscript(owner, key)
            case ast.Call():
                return self.call(node)
        raise _NoSpelling

    def arguments(self, nodes: list[ast.expr]) -> tuple[Argument, ...]:
        return tuple(Argument(None, self.expression(node)) for node in nodes)

    def entries(self, node: ast.Dict) -> tuple[Argument, ...]:
        names = [key.value if isinstance(key, ast.Constant) else None for key in node.keys]
        if not all(isinstance(name, str) for name in names):
            raise _NoSpelling
        return tuple(Argument(str(name), self.expression(value)) for name, value in zip(names, node.values))

    def attribute(self, owner: ast.expr, attribute: str) -> Expr:
        value = resolve(owner, self.scope)
        if value is np and attribute in _NUMPY_CONSTANTS:
            return _NUMPY_CONSTANTS[attribute]
        if isinstance(value, Record) or isinstance(owner, ast.Call):
            return Member(self.expression(owner), r_name(attribute))
        is_pythons_own = hasattr(pd.Series if value is ABSENT else type(value), attribute)
        if is_pythons_own or isinstance(value, ModuleType):
            raise _NoSpelling
        return Member(self.expression(owner), attribute)

    def subscript(self, owner: ast.expr, key: ast.expr) -> Expr:
        value, target = resolve(owner, self.scope), self.expression(owner)
        is_array = isinstance(value, np.ndarray | pd.Series)
        if isinstance(key, ast.Constant) and isinstance(key.value, str) and not is_array:
            return Member(target, key.value)
        if isinstance(value, pd.DataFrame | dict):
            raise _NoSpelling
        keys = key.elts if isinstance(key, ast.Tuple) else [key]
        double = isinstance(value, list | tuple | Record) and isinstance(key, ast.Constant)
        return Index(target, tuple(Argument(None, self.position(each)) for each in keys), double)

    def position(self, key: ast.expr) -> Expr | None:
        """Spell one subscript, counting from 1."""
        match key:
            case ast.Constant(str(name)):
                return String(name)
            case ast.Constant(int(position)):
                return Number(position + 1)
            case ast.Slice(None, None, None):
                return None
            case ast.Slice(None, ast.Constant(int(stop)), None):
                return binary(Number(1), ":", Number(stop))
            case ast.Slice(ast.Constant(int(start)), ast.Constant(int(stop)), None):
                return binary(Number(start + 1), ":", Number(stop))
            case ast.List(elements):
                return Call("c", tuple(Argument(None, self.position(each)) for each in elements))
            case ast.Compare():
                return self.expression(key)
        raise _NoSpelling

    def call(self, node: ast.Call) -> Expr:
        function = resolve(node.func, self.scope)
        match node.args, node.keywords:
            case [ast.List() as elements], [] if function is np.array:
                return self.expression(elements)
            case [ast.Dict() as columns], [] if function is pd.DataFrame:
                return Call("data.frame", self.entries(columns))
            case [first, ast.BinOp(last, ast.Add(), ast.Constant(1))], [] if function is np.arange:
                return binary(self.expression(first), ":", self.expression(last))
        rename = r_name if is_pylm_function(function) else str
        if any(keyword.arg is None for keyword in node.keywords):
            raise _NoSpelling
        keywords = (Argument(rename(str(each.arg)), self.expression(each.value)) for each in node.keywords)
        arguments = (*self.arguments(node.args), *keywords)
        if is_pylm_function(function):
            arguments = tuple(Argument(name, _as_r_code(name, value)) for name, value in arguments)
        return Call(self.function_name(node.func, function), arguments)

    def function_name(self, node: ast.expr, function: Any) -> str:
        if is_pylm_function(function):
            return r_name(function.__name__)
        match node:
            case ast.Name(name):
                return "list" if name == "dict" else name
            case ast.Attribute(owner, name) if resolve(owner, self.scope) is np and name in _NUMPY_FUNCTIONS:
                return _NUMPY_FUNCTIONS[name]
        raise _NoSpelling
