"""What a fit promises beyond R's printed output, which the conformance cases hold."""

import pickle

import numpy as np
import pandas as pd
import pytest

from pylm import (
    PylmError,
    PylmWarning,
    coef,
    confint,
    fitted,
    lm,
    nls,
    nlsLM,
    profile,
    residuals,
    summary,
    update,
    vcov,
)
from pylm.nonlinear.curves import curve

DECAY, START = "y ~ a * exp(-k * x)", {"a": 4, "k": 0.2}


def decaying(count=12, seed=0):
    x = np.linspace(1, 12, count)
    noise = np.random.default_rng(seed).normal(0, 0.1, count)
    return pd.DataFrame({"x": x, "g": np.resize(["u", "v"], count), "y": 5 * np.exp(-0.3 * x) + noise})


def table(fit):
    return np.asarray(coef(summary(fit)))[:, :2]


@pytest.mark.parametrize("columns", [["x", "y"], ["x", "y", "g"]])
@pytest.mark.parametrize(("y", "x"), [('d[["y"]]', 'd[["x"]]'), ("d[[2]]", "d[, 1]"), ("d['y']", "d$x")])
def test_columns_may_be_taken_from_a_table_by_subscript(columns, y, x):
    d = decaying()[columns]
    fit = nls(f"{y} ~ a * exp(-k * {x})", start=START)
    np.testing.assert_allclose(table(fit), table(nls(DECAY, d, START)))


@pytest.mark.parametrize(
    ("formula", "arguments"),
    [
        (DECAY, {"start": START, "weights": "1/x"}),
        ("y ~ a[g] * exp(-k * x)", {"start": {"a": [4, 4], "k": 0.2}}),
        ("y ~ a * fall(x, k)", {"start": START}),
        ("y ~ a * apply_to(fall, x, k)", {"start": START}),
        ("y ~ SSasymp(x, floor, top, rate)", {}),
        ("y ~ cbind(1, fall(x, k))", {"start": {"k": 0.2}, "algorithm": "plinear"}),
        ("y ~ cbind(1, x) * exp(-k * x)", {"start": {"k": 0.2}, "algorithm": "plinear"}),
        (DECAY, {"start": START, "algorithm": "port", "upper": {"k": 0.29}}),
    ],
)
def test_a_fit_pickles_and_predicts_its_own_rows(formula, arguments):
    fall, apply_to = (lambda t, k: np.exp(-k * t)), (lambda f, t, k: f(t, k))  # noqa: F841
    data = decaying()
    fit = nls(formula, data, **arguments)
    fit.predict(data)
    copy = pickle.loads(pickle.dumps(fit))
    assert repr(summary(copy)) == repr(summary(fit))
    np.testing.assert_allclose(copy.predict(data.tail(1)), fitted(fit)[-1])


def test_a_fit_ignores_later_changes_to_its_arguments_and_results():
    data, start, upper = decaying(), dict(START), {"k": 0.29}
    fit = nlsLM(DECAY, data, start, upper=upper)
    before = repr(summary(fit)), repr(fitted(fit)), repr(coef(update(fit, trace=False)))
    start["a"], upper["k"] = np.nan, 0.1
    for result in (coef(fit), fitted(fit), fit.predict(), residuals(fit), vcov(fit), fit["m"]["lhs"]()):
        result[:] = 0
    refit = update(fit, trace=False)
    data.loc[:, "y"] = 0.0
    assert (repr(summary(fit)), repr(fitted(fit)), repr(coef(refit))) == before


def test_update_takes_the_formula_as_arithmetic():
    fit = update(nls(DECAY, decaying(), START), ". ~ . + base", start=START | {"base": 0})
    assert str(fit.formula()) == "y ~ a * exp(-k * x) + base"


def test_results_for_rows_get_the_index_back():
    data = decaying().set_axis(list("abcdefghijkl"))
    fit = nls(DECAY, data, START, subset="x > 2")
    assert residuals(fit).names is None
    assert list(residuals(fit).to_pandas().index) == list("cdefghijkl")
    assert list(fit.predict(data.head(2)).to_pandas().index) == ["a", "b"]


def test_text_picks_elements_by_name_where_they_have_names():
    by_order = nls("y ~ a[g] * exp(-k * x)", decaying(), {"a": [4, 4], "k": 0.2})
    by_name = nls("y ~ a[g] * exp(-k * x)", decaying(), {"a": {"v": 4, "u": 4}, "k": 0.2})
    np.testing.assert_allclose(coef(by_name), np.asarray(coef(by_order))[[1, 0, 2]])


@pytest.mark.parametrize("fitter", [nls, nlsLM])
@pytest.mark.parametrize("seed", range(4))
def test_a_linear_model_gets_the_numbers_of_lm(fitter, seed):
    rng = np.random.default_rng(seed)
    count = (9, 300, 9000, 20_000)[seed]  # the last two go by blocks
    data = pd.DataFrame({"x": rng.normal(10**seed, 1, count), "w": rng.uniform(0.5, 2, count)})
    data["y"] = 3 + 2 * data.x + rng.normal(size=count)
    fit, line = fitter("y ~ a + b * x", data, {"a": 1, "b": 1}, weights="w"), lm("y ~ x", data, weights="w")
    np.testing.assert_allclose(table(fit), table(line), rtol=1e-4)
    np.testing.assert_allclose(confint(fit), confint(line), rtol=1e-4)
    assert float(fit.logLik()) == pytest.approx(float(line.logLik()))


def test_blocks_of_rows_and_of_points_change_nothing(monkeypatch):
    fall = lambda t, k: np.exp(-k * t)  # noqa: E731, F841
    arguments = "y ~ a[g] * fall(x, k)", decaying(50), {"a": [4, 4], "k": 0.2}
    whole = table(nls(*arguments))
    monkeypatch.setattr(curve, "BLOCK_ROWS", 16)
    monkeypatch.setattr("pylm.nonlinear.solvers.problem.BLOCK_ROWS", 16)
    monkeypatch.setattr(curve, "_MOST_CELLS", 100)
    np.testing.assert_allclose(table(nls(*arguments)), whole, rtol=1e-6)


@pytest.mark.parametrize("fitter", [nls, nlsLM])
@pytest.mark.parametrize("unit", [1e300, 1e-300])
def test_an_extreme_response_keeps_its_t_values(fitter, unit):
    data = decaying()
    scaled = fitter(DECAY, data.assign(y=data.y * unit), {"a": 4 * unit, "k": 0.2})
    np.testing.assert_allclose(table(scaled) / [[unit], [1]], table(fitter(DECAY, data, START)), rtol=1e-6)


def test_a_large_offset_keeps_its_standard_errors():
    x = np.linspace(0, 1000, 40)
    y = 8 / (1 + np.exp((500 - x) / 40)) + np.random.default_rng(0).normal(0, 0.1, 40)
    near, far = (
        nls("y ~ a/(1 + exp((m - x)/s))", {"x": x + origin, "y": y}, {"a": 8, "m": origin + 490, "s": 42})
        for origin in (0, 2e8)
    )
    np.testing.assert_allclose(table(far)[:, 1], table(near)[:, 1], rtol=1e-5)


def test_a_row_of_weight_zero_is_as_good_as_absent():
    weighted, shorter = (
        nls(DECAY, decaying(), START, weights="0 + (x > 1)"),
        nls(DECAY, decaying()[1:], START),
    )
    np.testing.assert_allclose(confint(weighted), confint(shorter), rtol=1e-6)


def test_partially_linear_fits_profile_in_every_coefficient():
    partial = nls("y ~ exp(-k * x)", decaying(), {"k": 0.2}, algorithm="plinear")
    np.testing.assert_allclose(
        confint(partial), confint(nls(DECAY, decaying(), START), ["k", "a"]), rtol=1e-5
    )


def test_each_point_of_a_profile_has_its_f_statistic():
    data = decaying()
    fit = nlsLM(DECAY, data, START)
    trace = profile(fit, "k")["k"]
    for tau, k in zip(trace["tau"], trace["par.vals"][:, "k"]):
        held = lm("y ~ 0 + z", {"y": data.y, "z": np.exp(-k * data.x)})
        assert (held.deviance() - fit.deviance()) / fit.sigma() ** 2 == pytest.approx(tau**2, abs=1e-8)


@pytest.mark.parametrize(
    ("formula", "arguments", "message"),
    [
        (
            "y ~ a * b * x + k",
            {"start": {"a": 1, "b": 1, "k": 0}},
            "^singular gradient.*'a', 'b' cannot.*nlsLM",
        ),
        (DECAY, {"start": {"a": 0, "k": 1}}, "^singular gradient.*does not change with 'k'"),
        (DECAY, {"start": START | {"z": 1}}, "'z' is in start= but not in the model"),
        (DECAY, {"start": START, "subset": "x < 2"}, "2 parameters need as many rows"),
        (DECAY, {"start": {"a": 4}}, "^parameters without starting value in 'data': k"),
        (DECAY, {"start": [4, 0.2]}, "must name each parameter"),
        (DECAY, {"start": {"a": np.nan, "k": 1}}, "'a' must be finite"),
        (DECAY, {"start": {"a": np.ones(2001), "k": 1}}, "may have 2,000"),
        (DECAY, {"start": START, "lower": 0}, 'need algorithm="port"'),
        (DECAY, {"start": START, "algorithm": "port", "lower": {"kk": 0}}, "Did you mean 'k'"),
        (DECAY, {"start": START, "algorithm": "port", "lower": 1, "upper": 0}, "inconsistent bounds"),
        (DECAY, {"start": START, "algorithm": "port", "lower": {"k": 0.5}}, "violates constraints: 'k'"),
        (DECAY, {"start": START, "control": {"tol": -1}}, "'tol' must be 0 or more"),
        ("y ~ a * log(x - k)", {"start": {"a": 1, "k": 1.5}}, r"^Missing value.*NaN in row 1 \(x = 1\)"),
        ("1/(x - 2) ~ a * x", {"start": {"a": 1}}, "the response .* is Inf in row 2"),
        ("exp(-0.3 * x)/3 ~ a * exp(-k * x)", {"start": START, "control": {"tol": 0}}, "scaleOffset"),
        ("y/a ~ exp(-k * x)", {"start": START}, "the response holds the parameter 'a'"),
        ("g ~ a * x", {"start": {"a": 1}}, "the response must be numeric"),
        ("y ~ a[g] * x", {"start": {"a": 1}}, "needs 2 values of 'a'"),
        ("y ~ cbind(1, x^k)", {"start": {"k": 1}}, 'algorithm="plinear"'),
        ("y ~ x", {}, "no starting values"),
    ],
)
def test_a_refusal_names_the_cause(formula, arguments, message):
    with pytest.raises(PylmError, match=message):
        nls(formula, decaying(), **arguments)


def test_an_unknown_setting_is_pointed_out():
    with pytest.warns(PylmWarning, match="Did you mean 'maxiter'"):
        nls(DECAY, decaying(), START, control={"maxitr": 9})
