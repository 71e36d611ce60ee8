import tracemalloc

import numpy as np
import pandas as pd
import pytest

import pylm
from pylm import PylmError, coef, influence_measures, lm, lm_influence, model_matrix, sigma, vcov
from pylm.datasets import cars
from tests.linear.designs import unbalanced

FORMULA = "y ~ x + z + twin + b + offset(u)"
BY_ROW = ("hatvalues", "rstandard", "rstudent", "cooks_distance", "dffits", "covratio", "dfbeta", "dfbetas")


@pytest.mark.parametrize("seed", range(6))
def test_each_measure_is_what_leaving_the_row_out_gives(seed):
    data = unbalanced(seed, 25).assign(**({} if seed % 2 else {"w": 1}))
    fit = lm(FORMULA, data, weights="w")
    found = {name: getattr(fit, name)().to_pandas() for name in BY_ROW}
    estimates, covariance = np.asarray(coef(fit, complete=False)), np.asarray(vcov(fit, complete=False))
    columns = np.asarray(model_matrix(fit))[:, ~np.isnan(np.asarray(coef(fit)))]
    assert list(found["hatvalues"].index) == list(data.index[data.w > 0])
    for row in found["hatvalues"].index:
        rest, x, root = lm(FORMULA, data.drop(row), weights="w"), columns[row], np.sqrt(data.w[row])
        change, ratio = estimates - np.asarray(coef(rest, complete=False)), sigma(rest) / sigma(fit)
        hat, error = root**2 * (x @ covariance @ x) / sigma(fit) ** 2, root * fit.residuals()[row]
        expected = {
            "hatvalues": hat,
            "rstandard": error / sigma(fit) / np.sqrt(1 - hat),
            "rstudent": error / sigma(rest) / np.sqrt(1 - hat),
            "cooks_distance": change @ np.linalg.solve(covariance, change) / fit.rank,
            "dffits": root * (x @ change) / sigma(rest) / np.sqrt(hat),
            "covratio": np.linalg.det(np.asarray(vcov(rest, complete=False))) / np.linalg.det(covariance),
            "dfbeta": change,
            "dfbetas": change / np.sqrt(covariance.diagonal()) / ratio,
        }
        for name, value in expected.items():
            np.testing.assert_allclose(found[name].loc[row], value, rtol=1e-8, atol=1e-12, err_msg=name)


@pytest.mark.parametrize("name", BY_ROW)
def test_excluded_rows_and_zero_weights_leave_the_others_in_place(name):
    data = unbalanced(7)
    data.loc[[3, 20], "x"], data.loc[[3, 20], "w"] = np.nan, 1
    padded, bare = (
        getattr(pylm, name)(lm(FORMULA, data, weights="w", na_action=action)).to_pandas()
        for action in (pylm.na_exclude, pylm.na_omit)
    )
    assert list(padded.index) == list(data.index[data.w > 0])
    np.testing.assert_allclose(padded.drop([3, 20]), bare)


@pytest.mark.parametrize("unit", [1e-300, 1e300])
def test_the_table_does_not_depend_on_the_unit(unit):
    plain, scaled = (
        influence_measures(lm("dist ~ speed", d)) for d in (cars, cars.assign(dist=cars.dist * unit))
    )
    np.testing.assert_allclose(scaled["infmat"], plain["infmat"])


def test_a_far_row_keeps_a_leverage_under_one():
    fit = lm("y ~ x", {"x": [1, 2, 3, 4, 1e6], "y": [1, 3, 2, 5, 4]})
    assert 1 - fit.hatvalues()[4] == pytest.approx(5 / (1e6 - 2.5) ** 2, rel=1e-3)


def test_memory_is_a_few_times_the_result():
    values = np.random.default_rng(0).normal(size=(100_000, 6))
    fit = lm("y ~ .", pd.DataFrame(values, columns=list("yabcde")))
    tracemalloc.start()
    table = influence_measures(fit)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert table["infmat"][:, "hat"].sum() == pytest.approx(6)
    assert peak < 4 * table["infmat"].nbytes


def test_changing_a_result_changes_no_other():
    fit = lm("dist ~ speed", cars)
    parts, before = lm_influence(fit), str(fit.dfbetas())
    for name in parts:
        parts[name][:] = 0
    assert str(fit.dfbetas(parts)) == before


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda fit: pylm.hatvalues(cars), "pass a linear model"),
        (lambda fit: fit.rstudent(lm_influence(lm("speed ~ dist", cars))), "'infl' must be"),
        (lambda fit: fit.rstudent(res=[1, 2]), "'res' has 2 values"),
        (lambda fit: fit.cooks_distance(sd="1"), "'sd' must be numeric"),
        (lambda fit: fit.rstandard(type="raw"), "'type' should be one of"),
        (lambda fit: fit.update("cbind(dist, speed^2) ~ .").dfbeta(), "multiple responses"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(PylmError, match=words):
        call(lm("dist ~ speed", cars))
