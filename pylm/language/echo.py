"""The caller's arguments as R expressions: what R's `match.call` and `substitute` give."""

import ast
import inspect
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from pylm.language.formula import Formula, as_formula
from pylm.language.scope import Scope, user_frame
from pylm.language.source import calling_text
from pylm.language.spelling import is_pylm_function, literal, r_name, resolve, spell, unquoted
from pylm.language.syntax import Argument, Call, Expr, Name, String, Verbatim

_MAX_SITES = 2048
_MAX_SPELLED_OUT = 20


class _Site(NamedTuple):
    """What is typed at one call. The positional arguments stop at the first `*`."""

    code: CodeType  # held so that its id stays its own
    positional: tuple[Expr, ...]
    keywords: dict[str, Expr]
    is_whole: bool
    calls: dict[object, Call]


_sites: dict[tuple[int, int, str], _Site] = {}


class Caller:
    """The user's line that has called, directly or not, the pylm function named `function_name`."""

    __slots__ = ("_site", "scope")

    def __init__(self, function_name: str) -> None:
        frame = user_frame()
        self.scope = Scope(frame)
        key = (id(frame.f_code), frame.f_lasti, function_name)
        site = _sites.get(key)
        if site is None:
            if len(_sites) >= _MAX_SITES:
                _sites.clear()
            site = _sites[key] = _Site(frame.f_code, *self._read(calling_text(frame), function_name), {})
        self._site = site

    def positional(self, values: Sequence[object]) -> list[Expr]:
        """Return the expressions of the leading positional arguments, whose values are `values`."""
        typed = self._site.positional
        return [typed[i] if i < len(typed) else self._describe(value) for i, value in enumerate(values)]

    def argument(self, position: int | None, name: str, value: object, is_r_text: bool = False) -> Expr:
        """Return the expression of one argument, given at `position` or as `name`.

        If `is_r_text`, a string is R code (a formula, a `subset`) and loses its quotes.
        """
        site = self._site
        if position is not None and position < len(site.positional):
            expr = site.positional[position]
        else:
            expr = site.keywords.get(name) or self._describe(value)
        return unquoted(expr) if is_r_text else expr

    def match_call(
        self, function: Callable[..., Any], values: Mapping[str, object], r_text: Collection[str]
    ) -> Call:
        """Return the call with each given argument named, in the order of `function`'s parameters.

        `values` holds all the arguments, by name; `r_text` names those that are R code.
        """
        site = self._site
        if site.is_whole and function in site.calls:
            return site.calls[function]
        arguments = []
        for place, (name, parameter) in enumerate(_parameters(function).items()):
            position = place if parameter.kind is parameter.POSITIONAL_OR_KEYWORD else None
            if name in site.keywords or place < len(site.positional) or values[name] is not parameter.default:
                expr = self.argument(position, name, values[name], name in r_text)
                arguments.append(Argument(r_name(name), expr))
        typed = [*map(r_name, site.keywords)]
        site.calls[function] = Call(r_name(function.__name__), in_call_order(function, arguments, typed))
        return site.calls[function]

    def _read(
        self, found: tuple[ast.Call, str] | None, function_name: str
    ) -> tuple[tuple[Expr, ...], dict[str, Expr], bool]:
        if found is None:
            return (), {}, False
        node, text = found
        callee, given = node.func, list(node.args)
        if isinstance(callee, ast.Attribute) and not isinstance(
            resolve(callee.value, self.scope), ModuleType
        ):
            name = callee.attr
            given.insert(0, callee.value)
        else:
            name = getattr(resolve(callee, self.scope), "__name__", "")
        if name != function_name:  # reached through map(), partial() or another of pylm's functions
            return (), {}, False
        known = next((i for i, each in enumerate(given) if isinstance(each, ast.Starred)), len(given))
        positional = tuple(spell(each, text, self.scope) for each in given[:known])
        keywords = {each.arg: spell(each.value, text, self.scope) for each in node.keywords if each.arg}
        return positional, keywords, known == len(given) and len(keywords) == len(node.keywords)

    def _describe(self, value: Any) -> Expr:
        """Spell a value whose text is unknown: as a literal, or by the variable that holds it."""
        if is_pylm_function(value) and hasattr(value, "__name__"):
            return Name(r_name(value.__name__))
        if not isinstance(value, str) and (spelled := literal(value)):
            return spelled
        for name in self.scope.names_of(value):
            # Equal literals are often one object, so a string counts only if the line names its variable.
            if not isinstance(value, str) or self._mentions(name):
                return Name(name)
        if isinstance(value, str):
            return String(value)
        if isinstance(value, Formula) or type(value).__module__.startswith("formulaic."):
            return as_formula(value).expr
        if isinstance(value, list | tuple) and len(value) <= _MAX_SPELLED_OUT:
            return Call("c", tuple(Argument(None, self._describe(each)) for each in value))
        if isinstance(value, dict) and len(value) <= _MAX_SPELLED_OUT:
            return Call(
                "list", tuple(Argument(str(key), self._describe(each)) for key, each in value.items())
            )
        return Verbatim(f"<{type(value).__name__}>")

    def _mentions(self, name: str) -> bool:
        return name in self._site.code.co_names or name in self._site.code.co_varnames


def in_call_order(
    function: Callable[..., Any], arguments: Sequence[Argument], typed: Sequence[str | None]
) -> tuple[Argument, ...]:
    """Sort named arguments as R does: by the parameters, then those that it takes as `...` as `typed`."""
    named = [
        r_name(name) for name, each in _parameters(function).items() if each.kind is not each.KEYWORD_ONLY
    ]
    order = [*named, *typed, *(argument.name for argument in arguments)]
    return tuple(sorted(arguments, key=lambda argument: order.index(argument.name)))


@cache
def _parameters(function: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(function).parameters
