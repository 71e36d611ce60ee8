import copy
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import pylm
from pylm import PylmError, PylmWarning, anova, coef, confint, fitted, lm, predict, summary
from pylm.datasets import airquality, mtcars
from pylm.language import data as data_module

GENERICS = """summary coef confint residuals resid fitted predict anova vcov sigma deviance nobs logLik
AIC BIC formula terms model_frame model_matrix weighted_residuals confint_default update"""


def everything(model):
    return [str(getattr(model, name)()) for name in GENERICS.split() if name != "update"] + [
        str(model.items())
    ]


@pytest.mark.parametrize("name", GENERICS.split())
def test_a_generic_is_a_function_and_a_method(name):
    model = lm("mpg ~ wt + factor(am)", mtcars)
    assert str(getattr(pylm, name)(model)) == str(getattr(model, name)())
    with pytest.raises(TypeError):
        getattr(pylm, name)(model, misspelt=1)


def test_components():
    model = lm("mpg ~ wt", mtcars)
    assert model["coef"].tolist() == model.coefficients.tolist() == model[0].tolist()
    assert (model.df_residual, model["df"], model.rank, model.na_action) == (30, 30, 2, None)
    assert summary(model).r_squared == summary(model)["r.sq"] == pytest.approx(0.7528328)
    with pytest.raises(PylmError, match="Did you mean 'residuals'"):
        model["risiduals"]


@pytest.mark.parametrize("scale", [1e300, 1e-300])
def test_a_response_at_the_edge_of_the_range_keeps_its_t_values(scale):
    plain, scaled = (lm("y ~ wt + hp", mtcars.assign(y=mtcars["mpg"] * each)) for each in (1, scale))
    np.testing.assert_allclose(coef(summary(scaled))[:, 2:], coef(summary(plain))[:, 2:])
    np.testing.assert_allclose(anova(scaled)["F value"], anova(plain)["F value"])
    np.testing.assert_allclose(confint(scaled) / scale, confint(plain))
    assert str(summary(scaled)).splitlines()[-2:] == str(summary(plain)).splitlines()[-2:]


@pytest.mark.parametrize("borrow_from", [0, 10**9])
def test_a_fit_survives_changes_to_the_data_and_to_its_results(monkeypatch, borrow_from):
    monkeypatch.setattr(data_module, "BORROW_FROM_CELLS", borrow_from)
    frame, w, knots = (
        mtcars.assign(g=pd.Categorical(mtcars["cyl"])),
        mtcars["qsec"].to_numpy(copy=True),
        [3.0],
    )
    model = lm("mpg ~ ns(wt, knots = knots) + hp + g", frame, weights=w, offset="drat", x=True, y=True)
    before = everything(model)
    frame.iloc[:5, :] = frame.iloc[5:10].to_numpy()
    frame["hp"] *= 2
    w[:], knots[0] = 1, 2.0
    for result in (*dict(model.items()).values(), *dict(summary(model).items()).values(), model.vcov()):
        if isinstance(result, np.ndarray):
            result[...] = 0
    assert everything(model) == before


def test_borrowed_memory_that_changes_is_noticed(monkeypatch):
    pl = pytest.importorskip("polars")
    monkeypatch.setattr(data_module, "BORROW_FROM_CELLS", 0)
    x = mtcars["wt"].to_numpy(copy=True)
    model = lm("y ~ x", pl.DataFrame({"x": x, "y": mtcars["mpg"].to_numpy()}))
    before = str(summary(model)), str(predict(model, {"x": [3]}, interval="confidence"))
    x[0] = 9
    assert (str(summary(model)), str(predict(model, {"x": [3]}, interval="confidence"))) == before
    with pytest.raises(PylmError, match="the data have changed"):
        model.model_matrix()


def test_a_fit_pickles_with_the_users_functions(tmp_path):
    halved = lambda values: values / 2  # noqa: E731, F841
    model = lm(
        "Ozone ~ halved(Wind) + poly(Temp, 2) + C(factor(Month), sum)", airquality, na_action="na.exclude"
    )
    assert everything(copy.deepcopy(model)) == everything(model)
    (tmp_path / "fit").write_bytes(pickle.dumps((model, summary(model), airquality.head(3))))
    program = "import pickle, sys; m, s, d = pickle.load(open(sys.argv[1], 'rb')); print(s, m.predict(d))"
    run = subprocess.run(
        [sys.executable, "-c", program, tmp_path / "fit"], capture_output=True, encoding="utf-8"
    )
    with pytest.warns(PylmWarning):
        assert run.stdout == f"{summary(model)} {predict(model, airquality.head(3))}\n"


def test_a_fit_does_not_keep_the_callers_variables_alive():
    import weakref

    def fit():
        unrelated = np.ones(3)
        return lm("mpg ~ wt", mtcars), weakref.ref(unrelated)

    model, reference = fit()
    assert reference() is None
    assert len(fitted(model)) == 32


SMALL = {
    "y": [1.0, 2, 4, 3],
    "x": [1.0, 2, 3, 5],
    "g": ["a", "a", "a", "a"],
    "none": [None] * 4,
    "inf": [1, np.inf, 2, 3],
}


@pytest.mark.parametrize(
    ("formula", "arguments", "message"),
    [
        ("y ~ xx", {}, "object 'xx' not found.*Did you mean 'x'"),
        ("y ~ x + c(1, 2)", {}, r"variable lengths differ \(found for 'c\(1, 2\)'\)"),
        ("y ~ none", {}, r"0 \(non-NA\) cases.*'none'"),
        ("y ~ x", {"subset": "x > 9"}, r"0 \(non-NA\) cases"),
        ("y ~ inf", {}, "NA/NaN/Inf in 'x': 'inf' is Inf in row 2"),
        ("log(y - 1) ~ x", {}, r"NA/NaN/Inf in 'y': 'log\(y - 1\)' is -Inf in row 1"),
        ("y ~ g", {}, "2 or more levels.*'g'"),
        ("g ~ x", {}, "the response must be numeric, but 'g'"),
        ("~ x", {}, "no response"),
        ("y + x", {}, "exactly one '~'"),
        ("y ~ x", {"weights": "2 - x"}, "negative weights.*-1 in row 3"),
        ("y ~ x", {"weights": "0 * x"}, "all 'weights' are 0"),
        ("y ~ x", {"weights": [1, 2]}, r"variable lengths differ \(found for '\(weights\)'\)"),
        ("y ~ x + I(2 * x)", {"singular_ok": False}, r"singular fit encountered: 'I\(2 \* x\)'"),
        ("y ~ x", {"contrasts": {"x": "contr.sum"}}, "contrasts apply only to factors"),
        ("y ~ x", {"na_action": "drop"}, "invalid 'na_action'"),
        ("y ~ x", {"tol": -1}, "'tol' must be"),
    ],
)
def test_bad_input_names_its_cause(formula, arguments, message):
    with pytest.raises(PylmError, match=message):
        lm(formula, SMALL, **arguments)


def test_swapped_arguments_are_explained():
    with pytest.raises(PylmError, match="put the formula first"):
        lm(mtcars, "mpg ~ wt")


def test_a_warning_points_at_the_users_line():
    with pytest.warns(PylmWarning, match="essentially perfect fit") as caught:
        summary(lm("I(2 * x + 0.1) ~ x", SMALL))
    assert caught[0].filename == __file__
