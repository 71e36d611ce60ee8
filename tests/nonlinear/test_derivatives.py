"""The tape gives the evaluator's values, and the derivatives that differences approach."""

import numpy as np
import pytest

from pylm.language.evaluate import evaluate
from pylm.language.formula import as_formula
from pylm.nonlinear.curves.curve import Curve, known_values
from pylm.nonlinear.curves.operations import R_OPERATIONS
from pylm.nonlinear.curves.parameters import Parameter
from pylm.nonlinear.curves.plan import Plan
from pylm.nonlinear.curves.variables import environment_of

X, POINT = np.array([0.11, 0.35, 0.62, 0.83]), np.array([0.52, 0.31])
OPERANDS = ("(a * x)", "(b + x/9)", "(a - b)")


def call_of(name, count):
    if name == "acosh":
        return "acosh(1 + a * x)"
    if name.isalnum():
        return f"{name}({', '.join(OPERANDS[:count])})"
    return name.join(OPERANDS[:count]) if count == 2 else f"({name}{OPERANDS[0]})"


def curve_of(text, x=X):
    plan = Plan(as_formula("~" + text), (Parameter("a"), Parameter("b")), ())
    return Curve(plan, known_values(plan.known, {"x": x}, {}), {}, len(x))


@pytest.mark.parametrize(
    "text",
    [
        *(call_of(name, len(operation.differentials)) for name, operation in R_OPERATIONS.items()),
        *("dnorm(x, a, b)", "pnorm(x, sd = b)", "plogis(x, a, b)", "qnorm(x, a, b)", "log(x, a)", "a^2", "a"),
        "ifelse(x < 0.5, a * x, b^x)",
    ],
)
def test_values_and_slopes(text):
    def evaluated(point):
        inputs = {"x": X, "a": point[:1], "b": point[1:]}
        return np.asarray(evaluate(as_formula("~" + text).right, environment_of(inputs, {})), float) + 0 * X

    curve = curve_of(text)
    differences = [(evaluated(POINT + step) - evaluated(POINT - step)) / 2e-6 for step in np.eye(2) * 1e-6]
    assert not curve.parts
    np.testing.assert_allclose(curve.values(POINT), evaluated(POINT), rtol=1e-12)
    np.testing.assert_allclose(curve.gradient(POINT).T, differences, rtol=1e-6, atol=1e-8)


@pytest.mark.parametrize("text", ["a * x^b", "sqrt(a * x) * b", "b/(1 + (x/a)^-2)", "b * plogis(log(x)/a)"])
def test_a_dose_of_zero_has_a_finite_slope(text):
    with np.errstate(all="ignore"):
        gradient = curve_of(text, np.array([0.0, 1.0])).gradient(POINT)
    assert gradient[0].tolist() == [0, 0]
