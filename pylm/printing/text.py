"""Text on R's console: display width, padding, escapes, quotes and wrapping."""

import itertools
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from pylm.settings import current

ESCAPES = dict(zip("\\\a\b\f\n\r\t\v\0", (r"\\", r"\a", r"\b", r"\f", r"\n", r"\r", r"\t", r"\v", r"\0")))
RESERVED_WORDS = frozenset(
    {"if", "else", "repeat", "while", "function", "for", "next", "break", "in", "TRUE", "FALSE", "NULL"}
    | {"Inf", "NaN", "NA", "NA_integer_", "NA_real_", "NA_character_", "NA_complex_"}
)
NAME_START = re.compile(r"[^\W\d_]|\.(?![0-9])")
SENTENCE_END = re.compile(r"[.?!][)\"']?$")


@lru_cache(maxsize=4096)
def _character_width(character: str) -> int:
    is_joined_jamo = "\u1160" <= character <= "\u11ff"
    if is_joined_jamo or (unicodedata.category(character) in ("Mn", "Me", "Cf") and character != "\xad"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def display_width(text: str) -> int:
    """The number of console columns that `text` fills.

    >>> display_width("Zürich"), display_width("東京")
    (6, 4)
    """
    return len(text) if text.isascii() else sum(map(_character_width, text))


def widest(texts: Sequence[str]) -> int:
    """The greatest display width among `texts`, or 0 if there are none.

    >>> widest(["a", "東京"])
    4
    """
    return max(map(len if "".join(texts).isascii() else display_width, texts), default=0)


def pad(texts: Sequence[str], width: int | None = None, right: bool = False) -> list[str]:
    """Pad each text to a display width (by default the greatest), flush left or right.

    >>> pad(["a", "bbb"]), pad(["a"], 2, right=True)
    (['a  ', 'bbb'], [' a'])
    """
    if width is None:
        width = widest(texts)
    justify = str.rjust if right else str.ljust
    if "".join(texts).isascii():
        return list(map(justify, texts, itertools.repeat(width)))
    return [justify(text, width + len(text) - display_width(text)) for text in texts]


def _escape_character(character: str) -> str:
    if character in ESCAPES:
        return ESCAPES[character]
    if unicodedata.category(character) not in ("Cc", "Cs", "Cn", "Zl", "Zp"):
        return character
    code = ord(character)
    return f"\\{code:03o}" if code < 128 else f"\\u{code:04x}" if code < 0x10000 else f"\\U{{{code:06x}}}"


def escape(text: str, quote: str = "") -> str:
    r"""R's `encodeString`: backslashes and control characters escaped, between `quote` marks if given.

    >>> print(escape('a\t"b"', '"'))
    "a\t\"b\""
    """
    if "\\" in text or not text.isprintable():
        text = "".join(map(_escape_character, text))
    return quote + text.replace(quote, "\\" + quote) + quote if quote else text


def escape_labels(labels: Sequence[str]) -> Sequence[str]:
    """Names as R shows them over a vector or beside a matrix: escaped, and `<NA>` for None.

    >>> escape_labels(["a", None])
    ['a', '<NA>']
    """
    try:
        joined = "".join(labels)
        if "\\" not in joined and joined.isprintable():
            return labels
    except TypeError:
        pass
    return ["<NA>" if label is None else escape(str(label)) for label in labels]


def is_name_character(character: str) -> bool:
    """Whether a name may go on with `character`; combining marks count as letters.

    >>> is_name_character("."), is_name_character("-")
    (True, False)
    """
    return character.isalnum() or character in "._" or unicodedata.category(character)[0] == "M"


def backquote(name: str) -> str:
    """A name as R writes it in code: between backticks unless it is syntactic.

    >>> backquote("r.squared"), backquote("Pr(>F)")
    ('r.squared', '`Pr(>F)`')
    """
    is_syntactic = NAME_START.match(name) and (name.isidentifier() or all(map(is_name_character, name)))
    return name if is_syntactic and name not in RESERVED_WORDS else escape(name, "`")


def sQuote(text: str) -> str:
    """`text` in single quotes, curly unless the option `useFancyQuotes` is off.

    >>> sQuote("x")
    '‘x’'
    """
    return f"‘{text}’" if current.useFancyQuotes else f"'{text}'"


def dQuote(text: str) -> str:
    """`text` in double quotes, curly unless the option `useFancyQuotes` is off.

    >>> dQuote("x")
    '“x”'
    """
    return f"“{text}”" if current.useFancyQuotes else f'"{text}"'


def strwrap(
    text: str, width: float | None = None, indent: int = 0, exdent: int = 0, prefix: str = ""
) -> list[str]:
    """R's `strwrap`: lines shorter than `width` (by default 90% of the console's), broken at spaces.

    >>> strwrap("one two three four", 10, exdent=2)
    ['one two', '  three', '  four']
    """
    limit = (0.9 * current.width if width is None else width) - display_width(prefix)
    if not text:
        return [""]
    lines: list[str] = []
    for paragraph in re.split(r"\n[ \t\n]*\n", text.rstrip("\n")):
        if lines:
            lines.append("")
        line, space = " " * indent, ""
        for word, following in re.findall(r"([^ \t\n]+)([ \t\n]*)", paragraph):
            if space and display_width(line + space + word) + 1 > limit:
                lines.append(line)
                line, space = " " * exdent, ""
            line += space + word
            space = "  " if len(following) > 1 and SENTENCE_END.search(word) else " "
        lines.append(line if space else "")
    return [prefix + line for line in lines]
