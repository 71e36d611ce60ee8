"""Each shortcut against the definition that it stands for."""

import sys

import numpy as np
import pytest
from scipy import integrate, special

import pylm
from pylm import deviance, lm
from pylm.inference.regression.quadratic_forms import tails_at_zero


@pytest.mark.parametrize("seed", range(5))
def test_type_two_sums_compare_fits(seed, sample):
    d = sample(seed)

    def left(terms):
        return deviance(lm(f"y ~ {terms}", d, weights="w"))

    table = pylm.Anova(lm("y ~ x * f + z", d, weights="w"))
    assert table["x", "Sum Sq"] == pytest.approx(left("f + z") - left("x + f + z"))
    assert table["z", "Sum Sq"] == pytest.approx(left("x * f") - left("x * f + z"))
    assert table["x:f", "Sum Sq"] == pytest.approx(left("x + f + z") - left("x * f + z"))


def test_a_hypothesis_compares_with_the_restricted_fit(sample):
    d = sample()
    table = pylm.linearHypothesis(lm("y ~ x + z", d), "2*x + z = 3")
    assert table[0, "RSS"] == pytest.approx(deviance(lm("y ~ I(x - 2 * z) + offset(3 * z)", d)))
    assert table.value[0, 0] ** 2 / table.vcov[0, 0] == pytest.approx(table[1, "F"])


@pytest.mark.parametrize(
    ("text", "row", "target"),
    [
        ("1e-3 x = 2.5E2", [0, 1e-3, 0, 0], 250),
        ("x + x - 1 = - -I(z - 1)", [0, 2, -1, 0], 1),
        ("I(z-1)+3*x:I(z - 1)", [0, 0, 1, 3], 0),
        ("4 = (Intercept)\n+ .5x", [-1, -0.5, 0, 0], -4),
    ],
)
def test_equations_read_as_their_matrices(text, row, target, sample):
    model = lm("y ~ x * I(z - 1)", sample())
    read, given = pylm.linearHypothesis(model, text), pylm.linearHypothesis(model, row, target)
    assert read.value[0, 0] == pytest.approx(given.value[0, 0])


def test_a_covariance_matrix_is_matched_by_name(sample):
    model = lm("y ~ x + z", sample())
    covariance = pylm.vcovHC(model)
    expected = pylm.coeftest(model, covariance)
    for other in (covariance.to_pandas().iloc[::-1, ::-1], np.asarray(covariance).tolist()):
        np.testing.assert_array_equal(pylm.coeftest(model, other), expected)


@pytest.mark.parametrize("seed", range(20))
def test_tails_agree_with_imhofs_integral(seed):
    rng = np.random.default_rng(seed)
    weights = 2 * np.cos(rng.uniform(0, np.pi, rng.choice([12, 40, 97]))) + rng.normal(0, 0.2)

    def integrand(u):
        return np.sin(np.arctan(weights * u).sum() / 2) / u * np.exp(-np.log1p((weights * u) ** 2).sum() / 4)

    above = 0.5 + integrate.quad(integrand, 0, np.inf, epsabs=1e-12, epsrel=1e-12)[0] / np.pi
    assert tails_at_zero(weights) == pytest.approx((1 - above, above), abs=1e-10)


@pytest.mark.parametrize("counts", [(1, 1), (1, 90), (2, 3), (60, 30), (500, 3000)])
@pytest.mark.parametrize("ratio", [1e-12, 1e-3, 0.3, 1, 50])
def test_far_tails_agree_with_the_beta_distribution(counts, ratio):
    below, above = tails_at_zero(np.repeat([1.0, -ratio], counts))
    a, b = counts[0] / 2, counts[1] / 2
    assert below == pytest.approx(special.betainc(a, b, ratio / (1 + ratio)), rel=1e-9, abs=1e-300)
    assert above == pytest.approx(special.betaincc(a, b, ratio / (1 + ratio)), rel=1e-9, abs=1e-300)


def test_exact_and_normal_p_values_meet_on_many_rows(sample):
    model = lm("y ~ x + z + f", sample(count=400))
    assert pylm.dwtest(model, exact=True).p_value == pytest.approx(pylm.dwtest(model).p_value, abs=1e-3)


def test_bptest_holds_its_level_when_the_weights_are_right(sample):
    fits = (lm("y ~ x + z + f", sample(seed, 300), weights="100 / x^2") for seed in range(200))
    assert 0.01 < np.mean([pylm.bptest(fit).p_value.item() < 0.05 for fit in fits]) < 0.1


def test_boxcox_is_the_likelihood_of_the_transformed_response(sample):
    d = sample()
    profile = pylm.boxcox("y ~ x + f", [0, 1e-9, 2], plotit=False, data=d, weights="w")["y"]
    logs, squares = (float(pylm.logLik(lm(f"{y} ~ x + f", d, weights="w"))) for y in ("log(y)", "I(y^2/2)"))
    assert profile[2] - profile[0] == pytest.approx(squares - logs + 2 * np.log(d.y).sum())
    assert profile[1] == pytest.approx(profile[0], abs=1e-7)


def test_boxcox_marks_its_interval():
    pyplot = pytest.importorskip("matplotlib.pyplot")
    pyplot.switch_backend("agg")
    pylm.boxcox("dist ~ speed", data=pylm.datasets.cars)
    marks = sorted(segment[0, 0] for segment in pyplot.gca().collections[-1].get_segments())
    pyplot.close("all")
    assert marks == pytest.approx([0.22, 0.42, 0.67], abs=0.01)


def test_boxcox_needs_matplotlib_only_to_plot(sample, monkeypatch):
    for module in ("matplotlib", "matplotlib.pyplot"):
        monkeypatch.setitem(sys.modules, module, None)
    model = lm("y ~ x", sample())
    assert len(pylm.boxcox(model, plotit=False, interp=True)["x"]) == 100
    with pytest.raises(ImportError, match="plotit=False"):
        pylm.boxcox(model)
