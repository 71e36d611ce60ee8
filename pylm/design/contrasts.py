"""Choose the contrasts of each factor in a model."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pylm.errors import PylmError, warn
from pylm.language.functions import Coded, base_function
from pylm.language.kinds import numbers
from pylm.language.reading import is_table, read_value
from pylm.language.scope import Scope
from pylm.settings import current
from pylm.values.conversion import as_matrix
from pylm.values.factor import Factor
from pylm.values.matrix import Matrix

Contrast = str | Matrix  # the name of one of R's functions, or the matrix itself


def checked_choices(contrasts: Any, names: list[str]) -> Mapping[str, Any]:
    """Return the `contrasts` argument as a mapping from the names of variables."""
    if contrasts is None:
        return {}
    if not isinstance(contrasts, Mapping):
        warn('non-list contrasts argument ignored: write contrasts={"g": "contr.sum"}')
        return {}
    for name in contrasts:
        if name not in names:
            warn(f"variable '{name}' is absent, its contrast will be ignored")
    return contrasts


def choose_contrast(name: str, factor: Factor, original: Any, given: Any, scope: Scope) -> Contrast:
    """Return the contrast of `factor`, which is `original` less its unused levels.

    The `contrasts` argument comes first, then `C()`, then the option.
    """
    if given is None and isinstance(original, Coded):
        if len(original.levels) == len(factor.levels):
            given = original.contrast
        else:
            warn(f"contrasts dropped from factor {name} due to missing levels")
    if given is None:
        given = current.contrasts[factor.ordered]
    if isinstance(given, str):
        if given.startswith(("contr.", "contr_")) and base_function(given):
            return given.replace("_", ".")
        function = scope.follow(given)
        if not callable(function):
            raise PylmError(
                f"object '{given}' of mode 'function' was not found: the contrasts of '{name}' may be "
                "contr.treatment, contr.sum, contr.helmert, contr.poly, contr.SAS, a function or a matrix"
            )
        given = function
    return _completed(given(len(factor.levels)) if callable(given) else given, name, factor, original)


def _completed(given: Any, name: str, factor: Factor, original: Any) -> Matrix:
    """Check a matrix of contrasts. Unless `C()` asks for fewer, fill it up with orthogonal columns."""
    matrix = read_value(as_matrix(given) if is_table(given) else given, f"the contrasts of {name}")
    count = len(factor.levels)
    values = numbers(matrix, f"the contrasts of '{name}'").reshape(len(matrix), -1)
    if len(values) != count or not np.isfinite(values).all():
        raise PylmError(
            f"wrong number of contrast matrix rows: '{name}' needs {count} rows of finite numbers"
        )
    values, colnames = values[:, : count - 1], getattr(matrix, "colnames", None)
    colnames, width = colnames and list(colnames[: count - 1]), values.shape[1]
    is_deliberate = not isinstance(original, Coded) or original.is_partial
    if width < count - 1 and not is_deliberate:
        spanned = np.column_stack((np.ones(count), values))
        if np.linalg.matrix_rank(spanned) <= width:
            raise PylmError(f"singular contrast matrix for '{name}'")
        values = np.hstack((values, np.linalg.qr(spanned, mode="complete")[0][:, width + 1 :]))
        colnames = colnames and colnames + [""] * (count - 1 - width)
    return Matrix(values, factor.levels, colnames)


def contrast_matrix(contrast: Contrast, levels: tuple[str, ...]) -> tuple[np.ndarray, list[str]]:
    """Return the matrix of a contrast, and what each of its columns adds to a coefficient's name."""
    maker: Any = base_function(contrast) if isinstance(contrast, str) else None
    matrix: Any = maker(list(levels)) if maker else contrast
    suffixes = matrix.colnames or [str(column + 1) for column in range(matrix.shape[1])]
    return np.asarray(matrix, dtype=np.float64), list(suffixes)
