import math
import warnings

import numpy as np
import pytest
from scipy import optimize

from pylm import PylmError, PylmWarning, coef, confint, nls, nls_lm_control, nlsLM

X = np.linspace(0.5, 12, 24)
NOISE = np.random.default_rng(1).normal(0, 0.1, 24)
DECAY, DATA = "y ~ a * exp(-k * x)", {"x": X, "y": 5 * np.exp(-0.3 * X) + NOISE}


@pytest.fixture(autouse=True)
def no_unexpected_warning():
    with warnings.catch_warnings(action="error"):
        yield


@pytest.mark.parametrize("formula", [DECAY, "~ y - a * exp(-k * x)"])
def test_data_with_no_noise_are_fitted_to_the_last_digits(formula):
    fit = nlsLM(formula, {"x": X, "y": 5 * np.exp(-0.3 * X)}, {"a": 1, "k": 1})
    np.testing.assert_allclose(coef(fit), [5, 0.3], rtol=1e-12)


@pytest.mark.parametrize("start", [(0, 0), (1, 10), (-3, -2), (1e-6, 3)])
def test_starts_on_which_nls_fails(start):
    start = dict(zip("ak", start))
    np.testing.assert_allclose(
        coef(nlsLM(DECAY, DATA, start)), coef(nls(DECAY, DATA, {"a": 5, "k": 0.3})), 1e-5
    )
    with pytest.raises(PylmError):
        nls(DECAY, DATA, start)


def test_a_plateau_is_left_by_starting_again():
    data = {"x": X, "y": 200 * (1 - np.exp(-0.5 * X)) + NOISE}
    np.testing.assert_allclose(
        coef(nlsLM("y ~ a * (1 - exp(-k * x))", data, {"a": 1, "k": 1})), [200, 0.5], 1e-2
    )


@pytest.mark.parametrize(
    ("right", "start"), [("a * exp(-8 * (x - m)^2)", {"a": 1, "m": 0}), ("cos(m * x)", {"m": 0})]
)
def test_a_symmetric_start_does_not_end_on_the_ridge(right, start):
    x = np.linspace(-1, 1, 21)
    assert abs(coef(nlsLM(f"y ~ {right}", {"x": x, "y": x * x}, start))["m"]) > 0.9


@pytest.mark.parametrize("right", ["a * log(x - k)", "a * log_of(x - k)", "a * c(log(x - k))"])
def test_a_step_outside_the_domain_is_taken_back_in_silence(right):
    log_of = np.vectorize(math.log)  # noqa: F841
    fit = nlsLM(f"y ~ {right}", {"x": X, "y": 2 * np.log(X - 0.499)}, {"a": 1, "k": -3})
    np.testing.assert_allclose(coef(fit), [2, 0.499], rtol=1e-8)


@pytest.mark.parametrize("seed", range(25))
def test_bounded_minima_are_no_worse_than_scipys(seed):
    rng = np.random.default_rng(seed)
    truth = np.array([2, 8, 5, 1.2])
    lower, upper = np.sort(truth * rng.uniform(0.6, 1.5, (2, 4)), axis=0)
    model = lambda p: p[0] + p[1] / (1 + np.exp((p[2] - X) / p[3]))  # noqa: E731
    y, start = model(truth) + NOISE, rng.uniform(lower, upper)
    formula = "y ~ p[1] + p[2]/(1 + exp((p[3] - x)/p[4]))"
    fit = nls(formula, {"x": X, "y": y}, {"p": start}, algorithm="port", lower=lower, upper=upper)
    other = optimize.least_squares(lambda p: model(p) - y, start, bounds=(lower, upper))
    assert ((lower <= coef(fit)) & (coef(fit) <= upper)).all()
    assert fit.deviance() <= 2 * other.cost * (1 + 1e-10)


def test_bounds_go_by_name_and_end_a_profile():
    fit = nlsLM(DECAY, DATA, {"a": 4, "k": 9}, upper={"k": 0.25}, lower={"k": 0, "a": 1})
    assert coef(fit)["k"] == 0.25
    assert np.isnan(confint(fit, "k")[1])


@pytest.mark.parametrize(
    ("control", "message"), [({"maxiter": 1}, "maxiter"), (nls_lm_control(maxfev=2), "maxfev")]
)
def test_a_limit_gives_a_warning_and_says_so_in_print(control, message):
    with pytest.warns(PylmWarning, match=message):
        fit = nlsLM(DECAY, DATA, {"a": 1, "k": 1}, control=control)
    assert not fit["convInfo"]["isConv"]
    assert "Reason stopped" in repr(fit)


def test_no_minimum_is_never_passed_off_as_one():
    with pytest.warns(PylmWarning, match="no minimum"):
        nlsLM("y ~ -exp(a) * x", DATA, {"a": 0})
    with pytest.raises(PylmError, match=r"^singular gradient.*'a', 'b'"):
        nlsLM("y ~ a * b * x", DATA, {"a": 1, "b": 1})


def test_port_reports_how_it_stopped():
    with pytest.raises(PylmError, match=r"^Convergence failure: iteration limit reached .* \(10\)"):
        nls(DECAY, DATA, {"a": 1, "k": 1}, algorithm="port", control={"maxiter": 1})
    assert nls(DECAY, DATA, {"a": 1, "k": 1}, algorithm="port")["message"] == "relative convergence (4)"


def test_the_trace_has_a_line_for_each_iteration(capsys):
    fit = nlsLM(DECAY, DATA, {"a": 4, "k": 0.2}, trace=True)
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == fit["convInfo"]["finIter"] + 1
    assert lines[0].startswith("It.    0, RSS =") and lines[0].endswith("Par. =          4        0.2")
