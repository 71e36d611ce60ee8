"""Short forms of the names of coefficients, as R's `abbreviate` makes them."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache


def _is_vowel(letter: str) -> bool:
    return unicodedata.normalize("NFD", letter)[0] in "aeiou"


# What is given up, in order of preference, and whether only from the end of a word.
_SACRIFICES: tuple[tuple[Callable[[str], bool], bool], ...] = (
    (_is_vowel, True),
    (_is_vowel, False),
    (str.islower, True),
    (str.islower, False),
    (lambda letter: not letter.isspace(), False),
)


def abbreviate(names: Sequence[str], length: int = 4) -> list[str]:
    """Return each name cut down to `length` characters, or to as many more as keep the names apart.

    >>> abbreviate(["education", "Sepal.Length", "Speciesversicolor", "Speciesvirginica"])
    ['edct', 'Sp.L', 'Spcsvrs', 'Spcsvrg']
    """
    short = {name: _shortened(name, length) for name in names}
    for longer in range(length + 1, max(map(len, names), default=0) + 1):
        counts = Counter(short.values())
        if len(counts) == len(short):
            break
        short.update({name: _shortened(name, longer) for name, text in short.items() if counts[text] > 1})
    return [short[name] for name in names]


@lru_cache(maxsize=4096)
def _shortened(name: str, length: int) -> str:
    """Drop letters from the right, but never the first of a word; then drop spaces."""
    letters = list(name.strip())
    spaces = sum(map(str.isspace, letters))
    for is_expendable, only_last in _SACRIFICES:
        for place in range(len(letters) - 1, 0, -1):
            if len(letters) - spaces <= length:
                break
            is_last = place == len(letters) - 1 or letters[place + 1].isspace()
            if is_expendable(letters[place]) and not letters[place - 1].isspace() and is_last >= only_last:
                del letters[place]
    for place in range(len(letters) - 1, 0, -1):
        if len(letters) > length and letters[place].isspace():
            del letters[place]
    return "".join(letters)
