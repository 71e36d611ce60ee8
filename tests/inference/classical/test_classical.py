"""The classical tests against scipy's, on random samples. R's printed text is in tests/conformance."""

import numpy as np
import pytest
from scipy import stats

from pylm import PylmError, PylmWarning, cor_test, lm, shapiro_test, summary, t_test, var_test

pytestmark = pytest.mark.filterwarnings("error")

SIDES = {"two.sided": "two-sided", "less": "less", "greater": "greater"}


@pytest.fixture(params=range(6))
def samples(request):
    rng = np.random.default_rng(request.param)
    x = rng.normal(0.3, 2, rng.integers(5, 40))
    return x, 0.2 * x + rng.exponential(size=len(x))


def figures(test):
    return pytest.approx([float(test.statistic), test.p_value], rel=1e-9)


@pytest.mark.parametrize("side", SIDES)
def test_t_tests(samples, side):
    x, y = samples
    pairs = [
        (t_test(x, None, side, mu=1), stats.ttest_1samp(x, 1, alternative=SIDES[side])),
        (t_test(x, y, side, paired=True), stats.ttest_rel(x, y, alternative=SIDES[side])),
        (t_test(x, y[2:], side), stats.ttest_ind(x, y[2:], equal_var=False, alternative=SIDES[side])),
        (t_test(x, y[2:], side, var_equal=True), stats.ttest_ind(x, y[2:], alternative=SIDES[side])),
    ]
    for ours, theirs in pairs:
        assert list(theirs) == figures(ours)
        np.testing.assert_allclose(ours.conf_int, theirs.confidence_interval())


@pytest.mark.parametrize("side", SIDES)
def test_correlation_tests(samples, side):
    others = {
        "pearson": stats.pearsonr(*samples, alternative=SIDES[side]),
        "kendall": stats.kendalltau(*samples, alternative=SIDES[side], method="exact"),
        "spearman": stats.spearmanr(*samples, alternative=SIDES[side]),
    }
    for method, theirs in others.items():
        ours = cor_test(*samples, side, method, exact=method == "kendall")
        assert [float(ours.estimate), ours.p_value] == pytest.approx(list(theirs), rel=1e-8)


@pytest.mark.parametrize("size", [3, 4, 5, 6, 11, 12, 100, 5000])
def test_shapiro_wilk(size):
    x = np.random.default_rng(size).standard_t(20, size)
    ours = shapiro_test(x)
    assert [float(ours.statistic), ours.p_value] == pytest.approx(list(stats.shapiro(x)), rel=1e-4)
    assert [float(ours.statistic), ours.p_value] == figures(shapiro_test(5 - 1e100 * x))


def test_the_tests_agree_with_a_regression(samples):
    x, y = samples
    assert cor_test(x, y).p_value == pytest.approx(summary(lm("y ~ x")).coefficients[1, 3])
    data = {"value": np.concatenate(samples), "group": np.repeat(["a", "b"], len(x))}
    assert t_test("value ~ group", data=data, var_equal=True).p_value == pytest.approx(
        summary(lm("value ~ group", data)).coefficients[1, 3]
    )


def test_an_interval_ends_where_the_test_begins_to_reject(samples):
    for end in t_test(*samples, conf_level=0.9).conf_int:
        assert t_test(*samples, mu=end).p_value == pytest.approx(0.1)
    for end in var_test(*samples, conf_level=0.9).conf_int:
        assert var_test(*samples, ratio=end).p_value == pytest.approx(0.1)


@pytest.mark.parametrize("test", [t_test, cor_test, var_test])
def test_missing_values_are_left_out(samples, test):
    holed = [np.insert(sample, 2, np.nan) for sample in samples]
    whole = test(*samples)
    assert [float(whole.statistic), whole.p_value] == figures(test(*holed))


def test_ties_rule_out_an_exact_test():
    with pytest.warns(PylmWarning, match="ties"):
        cor_test([1, 1, 2, 3], [1, 2, 3, 5], method="kendall")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: t_test([1]), "not enough 'x'"),
        (lambda: t_test([2, 2, 2]), "essentially constant"),
        (lambda: t_test(["a", "b"]), "numeric"),
        (lambda: t_test([1, 2], paired=True), "'y' is missing"),
        (lambda: t_test([1, 2], conf_level=95), "between 0 and 1"),
        (lambda: t_test([1, 2], alternative="both"), "should be one of"),
        (lambda: t_test("y ~ g", data={"y": [1, 2, 3], "g": list("abc")}), "exactly 2 levels"),
        (lambda: cor_test([1, 2, 3], [1, 2]), "same length"),
        (lambda: cor_test([1, 2], [1, 3]), "not enough finite"),
        (lambda: var_test([1, 2], [1, 3], ratio=0), "positive"),
        (lambda: shapiro_test([1, 2]), "between 3 and 5000"),
        (lambda: shapiro_test(np.arange(5001)), "between 3 and 5000"),
        (lambda: shapiro_test([1, 1, 1]), "identical"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(PylmError, match=message):
        call()
