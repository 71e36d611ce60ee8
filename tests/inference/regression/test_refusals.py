import warnings

import numpy as np
import pytest

import pylm
from pylm import PylmError, PylmWarning, lm, nls
from pylm.datasets import mtcars

LINEAR_ONLY = "Anova vif ncvTest outlierTest dwt boxcox bptest dwtest bgtest resettest vcovHC hccm".split()  # noqa: SIM905
ANY_FIT = ["coeftest", "coefci", "compareCoefs", "waldtest", "lrtest"]
MODEL = lm("mpg ~ wt + hp", mtcars)
ALIASED = lm("mpg ~ wt + I(2 * wt)", mtcars)


@pytest.mark.parametrize("name", LINEAR_ONLY)
def test_a_nonlinear_fit_is_refused(name):
    with pytest.raises(PylmError, match=r'class "nls": it takes a fit from lm\(\)'):
        getattr(pylm, name)(nls("mpg ~ a / wt", mtcars, {"a": 1}))


@pytest.mark.parametrize("name", LINEAR_ONLY + ANY_FIT)
@pytest.mark.parametrize("thing", [None, mtcars, MODEL.summary()], ids=["None", "table", "summary"])
def test_what_is_not_a_fit_is_refused(name, thing):
    with pytest.raises(PylmError, match="no applicable method"):
        getattr(pylm, name)(thing)


@pytest.mark.parametrize("name", LINEAR_ONLY + ANY_FIT)
def test_a_misspelt_argument_is_a_type_error(name):
    with pytest.raises(TypeError, match="tpye"):
        getattr(pylm, name)(MODEL, tpye=3)


@pytest.mark.parametrize("name", LINEAR_ONLY + ANY_FIT)
@pytest.mark.parametrize(
    ("formula", "count"),
    [
        ("mpg ~ 0", 32),
        ("mpg ~ 1", 32),
        ("mpg ~ 1", 1),
        ("mpg ~ wt + hp", 3),
        ("mpg ~ wt + hp", 4),
        ("I(2 * wt) ~ wt + hp", 32),
        ("I(0 * wt) ~ wt + hp", 32),
        ("mpg ~ 0 + I(0 * wt)", 32),
        ("cbind(mpg, hp) ~ wt + qsec", 32),
        ("cbind(mpg, hp) ~ wt + qsec", 3),
        ("cbind(mpg, hp) ~ wt + I(2 * wt)", 32),
    ],
)
def test_a_degenerate_fit_prints_or_is_refused(name, formula, count):
    model = lm(formula, mtcars[-count:])
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", PylmWarning)
        try:
            text = str(getattr(pylm, name)(model, **{"plotit": False} if name == "boxcox" else {}))
        except PylmError as refusal:
            text = str(refusal)
    assert text.strip()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: pylm.linearHypothesis(MODEL, "2*wtt = hp"), "no coefficient 'wtt'.*Did you mean 'wt'"),
        (lambda: pylm.linearHypothesis(MODEL, "wt * hp = 1"), "not well formed"),
        (lambda: pylm.linearHypothesis(MODEL, "wt ="), "is missing"),
        (lambda: pylm.linearHypothesis(MODEL, "wt = wt"), "restricts no coefficient"),
        (lambda: pylm.linearHypothesis(MODEL, "wt = 1", 2), "although rhs was specified"),
        (lambda: pylm.linearHypothesis(MODEL, ["wt", "hp"], [1, 2, 3]), "'rhs' has 3 values"),
        (lambda: pylm.linearHypothesis(MODEL, []), "empty"),
        (lambda: pylm.linearHypothesis(MODEL, [0, np.nan, 1]), "finite"),
        (lambda: pylm.linearHypothesis(MODEL, "wt", vcov_=-np.eye(3)), "not positive definite"),
        (lambda: pylm.linearHypothesis(MODEL, "wt", vcov_=ALIASED.vcov()), "does not cover.*hp"),
        (lambda: pylm.linearHypothesis(ALIASED, "I(2 * wt)", singular_ok=True), "is aliased"),
        (lambda: pylm.coefci(MODEL, "weight"), "no coefficient 'weight'"),
        (lambda: pylm.coeftest(MODEL, np.eye(2)), "does not cover"),
        (lambda: pylm.coeftest(MODEL, "HC1"), "square matrix"),
        (lambda: pylm.Anova(MODEL, type=1), "'type' should be one of"),
        (lambda: pylm.vcovHC(MODEL, omega=[1, 2]), "each of the 32 rows"),
        (lambda: pylm.bptest(MODEL, "~ 1"), "a regressor"),
        (lambda: pylm.bptest(MODEL, "~ log(am)"), "infinite"),
        (lambda: pylm.bptest(MODEL, "~ x", data={"x": [1, 2]}), "lengths differ"),
        (lambda: pylm.bptest(MODEL, weights="carb"), "go with a formula"),
        (lambda: pylm.ncvTest(MODEL, "~ nothing"), "nothing"),
        (lambda: pylm.dwtest(MODEL, [np.nan, *range(31)]), "missing values"),
        (lambda: pylm.dwtest("y ~ 1", exact=True, data={"y": np.arange(5001.0)}), "limited to 5,000"),
        (lambda: pylm.bgtest(MODEL, 29), "'order'"),
        (lambda: pylm.dwt(MODEL, 32), "'max_lag'"),
        (lambda: pylm.dwt(MODEL, reps=0), "'reps'"),
        (lambda: pylm.resettest(MODEL, 0.5), "whole numbers"),
        (lambda: pylm.resettest("mpg ~ factor(cyl)", data=mtcars), "add nothing"),
        (lambda: pylm.outlierTest(MODEL, labels=["a"]), "Number of labels"),
        (lambda: pylm.boxcox("mpg ~ wt + offset(hp)", data=mtcars), "offset"),
        (lambda: pylm.waldtest(MODEL, "weight"), "not in the model"),
        (lambda: pylm.waldtest(MODEL, lm("mpg ~ qsec", mtcars)), "nesting"),
        (lambda: pylm.waldtest(MODEL, lm("mpg ~ wt + offset(hp)", mtcars)), "offsets differ"),
        (lambda: pylm.lrtest(MODEL, lm("log(mpg) ~ wt", mtcars)), "response of model 2"),
        (lambda: pylm.compareCoefs(MODEL, ALIASED, vcov_=MODEL.vcov()), "each of 2 models"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(PylmError, match=words):
        call()


def test_models_of_one_size_get_no_likelihood_ratio_p_value():
    assert np.isnan(pylm.lrtest(MODEL, lm("mpg ~ wt + qsec", mtcars))[1, "Pr(>Chisq)"])
