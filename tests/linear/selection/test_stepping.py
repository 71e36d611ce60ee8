import pickle

import numpy as np
import pytest

from pylm import PylmError, add1, aov, coef, drop1, extractAIC, formula, lm, step, stepAIC
from pylm.datasets import airquality, mtcars
from tests.linear.designs import unbalanced

UPPER = "~ (x + z + a + b)^2 + u"


@pytest.mark.parametrize("seed", range(12))
def test_the_search_ends_where_no_single_change_helps(seed):
    data = unbalanced(seed, 60)
    start = lm(("y ~ 1", "y ~ a * b + u", "y ~ z + b:x")[seed % 3], data, weights="w" if seed % 2 else None)
    final = step(start, UPPER, trace=0, keep=lambda fit, aic: extractAIC(fit)[1])
    path = np.asarray(final["anova"]["AIC"])
    assert (np.diff(path) < 1e-7).all()
    np.testing.assert_allclose(np.asarray(final["keep"])[0], path)
    for table in (drop1(final), add1(final, UPPER)):
        assert table["AIC"].min() == pytest.approx(path[-1])


def test_rows_of_weight_zero_do_not_count(capsys):
    data, traces = unbalanced(4), []
    for rows in (data, data[data.w > 0]):
        step(lm("y ~ z + u", rows, weights="w"), UPPER)
        traces.append(capsys.readouterr().out)
    assert "+ x" in traces[0]
    assert traces[0] == traces[1]


@pytest.mark.parametrize("right", ["wt + hp", "wt + hp + gear"])
def test_the_start_is_left_alone_and_the_end_pickles(right):
    start = aov(f"mpg ~ {right}", mtcars)
    final = start.stepAIC(trace=False)
    final["anova"]["AIC"][0] = 0
    copy = pickle.loads(pickle.dumps(final))
    assert "anova" not in start
    assert type(copy) is type(start)
    assert copy["anova"]["AIC"][0] == pytest.approx(extractAIC(start)[1])
    assert str(coef(copy)) == str(coef(lm(formula(final), mtcars)))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"direction": "sideways"}, "'direction' should be one of"),
        ({"scope": {"top": "~ ."}}, "'lower' and 'upper'"),
        ({"steps": "all"}, "'steps' must be a number"),
        ({"keep": 3}, "'keep' must be a function"),
        ({"scope": "~ . + Ozone"}, "number of rows in use has changed"),
    ],
)
@pytest.mark.filterwarnings("ignore:using the")
def test_refusals(arguments, words):
    for search in (step, stepAIC):
        with pytest.raises(PylmError, match=words):
            search(lm("Temp ~ Wind", airquality), trace=0, **arguments)
