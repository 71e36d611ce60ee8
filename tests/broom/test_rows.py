"""What broom's recorded tables do not show: which rows are joined, refusals, and where pylm departs."""

import numpy as np
import pandas as pd
import polars
import pytest

import pylm
from pylm import PylmError, augment, glance, lm, nls, tidy
from pylm.datasets import airquality, cars, mtcars


@pytest.mark.parametrize("seed", range(8))
def test_every_row_gets_its_own_results(seed):
    generator = np.random.default_rng(seed)
    data = pd.DataFrame(generator.normal(size=(30, 3)), generator.permutation(30) + 5, ["y", "x", "z"])
    data = data.mask(generator.random(data.shape) < 0.1).assign(w=generator.integers(0, 4, 30))
    before = data.copy()
    choices = {"subset": "z > -1" if seed & 1 else None, "na_action": "na.exclude" if seed & 2 else "na.omit"}
    fit = (
        nls("y ~ a + b * x", data, {"a": 0, "b": 1}, **choices)
        if seed & 4
        else lm("y ~ x", data, weights="w", **choices)
    )
    intercept, slope = fit.coef()
    for table in (augment(fit), augment(fit, data), augment(fit, newdata=data)):
        rows = table.dropna(subset=["x", "y", ".fitted"])
        assert len(rows) >= fit.nobs()
        np.testing.assert_allclose(rows[".fitted"], intercept + slope * data["x"][rows.index])
        if ".resid" in rows:
            np.testing.assert_allclose(rows[".resid"], rows["y"] - rows[".fitted"])
    pd.testing.assert_frame_equal(data, before)


def test_the_whole_table_may_be_passed_where_rows_were_dropped():
    table = augment(lm("Ozone ~ Wind", airquality), airquality)
    assert table.index.equals(airquality.dropna(subset="Ozone").index)


def test_a_polars_table_gives_a_dataframe():
    data = polars.from_pandas(cars)
    assert list(augment(lm("dist ~ speed", data), data).columns[:3]) == ["speed", "dist", ".fitted"]


def test_other_rows_are_refused():
    fit = lm("mpg ~ wt", mtcars)
    with pytest.raises(PylmError, match="pass newdata="):
        augment(fit, mtcars[:5])
    with pytest.raises(PylmError, match="not those of the fit"):
        augment(fit, mtcars.sort_values("wt"))
    with pytest.raises(PylmError, match="not those of the fit"):
        augment(lm("dist ~ speed", cars), cars.sort_values("dist"))


def test_leaving_out_a_row_of_no_weight_leaves_sigma_as_it_is():
    fit = lm("dist ~ speed", cars, weights="(speed > 4) * 2")
    assert augment(fit)[".sigma"][0] == fit.sigma()  # broom gives 0


def test_a_negative_null_value_is_kept():
    table = tidy(pylm.linearHypothesis(lm("mpg ~ wt + hp", mtcars), "wt - hp = -3"))
    assert table[["term", "null.value"]].values.tolist() == [["wt - hp", -3]]  # broom gives NA


def test_a_summary_of_aov_is_tidied_as_the_fit_is():
    fit = pylm.aov("mpg ~ factor(cyl)", mtcars)
    pd.testing.assert_frame_equal(tidy(fit.summary()), tidy(fit))
    both = tidy(pylm.aov("cbind(mpg, hp) ~ wt", mtcars).summary())
    assert list(both["response"]) == ["mpg", "mpg", "hp", "hp"]


@pytest.mark.parametrize("function", [tidy, glance, augment])
def test_other_objects_are_refused(function):
    with pytest.raises(PylmError, match=r"objects of class <DataFrame>: it takes lm"):
        function(cars)
