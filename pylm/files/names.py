"""Column names that a formula can use without backticks."""

from collections.abc import Iterable

from pylm.printing.text import NAME_START, RESERVED_WORDS


def make_names(names: str | Iterable[object], unique: bool = False, allow_: bool = True) -> list[str]:
    """Return syntactic R names: what `read_csv` makes of a header.

    >>> from pylm import make_names
    >>> make_names(["dose mg", "2nd", "if", "x", "x"], unique=True)
    ['dose.mg', 'X2nd', 'if.', 'x', 'x.1']
    """
    given = [names] if isinstance(names, str) else ["NA" if name is None else str(name) for name in names]
    made = [_syntactic(name, allow_) for name in given]
    if unique:
        # A name that needed no change has the first claim to it.
        _number_repeats(made, sorted(range(len(made)), key=lambda i: made[i] != given[i]))
    return made


def _syntactic(name: str, allow_underscore: bool) -> str:
    if not NAME_START.match(name):
        name = "X" + name
    name = "".join(
        c if c.isalpha() or c.isdecimal() or (c == "_" and allow_underscore) else "." for c in name
    )
    return name + "." if name in RESERVED_WORDS else name


def _number_repeats(names: list[str], order: list[int]) -> None:
    taken = set(names)
    next_suffix: dict[str, int] = {}
    for position in order:
        name = names[position]
        if name not in next_suffix:
            next_suffix[name] = 1
            continue
        while f"{name}.{next_suffix[name]}" in taken:
            next_suffix[name] += 1
        names[position] = f"{name}.{next_suffix[name]}"
        taken.add(names[position])
