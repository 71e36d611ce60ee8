"""The printed form of an `aov` fit."""

import numpy as np

from pylm.language.deparse import deparse_lines
from pylm.linear.analysis import effects_by_term
from pylm.linear.model import LinearModel
from pylm.linear.variance.projections import term_name
from pylm.printing.matrices import format_matrix
from pylm.printing.numbers import EPSILON, format_number, format_numbers
from pylm.printing.rounding import zapsmall


def format_aov(
    fit: LinearModel, digits: int | None = None, intercept: bool = False, tol: float = EPSILON**0.5
) -> str:
    """Return R's printed text. As in R, the option `digits` counts and the argument does not.

    The design is called balanced if its columns are orthogonal to within `tol`.
    """
    parts = {term_name(fit, term): rows for term, rows in effects_by_term(fit).items() if term or intercept}
    call = "\n".join(deparse_lines(fit.request.call))
    lines = ["Call:", f"   {call}", "", "Terms:", _sums_of_squares(fit, parts)]
    lines += [""] * bool(parts or fit.df_residual)
    if fit.df_residual:
        scales = [format_number(fit.scale(j)) for j in range(fit.errors.shape[1])]
        lines.append(f"Residual standard error{'s' * (len(scales) > 1)}: {' '.join(scales)}")
    if parts:
        note = fit.frame.rows.deletion_note()
        lines += _estimability(fit, tol) + [note] * bool(note)
    return "\n".join(lines)


def _sums_of_squares(fit: LinearModel, parts: dict[str, np.ndarray]) -> str:
    names, df, effects = list(parts), [len(rows) for rows in parts.values()], list(parts.values())
    if fit.df_residual or not parts:
        names.append("Residuals" if fit.df_residual else "<empty>")
        df, effects = [*df, fit.df_residual], [*effects, fit.triangle.remainder]
    with np.errstate(over="ignore"):
        squares = np.array([np.square(rows).sum(axis=0) for rows in effects]).T
    if parts:
        cells = format_numbers(zapsmall(squares.ravel()))
    else:
        cells = [format_number(each) for each in squares.ravel().tolist()]
    table = np.array([*cells, *format_numbers(df)], dtype=object).reshape(-1, len(names))
    rownames = ["Sum of Squares"]
    if len(squares) > 1:
        rownames = list(fit.response_names or (f"resp {j + 1}" for j in range(len(squares))))
    return format_matrix(table, [*rownames, "Deg. of Freedom"], names, quote=False, right=True)


def _estimability(fit: LinearModel, tol: float) -> list[str]:
    sizes, count = np.abs(fit.triangle.r), len(fit.triangle.pivot)
    lost = [f"{count - len(sizes)} out of {count} effects not estimable"] * (len(sizes) < count)
    is_balanced = np.triu(sizes, 1).sum() <= tol * sizes.trace()
    return [*lost, "Estimated effects " + ("are balanced" if is_balanced else "may be unbalanced")]
