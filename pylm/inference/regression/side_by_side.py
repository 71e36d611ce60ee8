"""The coefficients of several models, side by side."""

import builtins
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from pylm.errors import PylmError, warn
from pylm.inference.regression.estimates import either_vcov, estimates_of
from pylm.inference.regression.fits import any_fit
from pylm.language.deparse import deparse
from pylm.language.echo import Caller
from pylm.linear.model import LinearModel
from pylm.models.model import Model
from pylm.models.wald import coefficient_tests
from pylm.printing.coefficients import coefficient_cells
from pylm.printing.matrices import format_text_columns
from pylm.settings import checked_digits, current
from pylm.values.matrix import Matrix
from pylm.values.missing import NA

_KINDS = ("Model", "SE", "z", "Pr(>|z|)")


class Compared(Matrix):
    """The numbers behind a printed comparison, which R returns invisibly: only `print` shows them again."""

    def __repr__(self) -> str:
        return ""

    def _ipython_display_(self) -> None:
        pass


def compareCoefs(
    *models: Any,
    se: bool = True,
    zvals: bool = False,
    pvals: bool = False,
    vcov_: Any = None,
    print: bool = True,
    digits: int = 3,
    vcov: Any = None,
) -> Matrix:
    """Print the estimates of fits from `lm` or `nls` side by side, and return them as a matrix.

    `se`, `zvals` and `pvals` add standard errors, z values and their p-values. `vcov_` is a function for the
    covariance of every model, or a list with a function or a matrix for each.

    >>> from pylm import compareCoefs, lm
    >>> from pylm.datasets import mtcars
    >>> table = compareCoefs(lm("mpg ~ wt", data=mtcars), lm("mpg ~ wt + hp", data=mtcars), se=False)
    Calls:
    1: lm(formula = mpg ~ wt, data = mtcars)
    2: lm(formula = mpg ~ wt + hp, data = mtcars)
    <BLANKLINE>
                Model 1 Model 2
    (Intercept)    37.3    37.2
    wt            -5.34   -3.88
    hp                  -0.0318
    """
    fits, supplied = [any_fit("compareCoefs", model) for model in models], either_vcov(vcov_, vcov)
    if not fits:
        raise PylmError("compareCoefs() needs at least one model")
    if len({isinstance(fit, LinearModel) for fit in fits}) > 1:
        warn("models to be compared are of different classes")
    covariances = supplied if isinstance(supplied, list | tuple) else [supplied] * len(fits)
    if len(covariances) != len(fits) or (len(fits) > 1 and isinstance(supplied, np.ndarray)):
        raise PylmError(f"'vcov_' must be a function, or a list with an entry for each of {len(fits)} models")
    names, values, is_aliased = _gathered(fits, covariances)
    kinds = [kind for kind, is_shown in enumerate((True, se, zvals, pvals)) if is_shown]
    colnames = [f"{_KINDS[kind]} {number + 1}" for number in range(len(fits)) for kind in kinds]
    matrix = values[:, :, kinds].reshape(len(names), len(colnames))
    if not print:
        return Matrix(matrix, names, colnames)
    remark = ""
    if supplied is not None and se:
        typed = Caller("compareCoefs").argument(None, "vcov" if vcov_ is None else "vcov_", supplied)
        remark = f"Standard errors computed by {deparse(typed)}"
    table = _table(names, values, is_aliased, kinds, checked_digits(digits))
    builtins.print(f"{remark}Calls:\n{_calls(fits)}\n\n{table}")
    return Compared(matrix, names, colnames)


def _gathered(fits: Sequence[Model], covariances: Sequence[Any]) -> tuple[list[str], np.ndarray, np.ndarray]:
    """Return every coefficient's name, its figures (names by models by `_KINDS`), and where it is aliased."""
    own = [estimates_of(fit) for fit in fits]
    names = list(dict.fromkeys(name for each in own for name in each.names))
    row_of = {name: row for row, name in enumerate(names)}
    values, is_aliased = np.full((len(names), len(fits), 4), NA), np.zeros((len(names), len(fits)), bool)
    for column, (fit, each, covariance) in enumerate(zip(fits, own, covariances)):
        is_aliased[[row_of[name] for name in each.aliased()], column] = True
        known = (each if covariance is None else estimates_of(fit, covariance)).estimable()
        rows = [row_of[name] for name in known.names]
        values[rows, column] = coefficient_tests(known.values, known.errors(), np.inf)
    return names, values, is_aliased


def _calls(fits: Sequence[Model]) -> str:
    """Return the numbered calls, each broken after the last space, comma or = that fits the line."""
    width = current.width - 4
    piece = re.compile(rf".{{1,{width}}}$|.{{0,{width - 1}}}[ ,=]|[^ ,=]+.?")
    calls = (
        f"{number}: " * (len(fits) > 1) + deparse(fit["call"].expr) for number, fit in enumerate(fits, 1)
    )
    return "\n".join("\n  ".join(piece.findall(call)) for call in calls)


def _table(
    names: list[str], values: np.ndarray, is_aliased: np.ndarray, kinds: list[int], digits: int
) -> str:
    """Each coefficient has its own decimals; the z values share theirs, and so do the p-values."""
    count = values.shape[1]
    labels: list[str] = []
    rows: list[list[str]] = []
    tests = [values[:, :, kind].ravel().tolist() for kind in kinds if kind > 1]
    test_cells = coefficient_cells(tests, 3 in kinds, digits, None, (), [0] * (2 in kinds), na_print="")
    for place, (name, aliases) in enumerate(zip(names, is_aliased.tolist())):
        figures = values[place, :, : 1 + (1 in kinds)].T.tolist()
        block = coefficient_cells(figures, False, digits, tst_ind=(), na_print="")
        block += [cells[place * count : (place + 1) * count] for cells in test_cells]
        block[0] = ["aliased" if alias else text for text, alias in zip(block[0], aliases)]
        spacer = len(kinds) > 1
        rows += block + [[""] * count] * spacer
        labels += [name, *(_KINDS[kind] for kind in kinds[1:]), *[""] * spacer]
    columns = [[row[column] for row in rows] for column in range(count)]
    headings = [f"Model {number + 1}" for number in range(count)]
    return format_text_columns(columns, labels, headings, quote=False, right=True)
