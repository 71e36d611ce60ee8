"""Cut R text into tokens."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pylm.errors import PylmError
from pylm.printing.text import is_name_character

_TOKEN = re.compile(
    r"""(?P<space>\s+|\#[^\n]*)
      | (?P<number>0[xX][0-9a-fA-F]+L?|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?L?)
      | (?P<name>(?:[^\W\d_]|\.)[\w.]*)
      | (?P<string>"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')
      | (?P<backticked>`(?:[^`\\]|\\.)++`)
      | (?P<operator>%[^%\n]*%|\*\*|<-|<=|>=|==|!=|&&|\|\||::|\[\[|[-+*/^:~<>!&|$=,()\[\]])""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(
    r"\\(?:x([0-9a-fA-F]{1,2})|[uU]\{([0-9a-fA-F]{1,8})\}|u([0-9a-fA-F]{1,4})|U([0-9a-fA-F]{1,8})"
    r"|([0-7]{1,3})|(.))",
    re.DOTALL,
)
CONTROL_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "a": "\a", "b": "\b", "f": "\f", "v": "\v"}
_CONTEXT = 40


class Token(NamedTuple):
    kind: str  # a group of `_TOKEN`, or "end"
    text: str
    start: int


def syntax_error(source: str, position: int, problem: str) -> PylmError:
    """Return an error that shows the text around `position`, with a caret under it."""
    start = max(0, position - _CONTEXT)
    shown = re.sub(r"\s", " ", source[start : position + _CONTEXT])
    return PylmError(f"{problem}\n  {shown}\n  {' ' * (position - start)}^")


def tokenize(source: str) -> Iterator[Token]:
    """Yield the tokens of `source`, then one of the kind "end"."""
    position = 0
    while position < len(source):
        found = _TOKEN.match(source, position)
        if found is None:
            raise syntax_error(source, position, _stray(source[position]))
        kind, end = str(found.lastgroup), found.end()
        while kind == "name" and end < len(source) and is_name_character(source[end]):
            end += 1
        text = source[position:end]
        if kind in ("string", "backticked"):
            yield Token(kind, _unquote(source, position, text), position)
        elif kind != "space":
            yield Token(kind, "^" if text == "**" else text, position)
        position = end
    yield Token("end", "", position)


def _stray(character: str) -> str:
    if character in "\"'`":
        return f"unexpected end of input: this {character} is not closed, or encloses no name"
    return f"unexpected input {character!r}; put a name that holds it between backticks"


def _unquote(source: str, position: int, quoted: str) -> str:
    def unescape(escape: re.Match[str]) -> str:
        *hexadecimal, octal, letter = escape.groups()
        if letter is None:
            code = int(octal, 8) if octal else int(next(filter(None, hexadecimal)), 16)
            if code <= 0x10FFFF and not 0xD800 <= code <= 0xDFFF:
                return chr(code)
        elif letter in CONTROL_ESCAPES or letter in "\\\"'` \n":
            return CONTROL_ESCAPES.get(letter, letter)
        raise syntax_error(source, position + 1 + escape.start(), f"'{escape[0]}' is an unrecognized escape")

    return _ESCAPE.sub(unescape, quoted[1:-1])
