"""The printed forms of a linear model and of its summary."""

from typing import TYPE_CHECKING, Any

import numpy as np

from pylm.base.quantiles import five_numbers
from pylm.language.deparse import deparse_lines
from pylm.language.syntax import Call
from pylm.models.wald import T_COLUMNS
from pylm.printing.coefficients import format_coefmat
from pylm.printing.correlations import format_correlation
from pylm.printing.matrices import format_matrix
from pylm.printing.numbers import format_g, format_number, format_numbers, format_pvalue
from pylm.printing.rounding import signif_number, zapsmall
from pylm.printing.vectors import format_vector
from pylm.settings import shown_digits

if TYPE_CHECKING:
    from pylm.linear.model import LinearModel
    from pylm.linear.summaries import LinearSummary

_QUARTILES = ("Min", "1Q", "Median", "3Q", "Max")
_MOST_DF_LISTED = 5  # with more residual degrees of freedom, the quartiles stand for the residuals


def _call_lines(call: Call) -> list[str]:
    return ["", "Call:", *deparse_lines(call), ""]


def format_fit(fit: "LinearModel", digits: int | None = None) -> str:
    """Return R's printed text: the call and the coefficients."""
    lines, estimates = _call_lines(fit.request.call), fit.coef()
    if not estimates.size:
        return "\n".join([*lines, "No coefficients", ""])
    cells = np.array(format_numbers(estimates, shown_digits(digits)), dtype=object).reshape(estimates.shape)
    if cells.ndim == 1:
        table = format_vector(cells, estimates.names, quote=False, print_gap=2)
    else:
        table = format_matrix(cells, estimates.rownames, estimates.colnames, quote=False, print_gap=2)
    return "\n".join([*lines, "Coefficients:", table, ""])


def format_summary(
    summary: "LinearSummary",
    digits: int | None = None,
    symbolic_cor: bool | None = None,
    signif_stars: bool | None = None,
    **arguments: Any,
) -> str:
    """Return R's printed text. Further arguments, such as `signif_legend`, are those of `printCoefmat`."""
    digits, fit = shown_digits(digits), summary.fit
    lines = [*_call_lines(summary.typed_call), *_residual_lines(summary, digits), ""]
    if len(fit.estimates):
        aliased = len(fit.estimates) - fit.triangle.rank
        table = fit.completed(summary.tests), fit.coefficient_names(), T_COLUMNS
        lines.append("Coefficients:" + f" ({aliased} not defined because of singularities)" * bool(aliased))
        lines.append(format_coefmat(*table, digits, signif_stars, **arguments))
    else:
        lines.append("No Coefficients")
    lines += ["", *_fit_lines(summary, digits)]
    if summary.has_correlation and fit.triangle.rank > 1:
        names = fit.coefficient_names(complete=False) or ()
        is_symbolic = summary.is_symbolic if symbolic_cor is None else symbolic_cor
        lines += ["", "Correlation of Coefficients:"]
        lines.append(format_correlation(summary.correlations(), names, digits, is_symbolic))
    return "\n".join([*lines, ""])


def _residual_lines(summary: "LinearSummary", digits: int) -> list[str]:
    fit, weights = summary.fit, summary.fit.frame.weights
    heading = "Residuals:" if weights is None or weights.min() == weights.max() else "Weighted Residuals:"
    if fit.df_residual > _MOST_DF_LISTED:
        quartiles = zapsmall(five_numbers(summary.weighted_errors()), digits + 1)
        return [heading, format_vector(quartiles, _QUARTILES, digits=digits)]
    if fit.df_residual:
        return [heading, format_vector(summary.weighted_errors(), fit.frame.rows.labels, digits=digits)]
    return [heading, f"ALL {fit.triangle.rank} residuals are 0: no residual degrees of freedom!"]


def _fit_lines(summary: "LinearSummary", digits: int) -> list[str]:
    df, sigma = summary.fit.df_residual, summary.sigma
    shown = format_number(signif_number(sigma, digits) if sigma == sigma else sigma)
    lines = [f"Residual standard error: {shown} on {df} degrees of freedom"]
    if note := summary.fit.frame.rows.deletion_note():
        lines.append(f"  ({note})")
    if summary.df_model > 0:
        lines += [
            f"Multiple R-squared:  {format_g(summary.r_squared, digits)},\t"
            f"Adjusted R-squared:  {format_g(summary.adj_r_squared, digits)} ",
            f"F-statistic: {format_g(summary.f_value, digits)} on {format_number(summary.df_model)} and "
            f"{format_number(df)} DF,  p-value: {format_pvalue(summary.f_pvalue, digits)}",
        ]
    return lines
