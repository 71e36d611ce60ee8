"""Fits that are the same model must get the same answers. In several of these cases R's packages differ."""

import pickle

import numpy as np
import pytest

import pylm
from pylm import fitted, lm, na_exclude  # noqa: F401 (a formula calls fitted)
from pylm.inference.regression import durbin_watson
from pylm.linalg import columns


def bootstrapped(model):
    pylm.set_seed(1)
    result = pylm.durbinWatsonTest(model, 2, reps=50)
    return [result["dw"], result["p"]]


def figures(test):
    return [*test["statistic"], *test["parameter"], np.asarray(test["p.value"]).item()]


SCALE_FREE = {
    "bptest": lambda m: figures(pylm.bptest(m)),
    "bptest-formula": lambda m: figures(pylm.bptest(m, "~ z + f", studentize=False)),
    "ncvTest": lambda m: pylm.ncvTest(m)["p"],
    "ncvTest-formula": lambda m: pylm.ncvTest(m, "~ x")["p"],
    "dwtest": lambda m: pylm.dwtest(m).p_value,
    "dwtest-normal": lambda m: pylm.dwtest(m, "~ z", exact=False).p_value,
    "bgtest": lambda m: figures(pylm.bgtest(m, 2, type="F", fill=None)),
    "durbinWatsonTest": bootstrapped,
    "resettest": lambda m: figures(pylm.resettest(m)),
    "resettest-regressor": lambda m: figures(pylm.resettest(m, 2, "regressor")),
    "outlierTest": lambda m: pylm.outlierTest(m)["bonf.p"],
    "boxcox": lambda m: np.diff(pylm.boxcox(m, [-1, 0, 2], plotit=False)["y"]),
    "Anova": lambda m: pylm.Anova(m)["f", "F value"],
    "linearHypothesis": lambda m: pylm.linearHypothesis(m, "fb = fc", singular_ok=True)[1, "F"],
    "coeftest": lambda m: pylm.coeftest(m)["fb", "t value"],
}
EVERY = SCALE_FREE | {
    **{kind: lambda m, kind=kind: pylm.vcovHC(m, kind) for kind in ("const", "HC0", "HC1", "HC3", "HC5")},
    "hccm": pylm.hccm,
    "resettest-vcov": lambda m: figures(pylm.resettest(m, vcov=pylm.vcovHC)),
}
OF_FULL_RANK = {
    "vif": pylm.vif,
    "waldtest": lambda m: pylm.waldtest(m, "x", vcov=pylm.vcovHC)[1, "F"],
    "lrtest": lambda m: pylm.lrtest(m)[1, "Chisq"],
}


def assert_agree(measure, left, right):
    np.testing.assert_allclose(np.asarray(measure(left)), np.asarray(measure(right)), rtol=1e-7)


@pytest.mark.parametrize("name", EVERY | OF_FULL_RANK)
def test_rows_of_weight_zero_missing_or_outside_the_subset_do_not_count(name, sample):
    d, measure = sample(), (EVERY | OF_FULL_RANK)[name]
    is_out = d.index.isin([0, 7, 30])
    expected = lm("y ~ x + f", d[~is_out], weights="w")
    assert_agree(measure, lm("y ~ x + f", d.assign(w=d.w.mask(is_out, 0)), weights="w"), expected)
    assert_agree(measure, lm("y ~ x + f", d, subset=~is_out, weights="w"), expected)
    gapped = d.assign(x=d.x.mask(is_out))
    assert_agree(measure, lm("y ~ x + f", gapped, weights="w", na_action=na_exclude), expected)


@pytest.mark.parametrize("name", EVERY | OF_FULL_RANK)
def test_equal_weights_are_no_weights(name, sample):
    d = sample(1)
    assert_agree((EVERY | OF_FULL_RANK)[name], lm("y ~ x + f", d, weights="0 * w + 25"), lm("y ~ x + f", d))


@pytest.mark.parametrize("name", EVERY)
def test_an_aliased_column_changes_nothing(name, sample):
    d = sample(2)
    assert_agree(EVERY[name], lm("y ~ x + I(2 * x) + f", d), lm("y ~ x + f", d))


@pytest.mark.parametrize("name", SCALE_FREE)
@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_the_scale_of_the_response_does_not_matter(name, scale, sample):
    d = sample(3)
    assert_agree(SCALE_FREE[name], lm("y ~ x + f", d.assign(y=d.y * scale)), lm("y ~ x + f", d))


@pytest.mark.parametrize("name", ["bptest", "dwtest", "bgtest", "resettest-regressor", "HC3", "Anova"])
def test_an_offset_is_taken_from_the_response(name, sample):
    d = sample(4)
    assert_agree(EVERY[name], lm("y ~ x + f + offset(z)", d), lm("I(y - z) ~ x + f", d))


@pytest.mark.parametrize("name", ["dwtest", "bgtest", "durbinWatsonTest", "HC3"])
def test_a_weighted_fit_is_the_plain_fit_of_scaled_rows(name, sample):
    d = sample(5).assign(r=lambda d: np.sqrt(d.w))
    assert_agree(EVERY[name], lm("y ~ x", d, weights="w"), lm("I(r * y) ~ 0 + r + I(r * x)", d))


@pytest.mark.parametrize("name", EVERY)
def test_blocks_of_rows_give_what_one_block_gives(name, sample, monkeypatch):
    model = lm("y ~ x + f", sample(6), weights="w")
    expected = np.asarray(EVERY[name](model))
    monkeypatch.setattr(columns, "MIN_BLOCK_ROWS", 59 if name == "dwtest-normal" else 7)
    monkeypatch.setattr(columns, "BLOCK_CELLS", 1)
    monkeypatch.setattr(durbin_watson, "_BATCH_CELLS", 1)
    np.testing.assert_allclose(np.asarray(EVERY[name](model)), expected, rtol=1e-9)


def test_reset_survives_a_response_far_from_zero(sample):
    d = sample(7)
    assert_agree(EVERY["resettest"], lm("I(y + 1e6) ~ x + f", d), lm("y ~ x + f", d))


def test_reset_counts_only_the_powers_that_are_new(sample):
    assert pylm.resettest("y ~ x + I(0 + (z > 0))", type="regressor", data=sample())["parameter"][0] == 2


def test_side_variables_pair_up_with_the_rows_of_the_fit(sample):
    d = sample(8)
    model = lm("y ~ x", d[d.z > -1])
    expected = figures(pylm.bptest(model, "~ z"))
    for data in (d, d[::-1], d[d.z > -1].reset_index(drop=True)):
        np.testing.assert_allclose(figures(pylm.bptest(model, "~ z", data=data)), expected)
    by_vector, by_formula = (pylm.dwtest(model, key).p_value for key in (d.z[::-1], "~ z"))
    assert by_vector == by_formula
    assert pylm.bptest(model, "~ fitted(model)", False)["statistic"][0] == pytest.approx(
        pylm.ncvTest(model)["ChiSquare"]
    )


@pytest.mark.parametrize("name", ["coeftest", "Anova", "ncvTest", "outlierTest", "dwt", "bgtest"])
def test_results_pickle(name, sample):
    result = getattr(pylm, name)(lm("y ~ x + f", sample()))
    assert repr(pickle.loads(pickle.dumps(result))) == repr(result)
