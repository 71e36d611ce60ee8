import numpy as np
import pytest

from pylm import PylmError, coef, confint, fitted, lm, nls, predict, vcov
from pylm.datasets import Puromycin, cars

START = {"Vm": 200, "K": 0.1}


@pytest.mark.parametrize("interval", ["confidence", "prediction"])
def test_intervals_of_a_linear_model_are_those_of_lm(interval):
    new = {"speed": [3, 15, 40]}
    curve = predict(
        nls("dist ~ a + b * speed", cars, {"a": 1, "b": 1}), new, True, interval=interval, level=0.9
    )
    line = predict(lm("dist ~ speed", cars), new, True, interval=interval, level=0.9)
    for name in line:
        np.testing.assert_allclose(curve[name], line[name], rtol=1e-6)


@pytest.mark.parametrize("right", ["Vm * conc/(K + conc)", "rate_at(conc, Vm, K)", "SSmicmen(conc, Vm, K)"])
def test_standard_errors_follow_the_delta_method(right):
    rate_at = lambda x, top, half: top * x / (half + x)  # noqa: E731, F841
    fit, x = nls(f"rate ~ {right}", Puromycin, START), np.array([0, 0.1, 2])
    top, half = coef(fit)
    gradient = np.array([x / (half + x), -top * x / (half + x) ** 2])
    expected = np.sqrt(np.diag(gradient.T @ np.asarray(vcov(fit)) @ gradient))
    np.testing.assert_allclose(predict(fit, {"conc": x}, se_fit=True)["se.fit"], expected, rtol=1e-7)


@pytest.mark.parametrize("index", ["state", "factor(state)", "as.numeric(state)", "as.character(state)"])
def test_new_rows_use_the_levels_and_means_of_the_fit(index):
    formula = f"rate ~ Vm[{index}] * conc/(K + conc/mean(conc))"
    fit = nls(formula, Puromycin, {"Vm": [600, 500], "K": 0.2})
    assert predict(fit, {"conc": 1.1, "state": "untreated"})[0] == pytest.approx(fitted(fit)[-1])
    with pytest.raises(PylmError, match="new level other"):
        predict(fit, {"conc": 1.1, "state": "other"})


def test_a_missing_predictor_gives_na_and_an_undefined_value_nan():
    fit = nls("rate ~ a * conc^b", Puromycin, {"a": 200, "b": 0.3})
    assert repr(predict(fit, {"conc": [None, -1]})) == "[1]  NA NaN"
    with pytest.raises(PylmError, match="'conc' not found in newdata"):
        predict(fit, {"dose": [1]})


def test_a_model_that_mixes_rows_predicts_only_its_own():
    fit = nls("rate ~ a * conc^b/mean(conc^b)", Puromycin, {"a": 120, "b": 0.3})
    np.testing.assert_allclose(predict(fit, Puromycin), fitted(fit))
    with pytest.raises(PylmError, match="depends on the other rows"):
        predict(fit, Puromycin.head(3))


def test_a_function_that_has_changed_is_refused():
    unit = [1.0]
    rate_at = lambda x, top, half: unit[0] * top * x / (half + x)  # noqa: E731, F841
    fit = nls("rate ~ rate_at(conc, Vm, K)", Puromycin, START)
    before = repr(fitted(fit))
    unit[0] = 2.0
    assert repr(fitted(fit)) == before
    for use in (lambda: predict(fit, {"conc": 1}), lambda: confint(fit)):
        with pytest.raises(PylmError, match="rate_at is random, or reads a variable that has changed"):
            use()
