import pickle

import numpy as np
import pytest

from pylm import PylmError, coef, getInitial, nls, nlsLM, selfStart, sortedXyData
from pylm.datasets import trees
from pylm.nonlinear.starts.starters import STARTERS

# The range of each parameter, for inputs from 0 to 12.
RANGES = {
    "SSasymp": [(5, 20), (30, 80), (-1.5, 0)],
    "SSasympOff": [(-50, -5), (-1.5, 0), (-2, 1)],
    "SSasympOrig": [(5, 50), (-2, 1)],
    "SSbiexp": [(10, 30), (0, 1), (3, 10), (-2.5, -1.5)],
    "SSfol": [(-2.5, -1.5), (-0.5, 1), (-4, -3)],
    "SSfpl": [(40, 60), (-10, 20), (3, 9), (0.3, 2)],
    "SSgompertz": [(10, 50), (1, 30), (0.4, 0.75)],
    "SSlogis": [(10, 50), (2, 10), (0.3, 2)],
    "SSmicmen": [(10, 200), (0.05, 10)],
    "SSweibull": [(30, 50), (15, 28), (-4, -2.5), (1.8, 3)],
}


def sample(name, seed, count, noise):
    rng, model = np.random.default_rng(seed), STARTERS[name]
    truth, x = rng.uniform(*np.transpose(RANGES[name])), 12 * np.linspace(0, 1, count) ** 1.5
    y = np.asarray(model(*[4.0] * (name == "SSfol"), x, *truth))
    formula = f"y ~ {name}({'4, ' * (name == 'SSfol')}x, {', '.join(model.parameters)})"
    return formula, {"x": x, "y": y + rng.normal(0, noise * np.ptp(y), count)}, truth


@pytest.mark.parametrize("name", STARTERS)
@pytest.mark.parametrize("seed", range(6))
def test_a_self_start_reaches_the_minimum_that_the_truth_leads_to(name, seed):
    formula, data, truth = sample(name, seed, (15, 40, 200)[seed % 3], 0.01)
    best = nlsLM(formula, data, dict(zip(STARTERS[name].parameters, truth)))
    np.testing.assert_allclose(coef(nls(formula, data)), coef(best), rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize("name", STARTERS)
def test_data_with_no_noise_give_back_their_parameters(name):
    formula, data, truth = sample(name, 0, 12, 0)
    np.testing.assert_allclose(coef(nlsLM(formula, data)), truth, rtol=1e-8)


def test_the_units_of_the_input_do_not_matter():
    formula, data, _ = sample("SSlogis", 0, 20, 0.02)
    top, middle, width = getInitial(formula, data)
    moved = getInitial(formula, data | {"x": 1e6 + 1e3 * data["x"]})
    np.testing.assert_allclose(moved, [top, 1e6 + 1e3 * middle, 1e3 * width], rtol=1e-6)


@pytest.mark.parametrize("model", ["~ a * x^b", lambda x, a, b: a * x**b])
def test_the_users_own(model):
    def initial(mCall, LHS, data):
        xy = sortedXyData(mCall["x"], LHS, data)
        slope, height = np.polyfit(np.log(xy["x"]), np.log(xy["y"]), 1)
        return {mCall["b"]: slope, mCall["a"]: np.exp(height)}

    power = selfStart(model, initial, ["a", "b"])
    fit = pickle.loads(pickle.dumps(nls("Volume ~ power(Girth/12, b = p, a = size)", trees)))
    plain = nls("Volume ~ size * (Girth/12)^p", trees, {"size": 20, "p": 2})
    assert list(coef(fit).names) == ["size", "p"]
    np.testing.assert_allclose(coef(fit), coef(plain), rtol=1e-5)
    assert power(3.0, 2, 2) == 18


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: nls("y ~ SSmicmen(x, a, b)", {"x": [1, 2, 3, 4], "y": [2, 4, 6, 8]}), "may lack its shape"),
        (lambda: nls("Volume ~ SSmicmen(Girth, 100, b)", trees), "a name of its own"),
        (lambda: nls("Volume ~ SSmicmen(Girth, a)", trees), "missing a required argument: 'K'"),
        (lambda: getInitial("Volume ~ a * Girth", trees), "no 'getInitial' method"),
        (lambda: selfStart("~ a * x", print, ["b"]), "'b' is not one"),
        (lambda: selfStart("~ a * x", None, ["a"]), "'initial' must be a function"),
    ],
)
def test_refusals(attempt, message):
    with pytest.raises(PylmError, match=message):
        attempt()
