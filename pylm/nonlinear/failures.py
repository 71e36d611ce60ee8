"""Say why a search failed: R's words, then the parameters or the rows at fault, then what to try."""

from collections.abc import Sequence

import numpy as np

from pylm.language.deparse import plain_text
from pylm.linalg.triangle import DEFAULT_TOLERANCE, apply_rule
from pylm.nonlinear.curves.reading import Observations
from pylm.nonlinear.solvers.control import Control
from pylm.nonlinear.solvers.outcome import Outcome, Stop
from pylm.nonlinear.solvers.problem import Problem
from pylm.nonlinear.solvers.tangent import Tangent

_MOST_LISTED = 8
_NOT_FINITE = "Missing value or an infinity produced when evaluating the model"
_SINGULAR_START = "singular gradient matrix at initial parameter estimates"
# The codes are those of the PORT library, whose tests of convergence have the same meanings.
_PORT = {
    Stop.SMALL_STEP: (3, "X-convergence"),
    Stop.SMALL_OFFSET: (4, "relative convergence"),
    Stop.ORTHOGONAL: (4, "relative convergence"),
    Stop.ROUNDING: (4, "relative convergence"),
    Stop.EXACT_FIT: (6, "absolute function convergence"),
    Stop.SINGULAR: (7, "singular convergence"),
    Stop.NO_DESCENT: (8, "false convergence"),
    Stop.EVALUATIONS: (9, "function evaluation limit reached without convergence"),
    Stop.ITERATIONS: (10, "iteration limit reached without convergence"),
}
_LM = {
    Stop.SMALL_OFFSET: (1, "Relative error in the sum of squares is at most `ftol'."),
    Stop.SMALL_STEP: (2, "Relative error between `par' and the solution is at most `ptol'."),
    Stop.EXACT_FIT: (3, "The residuals are 0 to within rounding error."),
    Stop.ROUNDING: (3, "The sum of squares is least to within the precision of the model."),
    Stop.ORTHOGONAL: (4, "The cosine of the residuals with each column of the gradient is at most `gtol'."),
    Stop.EVALUATIONS: (5, "Number of calls to the model has reached `maxfev' == {evaluations}."),
    Stop.NO_DESCENT: (6, "No step lowers the sum of squares, though its gradient is not 0."),
    Stop.SINGULAR: (7, "singular gradient"),
    Stop.ITERATIONS: (-1, "Number of iterations has reached `maxiter' == {iterations}."),
}


def stop_report(outcome: Outcome, algorithm: str, control: Control) -> tuple[int, str]:
    """Return R's `stopCode` and `stopMessage`."""
    stop = outcome.stop
    if stop in (Stop.NOT_FINITE, Stop.SINGULAR_START):
        return 1, _NOT_FINITE if stop is Stop.NOT_FINITE else _SINGULAR_START
    if algorithm == "port":
        return _PORT[stop][0], f"{_PORT[stop][1]} ({_PORT[stop][0]})"
    if algorithm == "LM":
        return _LM[stop][0], _LM[stop][1].format(**outcome._asdict())
    if stop is Stop.NO_DESCENT:
        return 2, f"step factor {outcome.step_factor:g} reduced below 'minFactor' of {control.minFactor:g}"
    if stop is Stop.ITERATIONS:
        return 3, f"number of iterations exceeded maximum of {outcome.iterations}"
    return (1, "singular gradient") if stop is Stop.SINGULAR else (0, "converged")


def explanation(
    outcome: Outcome,
    algorithm: str,
    control: Control,
    problem: Problem,
    seen: Observations,
    names: Sequence[str],
) -> str:
    """Return the whole message for a search that did not converge."""
    stop, tangent, words = outcome.stop, outcome.tangent, stop_report(outcome, algorithm, control)[1]
    if algorithm == "port" and stop in _PORT:
        words = f"Convergence failure: {words}"
    has_moved = outcome.evaluations > 1
    place = _at(tangent.point, names)
    others = "other starting values, or a self-starting model such as SSlogis"
    advice = f"Try {others}" if algorithm == "LM" else f"Try nlsLM(), {others}"
    if stop is Stop.NOT_FINITE:
        cause = _bad_data(seen, problem) or f"{place}, {_bad_row(problem, tangent.point, seen)}. " + (
            advice if has_moved else "Choose a start, and rows, for which the model is defined"
        )
    elif stop in (Stop.SINGULAR, Stop.SINGULAR_START):
        cause = _too_little(problem, len(names)) or f"{place}, {dependence(tangent, names)}. " + (
            f"{advice}; if the model has more parameters than the data can tell apart, drop one"
        )
    elif algorithm in ("default", "plinear") and _is_exact(tangent, problem):
        cause = (
            "the model fits the data exactly, and the test of convergence needs some noise. "
            "Pass control=nls_control(scaleOffset=1), or use nlsLM()"
        )
    elif problem.differences and (spoilt := _badly_differenced(tangent, problem, names)):
        cause = f"{place}, {spoilt} for finite differences. Use nlsLM(), which needs none"
    elif stop is Stop.NO_DESCENT:
        cause = f"the search ended {place}, which is no minimum unless the model has a kink there. {advice}"
    else:
        cause = f"the search ended {place}, short of a minimum. {advice}, or raise the limit in control="
    return f"{words.removesuffix('.')}: {cause}"


def _listed(texts: Sequence[str]) -> str:
    return ", ".join(texts[:_MOST_LISTED]) + ", ..." * (len(texts) > _MOST_LISTED)


def _at(point: np.ndarray, names: Sequence[str]) -> str:
    return "at " + _listed([f"{name} = {value:.4g}" for name, value in zip(names, point)])


def dependence(tangent: Tangent, names: Sequence[str]) -> str:
    """Name the parameters that make the gradient singular."""
    gradient = tangent.factor[:-1, :-1]
    lengths = np.array(tangent.lengths)
    if not lengths.all():
        return f"the model does not change with {_listed([repr(n) for n, s in zip(names, lengths) if not s])}"
    combinations = apply_rule(gradient / lengths, len(lengths), 2 * DEFAULT_TOLERANCE).null_space()
    shares = np.abs(combinations) / np.abs(combinations).max(axis=0, initial=0)
    tied = [repr(name) for name, row in zip(names, shares) if (row > 1e-4).any()]
    return f"the effects of {_listed(tied or list(map(repr, names)))} cannot be told apart"


def _too_little(problem: Problem, size: int) -> str:
    count = problem.count if problem.roots is None else np.count_nonzero(problem.roots)
    if unused := sorted(problem.curve.plan.unused):
        return f"{_listed(list(map(repr, unused)))} is in start= but not in the model: leave it out"
    return f"{size} parameters need as many rows, and the fit has {count}" * bool(count < size)


def _is_exact(tangent: Tangent, problem: Problem) -> bool:
    return tangent.length <= 1e-7 * (problem.response_length() or tangent.reach())


def _badly_differenced(tangent: Tangent, problem: Problem, names: Sequence[str]) -> str:
    """Name a parameter whose size gives R's differences a poor step, if the search was near its end."""
    if not (size := problem.response_length()) or not tangent.offset() < 0.05:
        return ""
    for name, effect in zip(names, np.abs(tangent.point) * tangent.lengths / size):
        if 0 < effect < 1e-4 or effect > 1e4:
            return f"'{name}' is too {'near' if effect < 1 else 'far from'} 0"
    return ""


def _first_row(is_bad: np.ndarray, values: np.ndarray, seen: Observations) -> str:
    row = int(is_bad.argmax())
    found = "NaN" if np.isnan(values[row]) else "-Inf" if values[row] < 0 else "Inf"
    more = f" and {is_bad.sum() - 1} more" * bool(is_bad.sum() > 1)
    return f"is {found} in row {seen.frame.rows.labels[row]}{more}"


def _bad_data(seen: Observations, problem: Problem) -> str:
    """Blame the data for a response that is not finite."""
    is_bad = ~np.isfinite(problem.response)
    if not is_bad.any() or seen.formula.left is None:
        return ""
    where = _first_row(is_bad, problem.response, seen)
    return f"the response '{plain_text(seen.formula.left)}' {where}; leave such rows out with subset="


def _bad_row(problem: Problem, point: np.ndarray, seen: Observations) -> str:
    values = problem.curve.values(point)
    if not (is_bad := ~np.isfinite(values)).any():
        return "the model has no finite gradient"
    row = int(is_bad.argmax())
    columns = {key: each for key, each in problem.curve.known.items() if np.shape(each) == (seen.count,)}
    there = [f"{key} = {each[row]:.4g}" for key, each in columns.items() if type(each) is np.ndarray]
    return f"the model {_first_row(is_bad, values, seen)}" + f" ({_listed(there)})" * bool(there)
