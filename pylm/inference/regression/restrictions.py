"""Linear restrictions on coefficients: read from text or from a matrix, and written as car writes them."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from pylm.base.inputs import as_numbers, dimnames_of
from pylm.errors import PylmError, suggestion
from pylm.inference.regression.fits import listed
from pylm.linalg.triangle import factorize
from pylm.printing.numbers import number_text

_NUMBER = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_SIGNS = re.compile(r"[-+]*")
_ENDS = ("", "+", "-", "=")


class Restrictions(NamedTuple):
    """The hypothesis that `matrix` times the coefficients is `targets`."""

    matrix: np.ndarray
    targets: np.ndarray
    labels: Sequence[str] | None  # the text of each row, or its name
    names: Sequence[str] | None  # of the columns

    def lines(self, names: Sequence[str]) -> list[str]:
        """Return the restrictions as car prints them, with its uneven spaces."""
        lines = []
        for place, (row, target) in enumerate(zip(self.matrix, self.targets.tolist())):
            parts = [(float(row[j]), names[j]) for j in np.flatnonzero(row).tolist()]
            right = _spaced(number_text(target), " + ")
            if self.labels is not None and any(re.search(r"[-+*/]", name) for _, name in parts):
                typed = self.labels[place]
                lines.append(
                    typed.replace("=", " = ") if "=" in typed or not target else f"{typed} = {right}"
                )
            else:
                lines.append(f"{_left_side(parts)} = {right}")
        return lines


def _spaced(number: str, plus: str) -> str:
    return number.replace("-", " - ").replace("+", plus).lstrip()


def _left_side(parts: list[tuple[float, str]]) -> str:
    text = ""
    for multiplier, name in parts:
        text += (" - " if multiplier < 0 else "  + ") if text else "- " * (multiplier < 0)
        if abs(multiplier) != 1:
            text += _spaced(number_text(abs(multiplier)), "  + ") + " " + "(" * name.startswith("(")
        text += name
    return text


def read_restrictions(
    hypothesis: Any, rhs: Any, names: Sequence[str], aliased: Sequence[str] = ()
) -> Restrictions:
    """Return the restrictions on the coefficients `names`: equations, or a matrix and its `rhs`."""
    given = np.atleast_1d(np.asarray(hypothesis, dtype=object))
    if not given.size:
        raise PylmError("the hypothesis is empty: name at least one coefficient")
    if all(isinstance(each, str) for each in given.flat):
        texts = given.ravel().tolist()
        reader = _Reader(names, aliased)
        rows = np.array([reader.equation(text, has_rhs=rhs is not None) for text in texts])
        found = Restrictions(rows[:, :-1], 0.0 - rows[:, -1], texts, names)
    else:
        matrix = np.atleast_2d(as_numbers(hypothesis, "hypothesis_matrix"))
        if matrix.shape[1:] != (len(names),):
            raise PylmError(
                f"non-conformable arguments: the hypothesis has {matrix.shape[1]} columns, and the model has "
                f"{len(names)} coefficients ({listed(names)})"
            )
        found = Restrictions(matrix, np.zeros(len(matrix)), *dimnames_of(hypothesis))
    if rhs is not None:
        targets = as_numbers(rhs, "rhs").ravel()
        if len(targets) not in (1, len(found.matrix)):
            raise PylmError(f"'rhs' has {len(targets)} values: give one for each of {len(found.matrix)} rows")
        found = found._replace(targets=found.targets + targets)
    _check(found)
    return found


def _check(restrictions: Restrictions) -> None:
    matrix = restrictions.matrix
    if not (np.isfinite(matrix).all() and np.isfinite(restrictions.targets).all()):
        raise PylmError("the hypothesis must hold finite numbers, without NA")
    sizes = np.abs(matrix).max(axis=0, initial=0.0)
    triangle = factorize((matrix / np.where(sizes > 0, sizes, 1.0)).T, len(matrix), 1e-10)
    if triangle.rank < len(matrix):
        row = int(triangle.pivot[triangle.rank])
        which = f"number {row + 1}" if restrictions.labels is None else f'"{restrictions.labels[row]}"'
        raise PylmError(
            f"system is exactly singular: hypothesis {which} restricts no coefficient, or only as the "
            "earlier ones do; leave it out"
        )


class _Reader:
    """Reads sums of multiples of coefficients. Their names may hold signs, so the longest that fits wins."""

    def __init__(self, names: Sequence[str], aliased: Sequence[str]) -> None:
        self.names, self.aliased = names, aliased
        self.places: dict[str, list[int]] = {}
        for place, name in enumerate(names):
            self.places.setdefault("".join(name.split()), []).append(place)
        self.longest = max(map(len, self.places), default=0)

    def equation(self, typed: str, has_rhs: bool) -> np.ndarray:
        """Return the multiplier of each coefficient, then the constant, with all moved to the left side."""
        text, row, side, at = "".join(typed.split()), np.zeros(len(self.names) + 1), 1, 0
        while True:
            signs = _SIGNS.match(text, at).group()  # type: ignore[union-attr]
            multiplier, place, at = self._term(typed, text, at + len(signs))
            row[place] += side * (-1) ** signs.count("-") * multiplier
            if at == len(text):
                return row
            if text[at] == "=":
                if side < 0 or text.startswith("==", at):
                    raise _ill_formed(typed, "contains more than one = sign")
                if has_rhs:
                    raise _ill_formed(typed, "contains a = sign although rhs was specified")
                side, at = -1, at + 1

    def _term(self, typed: str, text: str, at: int) -> tuple[float, int, int]:
        """Return the multiplier and the coefficient (-1 for none) of the term `at`, and its end."""
        if found := self._name(typed, text, at):
            return 1.0, *found
        if number := _NUMBER.match(text, at):
            at = number.end()
            if found := self._name(typed, text, at + text.startswith("*", at)):
                return float(number.group()), *found
            if text[at : at + 1] in _ENDS:
                return float(number.group()), -1, at
        unknown = re.split(r"[-+=](?![^()]*\))", text[at:].lstrip("*"))[0]
        if not unknown:
            raise _ill_formed(typed, "a coefficient or a number is missing")
        if unknown in ("".join(name.split()) for name in self.aliased):
            raise _ill_formed(typed, f"'{unknown}' is aliased, and so has no estimate")
        raise _ill_formed(
            typed,
            f"contains bad coefficient/variable names. The model has no coefficient '{unknown}'; it has "
            f"{listed(self.names)}.{suggestion(unknown, self.names)}",
        )

    def _name(self, typed: str, text: str, at: int) -> tuple[int, int] | None:
        for end in range(min(at + self.longest, len(text)), at, -1):
            if text[end : end + 1] in _ENDS and (places := self.places.get(text[at:end])):
                if len(places) > 1:
                    raise _ill_formed(
                        typed, f"several coefficients are called '{text[at:end]}'; give a matrix"
                    )
                return places[0], end
        return None


def _ill_formed(typed: str, reason: str) -> PylmError:
    return PylmError(f'The hypothesis "{typed}" is not well formed: {reason}')
