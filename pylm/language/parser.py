"""Read R text into a tree, by precedence climbing (Pratt 1973, "Top down operator precedence")."""

import math
from functools import lru_cache

from pylm.errors import PylmError
from pylm.language import syntax
from pylm.language.syntax import (
    Argument,
    Call,
    Chain,
    Expr,
    Index,
    Member,
    Name,
    Number,
    Paren,
    String,
    Unary,
)
from pylm.language.tokens import Token, syntax_error, tokenize

MAX_DEPTH = 100
MAX_CHARACTERS = 2_000_000
_TOO_DEEP = f"the expression is nested more than {MAX_DEPTH} deep; compute its inner parts beforehand"
_HINTS = {
    "=": "; write '==' to compare",
    "<-": "; write '< -' to compare with a negative number",
    "if": "; use ifelse(test, yes, no)",
    "function": "; define the function in Python and call it by its name",
}


@lru_cache(maxsize=512)
def parse(source: str) -> Expr:
    """Return the tree of one R expression. Line breaks count as spaces."""
    if len(source) > MAX_CHARACTERS:
        raise PylmError(f"the expression is longer than {MAX_CHARACTERS:,} characters; use '.' or a matrix")
    parser = _Parser(source)
    expr = parser.expression(0)
    if parser.token.kind != "end":
        raise parser.unexpected()
    check_depth(expr)
    return expr


def check_depth(expr: Expr) -> None:
    """Refuse a tree too deep for the recursive functions that work on it."""
    level = [expr]
    for _ in range(MAX_DEPTH + 1):
        level = [child for node in level for child in syntax.children(node)]
        if not level:
            return
    raise PylmError(_TOO_DEEP)


class _Parser:
    def __init__(self, source: str) -> None:
        self.source = source
        self.tokens = tokenize(source)
        self.token = next(self.tokens)
        self.depth = 0

    def advance(self) -> Token:
        taken, self.token = self.token, next(self.tokens, self.token)
        return taken

    def at(self, operator: str) -> bool:
        return self.token.text == operator and self.token.kind == "operator"

    def expect(self, operator: str) -> None:
        if not self.at(operator):
            raise self.unexpected(f"; '{operator}' is missing")
        self.advance()

    def unexpected(self, hint: str = "") -> PylmError:
        kind, text, start = self.token
        if kind == "end":
            what = "end of input"
        elif kind == "operator" or text in syntax.CONTROL_WORDS:
            what = f"'{text}'"
            hint = _HINTS.get(text, hint if kind == "operator" else f"; write `{text}` for a variable")
        else:
            what = {"number": "numeric constant", "string": "string constant"}.get(kind, "symbol")
            hint = hint or "; an operator is missing, or a name with spaces lacks its backticks"
        return syntax_error(self.source, start, f"unexpected {what}{hint}")

    def binding(self) -> int:
        """Return the precedence of the binary operator that comes next, or -1."""
        kind, text, _ = self.token
        is_binary = kind == "operator" and (text in syntax.BINARY_PRECEDENCE or text[0] == "%")
        return syntax.precedence(text) if is_binary else -1

    def expression(self, floor: int) -> Expr:
        """Read operands for as long as their operators bind more tightly than `floor`."""
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise syntax_error(self.source, self.token.start, _TOO_DEEP)
        left = self.operand()
        while (level := self.binding()) > floor:
            operands, operators = [left], list[str]()
            while self.binding() == level:
                if operators and level == syntax.COMPARISON:
                    raise self.unexpected("; join two comparisons with '&'")
                operators.append(self.advance().text)
                operands.append(self.expression(level - (level == syntax.POWER)))
            left = Chain(tuple(operands), tuple(operators))
        self.depth -= 1
        return left

    def operand(self) -> Expr:
        if self.token.kind == "operator" and self.token.text in syntax.UNARY_PRECEDENCE:
            operator = self.advance().text
            return Unary(operator, self.expression(syntax.UNARY_PRECEDENCE[operator]))
        expr = self.atom()
        while self.token.kind == "operator":
            if self.at("(") and isinstance(expr, Name):
                expr = Call(expr.name, self.arguments(")"))
            elif self.at("::") and isinstance(expr, Name):
                self.advance()
                expr = Name(f"{expr.name}::{self.name()}")
            elif self.at("["):
                expr = Index(expr, self.arguments("]"))
            elif self.at("[["):
                expr = Index(expr, self.arguments("]"), double=True)
                self.expect("]")
            elif self.at("$"):
                self.advance()
                expr = Member(expr, self.name())
            else:
                break
        return expr

    def name(self) -> str:
        if self.token.kind not in ("name", "backticked", "string") or not self.token.text:
            raise self.unexpected("; a name is missing")
        return self.advance().text

    def atom(self) -> Expr:
        kind, text, _ = self.token
        if self.at("("):
            self.advance()
            inner = self.expression(0)
            self.expect(")")
            return Paren(inner)
        if kind in ("operator", "end") or (kind == "name" and text in syntax.CONTROL_WORDS):
            raise self.unexpected()
        self.advance()
        if kind == "number":
            return _number(text)
        if kind == "string":
            return String(text)
        return syntax.Verbatim(text) if kind == "name" and text in syntax.KEYWORDS else Name(text)

    def arguments(self, closing: str) -> tuple[Argument, ...]:
        self.advance()
        arguments = [] if self.at(closing) else [self.argument(closing)]
        while self.at(","):
            self.advance()
            arguments.append(self.argument(closing))
        self.expect(closing)
        return tuple(arguments)

    def argument(self, closing: str) -> Argument:
        if self.at(",") or self.at(closing):
            return Argument(None, None)
        value = self.expression(0)
        match value:
            case Name(name) | String(name) if name and self.at("="):
                self.advance()
                return Argument(name, self.expression(0))
        return Argument(None, value)


def _number(text: str) -> Expr:
    digits = text.removesuffix("L")
    try:
        value = float.fromhex(digits) if digits[:2].lower() == "0x" else float(digits)
    except OverflowError:
        value = math.inf
    if value == math.inf:
        return syntax.Verbatim("Inf")
    return Number(value, is_integer=text.endswith("L") and value.is_integer() and value < 2**31)
