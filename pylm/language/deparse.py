"""Write a tree as R text, with R's spacing and line breaks."""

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
from pylm.printing.numbers import number_text
from pylm.printing.text import backquote, escape

DEFAULT_CUTOFF = 60
_TIGHT_OPERATORS = frozenset(("/", "^", ":", "%%", "%/%"))


def deparse(expr: Expr) -> str:
    """Return `expr` on one line."""
    return backquote(expr.name) if isinstance(expr, Name) else deparse_lines(expr, None)[0]


def deparse_lines(expr: Expr, cutoff: int | None = DEFAULT_CUTOFF) -> list[str]:
    """Return `expr` in lines that end at the first chance past `cutoff` bytes, as R's `deparse` does."""
    writer = _Writer(cutoff)
    writer.expression(expr)
    return [*writer.lines, "".join(writer.pieces)]


def plain_text(expr: Expr) -> str:
    """Return `expr` on one line, a lone name without its backticks: how R names a frame's column."""
    return expr.name if isinstance(expr, Name) else deparse(expr)


def _binding(expr: Expr) -> int:
    if isinstance(expr, Chain):
        return syntax.precedence(expr.operators[0])
    return syntax.UNARY_PRECEDENCE[expr.operator] if isinstance(expr, Unary) else syntax.POSTFIX


class _Writer:
    def __init__(self, cutoff: int | None) -> None:
        self.cutoff = cutoff
        self.lines: list[str] = []
        self.pieces: list[str] = []
        self.length = 0
        self.indent = 0

    def write(self, text: str) -> None:
        self.pieces.append(text)
        self.length += len(text) if text.isascii() else len(text.encode(errors="replace"))

    def offer_break(self, indented: bool = False) -> bool:
        """Start a new line if this one is full. Return whether the construct is indented now."""
        if self.cutoff is None or self.length <= self.cutoff:
            return indented
        self.indent += not indented
        self.lines.append("".join(self.pieces))
        self.pieces, self.length = [], 0
        self.write("    " * min(self.indent, 4) + "  " * max(self.indent - 4, 0))
        return True

    def expression(self, expr: Expr) -> None:
        match expr:
            case Name(name):
                self.write(backquote(name))
            case Chain():
                self.chain(expr)
            case Number(value, is_integer):
                self.write(f"{int(value)}L" if is_integer else number_text(value))
            case Call(function, arguments):
                self.write("::".join(map(backquote, function.split("::", 1))))
                self.arguments("(", arguments, ")")
            case String(text):
                self.write(escape(text, '"'))
            case syntax.Verbatim(text):
                self.write(text)
            case Paren(inner):
                self.operand(inner, enclose=True)
            case Unary(operator, operand):
                self.write(operator)
                self.operand(operand, isinstance(operand, Chain) and _binding(operand) <= _binding(expr))
            case Member(target, name):
                self.operand(target, _binding(target) < syntax.POSTFIX)
                self.write("$" + backquote(name))
            case Index(target, arguments, double):
                self.operand(target, _binding(target) < syntax.POSTFIX)
                self.arguments("[[" if double else "[", arguments, "]]" if double else "]")
            case _:
                self.write("<value>")

    def operand(self, expr: Expr, enclose: bool) -> None:
        self.write("(" * enclose)
        self.expression(expr)
        self.write(")" * enclose)

    def chain(self, chain: Chain) -> None:
        level, first = _binding(chain), chain.operands[0]
        groups_leftwards = level not in (syntax.POWER, syntax.COMPARISON)
        self.operand(first, _binding(first) <= level - groups_leftwards)
        for operator, operand in zip(chain.operators, chain.operands[1:]):
            is_tight = operator in _TIGHT_OPERATORS
            self.write(operator if is_tight else f" {operator} ")
            indented = not is_tight and self.offer_break()
            is_looser = _binding(operand) <= level - (level == syntax.POWER)
            self.operand(operand, is_looser and isinstance(operand, Chain))
            self.indent -= indented

    def arguments(self, opening: str, arguments: tuple[Argument, ...], closing: str) -> None:
        self.write(opening)
        indented = False
        for position, (name, value) in enumerate(arguments):
            if position:
                self.write(", ")
                indented = self.offer_break(indented)
            if name is not None:
                self.write(f"{backquote(name)} = ")
            if value is not None:
                self.expression(value)
        self.indent -= indented
        self.write(closing)
