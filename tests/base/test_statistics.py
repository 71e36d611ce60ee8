"""Descriptive statistics and distributions, on random input. R's printed text is in tests/conformance."""

import numpy as np
import pytest
from scipy import stats

import pylm
from pylm import PylmError, PylmWarning

pytestmark = pytest.mark.filterwarnings("error")

# numpy's names for the nine definitions of Hyndman and Fan (1996).
QUANTILE_TYPES = [
    "inverted_cdf",
    "averaged_inverted_cdf",
    "closest_observation",
    "interpolated_inverted_cdf",
    "hazen",
    "weibull",
    "linear",
    "median_unbiased",
    "normal_unbiased",
]
LAWS = {"norm": (stats.norm, 2), "t": (stats.t, 1), "chisq": (stats.chi2, 1), "f": (stats.f, 2)}


@pytest.fixture(params=range(5))
def rng(request):
    return np.random.default_rng(request.param)


def test_quantiles_of_every_type(rng):
    x, probs = rng.normal(size=rng.integers(2, 60)), [0, *rng.uniform(size=7), 1]
    for type, method in enumerate(QUANTILE_TYPES, 1):
        np.testing.assert_allclose(pylm.quantile(x, probs, type=type), np.quantile(x, probs, method=method))


def test_moments_survive_a_large_offset(rng):
    x, y = rng.integers(0, 100, (2, 50)).astype(float)
    assert pylm.var(x + 1e12) == pytest.approx(x.var(ddof=1), rel=1e-9)
    assert pylm.cor(x + 1e12, y) == pytest.approx(np.corrcoef(x, y)[0, 1], rel=1e-9)
    np.testing.assert_allclose(np.ravel(pylm.scale(x)), stats.zscore(x, ddof=1))


def test_ranks_and_rank_correlations_with_ties(rng):
    x, y = rng.integers(0, 8, (2, 40))
    for ours, theirs in {"average": "average", "min": "min", "max": "max", "first": "ordinal"}.items():
        np.testing.assert_array_equal(pylm.rank(x, ties_method=ours), stats.rankdata(x, theirs))
    assert pylm.cor(x, y, method="spearman") == pytest.approx(stats.spearmanr(x, y).statistic)
    assert pylm.cor(x, y, method="kendall") == pytest.approx(stats.kendalltau(x, y).statistic)


@pytest.mark.parametrize("name", ["mean", "median", "sd", "var"])
def test_na_spreads_unless_removed(name, rng):
    statistic, x = getattr(pylm, name), rng.normal(size=9)
    holed = np.insert(x, 4, np.nan)
    assert np.isnan(statistic(holed))
    assert statistic(holed, na_rm=True) == pytest.approx(statistic(x))


@pytest.mark.parametrize("name", ["median", "quantile", "IQR", "sort", "rank", "scale", "summary", "factor"])
def test_the_users_array_is_left_alone(name, rng):
    x = rng.normal(size=20)
    before = x.copy()
    getattr(pylm, name)(x)
    np.testing.assert_array_equal(x, before)


@pytest.mark.parametrize("name", LAWS)
def test_distributions(name, rng):
    family, count = LAWS[name]
    parameters, probs = rng.uniform(0.5, 30, count), rng.uniform(size=20)
    density, area, quantile = (getattr(pylm, letter + name) for letter in "dpq")
    x = quantile(probs, *parameters)
    np.testing.assert_allclose(family.cdf(x, *parameters), probs)
    np.testing.assert_allclose(area(x, *parameters, lower_tail=False), 1 - probs)
    np.testing.assert_allclose(density(x, *parameters), family.pdf(x, *parameters))


@pytest.mark.parametrize("name", LAWS)
def test_tails_too_small_for_a_float_invert_on_the_log_scale(name, rng):
    parameters, logs = rng.uniform(20, 40, LAWS[name][1]), -rng.uniform(800, 2000, 3)
    x = getattr(pylm, "q" + name)(logs, *parameters, lower_tail=False, log_p=True)
    np.testing.assert_allclose(getattr(pylm, "p" + name)(x, *parameters, lower_tail=False, log_p=True), logs)


def test_a_bad_parameter_gives_nan_and_rs_warning():
    with pytest.warns(PylmWarning, match="NaNs produced"):
        assert np.isnan(pylm.qt(0.5, -1))


def test_solve_inverts(rng):
    matrix = rng.normal(size=(6, 6))
    np.testing.assert_allclose(pylm.solve(pylm.crossprod(matrix)) @ matrix.T @ matrix, np.eye(6), atol=1e-8)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pylm.quantile([1, np.nan]), "missing values"),
        (lambda: pylm.quantile([1, 2], 50), "outside"),
        (lambda: pylm.quantile([1, 2], type=10), "type"),
        (lambda: pylm.cor([1, 2, 3], [1, 2]), "incompatible dimensions"),
        (lambda: pylm.sd(["a", "b"]), "numeric"),
        (lambda: pylm.solve([[1, 2], [2, 4]]), "singular"),
        (lambda: pylm.seq(1, 5, by=-1), "wrong sign"),
        (lambda: pylm.rep(1, 10**12), "rep"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(PylmError, match=message):
        call()
