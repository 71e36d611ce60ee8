"""The printed forms of a nonlinear model and of its summary."""

from typing import TYPE_CHECKING, Any

from pylm.language.deparse import deparse_lines
from pylm.models.wald import T_COLUMNS
from pylm.nonlinear.components import convergence, typed_data
from pylm.printing.coefficients import format_coefmat
from pylm.printing.correlations import format_correlation
from pylm.printing.numbers import format_number
from pylm.printing.rounding import signif_number
from pylm.printing.vectors import format_vector
from pylm.settings import shown_digits
from pylm.values.missing import NAN

if TYPE_CHECKING:
    from pylm.nonlinear.model import NonlinearModel
    from pylm.nonlinear.summaries import NonlinearSummary


def format_fit(fit: "NonlinearModel", digits: int | None = None) -> str:
    """Return R's printed text: the model, the estimates, and how the search ended."""
    digits, weights = shown_digits(digits), fit.frame.weights
    is_weighted = weights is not None and weights.min() != weights.max()
    lines = [
        "Nonlinear regression model",
        "  model: " + "".join(deparse_lines(fit.formula().expr)),
        "   data: " + "".join(deparse_lines(typed_data(fit))),
        format_vector(fit.estimates, fit.labels, digits=digits),
        f" {'weighted ' * bool(is_weighted)}residual sum-of-squares: {format_number(fit.deviance(), digits)}",
    ]
    return "\n".join([*lines, "", *_convergence_lines(fit, digits)])


def format_summary(
    summary: "NonlinearSummary",
    digits: int | None = None,
    symbolic_cor: bool | None = None,
    signif_stars: bool | None = None,
    **arguments: Any,
) -> str:
    """Return R's printed text. Further arguments, such as `signif_legend`, are those of `printCoefmat`."""
    digits, fit, sigma = shown_digits(digits), summary.fit, summary.sigma
    table = format_coefmat(summary.tests, fit.labels, T_COLUMNS, digits, signif_stars, **arguments)
    shown = format_number(signif_number(sigma, digits) if sigma == sigma else sigma)
    lines = ["", f"Formula: {fit.formula()}", "", "Parameters:", table, ""]
    lines.append(f"Residual standard error: {shown} on {fit.df_residual} degrees of freedom")
    if summary.has_correlation and len(fit.labels) > 1:
        is_symbolic = summary.is_symbolic if symbolic_cor is None else symbolic_cor
        correlations = format_correlation(summary.correlations(), fit.labels, digits, is_symbolic)
        lines += ["", "Correlation of Parameter Estimates:", correlations]
    lines += ["", *_convergence_lines(fit, digits)]
    if note := fit.frame.rows.deletion_note():
        lines.append(f"  ({note})")
    return "\n".join([*lines, ""])


def _convergence_lines(fit: "NonlinearModel", digits: int) -> list[str]:
    outcome, message = fit.outcome, convergence(fit)["stopMessage"]
    if fit.algorithm == "port":
        return [f'Algorithm "port", convergence message: {message}']
    offset = format_number(outcome.offset if outcome.offset == outcome.offset else NAN, digits)
    until = "to convergence" if outcome.is_converged else "till stop"
    return [
        f"Number of iterations {until}: {outcome.iterations} ",
        f"Achieved convergence tolerance: {offset}",
        *[f"Reason stopped: {message}"] * (not outcome.is_converged),
    ]
