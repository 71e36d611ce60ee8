"""The order in which R sorts text in an English locale, which decides a factor's baseline."""

import unicodedata
from functools import lru_cache

# The root order of the Unicode Collation Algorithm (UTS #10): spaces, punctuation, symbols, digits, letters.
SYMBOLS = "\t\n\v\f\r _-‐–—,;:!¡?¿.·'‘’‹›\"“”«»()[]{}§¶@*/\\&#%‰†‡•`´¨^¯°©®←→↑↓+±÷×<=>¬|¦~−∞≈≤≥¤¢$£¥€"
SYMBOL_RANKS = {symbol: rank for rank, symbol in enumerate(SYMBOLS)}
ACCENTS = "\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303\u0307\u0338\u0327\u0328\u0304\u0335"
# Letters that sort as accented forms of others, though Unicode does not decompose them.
LOOK_ALIKES = {"ø": "o\u0338", "ł": "l\u0335", "đ": "d\u0335", "ð": "d\u036f", "ħ": "h\u0335"}
LOOK_ALIKES |= {"æ": "a\u036fe", "œ": "o\u036fe", "ß": "s\u036fs", "ς": "σ"}
OTHER_SYMBOL, DIGIT, LETTER = 0x100, 0x200000, 0x300000

Weights = tuple[int, ...]


@lru_cache(maxsize=4096)
def _weights(character: str) -> tuple[Weights, Weights, Weights]:
    """The weights of one character by letter, by accent and by case."""
    if character in SYMBOL_RANKS:
        return (SYMBOL_RANKS[character],), (0,), (0,)
    letters, accents = [], []
    decomposed = unicodedata.normalize("NFKD", character).lower()
    for part in "".join(LOOK_ALIKES.get(one, one) for one in decomposed):
        if unicodedata.combining(part):
            accents.append(ACCENTS.find(part) + 1 or ord(part))
        elif unicodedata.category(part) not in ("Cc", "Cf"):
            letters.append(_letter_weight(part))
            accents.append(0)
    is_variant = unicodedata.decomposition(character).startswith("<")
    return tuple(letters), tuple(accents), (2 * character.isupper() + is_variant,) * len(accents)


def _letter_weight(character: str) -> int:
    if character.isdecimal():
        return DIGIT + int(character)
    if character.isalpha():
        return LETTER + ord(character)
    return SYMBOL_RANKS.get(character, OTHER_SYMBOL + ord(character))


def collation_key(text: str) -> tuple[list[int], list[int], list[int], str]:
    """A sort key that compares letters first, then accents, then case (lower before upper).

    >>> sorted(["B", "a", "b", "A", "_z", "10", "é"], key=collation_key)
    ['_z', '10', 'a', 'A', 'b', 'B', 'é']
    """
    letters: list[int] = []
    accents: list[int] = []
    cases: list[int] = []
    for letter, accent, case in map(_weights, text):
        letters += letter
        accents += accent
        cases += case
    return letters, accents, cases, text
