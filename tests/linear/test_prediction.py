import random

import numpy as np
import pandas as pd
import pytest

from pylm import PylmError, fitted, lm, predict
from pylm.datasets import mtcars

VARIABLES = """wt; log(hp); I(wt - mean(wt)); I(scale(qsec)^2); scale(disp); poly(wt, 2);
poly(hp, disp, degree = 2); ns(hp, 3); bs(disp, df = 4); factor(cyl); as.numeric(size);
as.numeric(factor(gear)); slopes[size]; size; cut(hp, 3); cut(wt, quantile(wt), include.lowest = TRUE);
relevel(factor(gear), "4"); interaction(am, vs); I(hp > median(hp)); ifelse(size == "big", wt, 0);
I(wt/max(wt)); ordered(carb > 2); squared(drat); I(qsec/sd(qsec)); name; I(wt * slopes[2])"""
CARS = mtcars.assign(
    size=pd.Categorical(
        np.select([mtcars["wt"] < 2.8, mtcars["wt"] < 3.5], ["small", "mid"], "big"), ["small", "mid", "big"]
    ),
    name=np.where(mtcars["am"] == 1, "manual", "auto"),
)
slopes = np.array([1.0, 5.0, 2.0])


def squared(values):
    return values**2


@pytest.mark.parametrize("seed", range(60))
def test_predicting_some_training_rows_gives_their_fitted_values(seed):
    rng = random.Random(seed)
    first, second, third = (each.strip() for each in rng.sample(VARIABLES.split(";"), 3))
    model = lm(f"mpg ~ {first} {rng.choice('+*:')} {second} + {third} + offset(drat - mean(drat))", CARS)
    rows = rng.sample(range(32), rng.choice((1, 2, 5, 32)))
    new = CARS.iloc[rows].astype({"size": rng.choice((str, "category"))})
    np.testing.assert_allclose(predict(model, new), fitted(model)[rows], rtol=1e-7)


@pytest.mark.parametrize(
    "variable", ["rank(wt)", "cumsum(wt)", "centred(wt)", "ave(wt, cyl)", "seq_along(wt)"]
)
def test_a_variable_that_hangs_on_other_rows_is_refused(variable):
    def centred(values):
        return values - values.mean()

    model = lm(f"mpg ~ {variable}", mtcars)
    np.testing.assert_allclose(predict(model, mtcars), fitted(model))
    with pytest.raises(PylmError, match="depends on the other rows"):
        predict(model, mtcars.head(3))


@pytest.mark.parametrize(
    ("formula", "new", "message"),
    [
        ("mpg ~ wt + name", {"wt": 3, "name": "cvt"}, "factor name has new level cvt"),
        ("mpg ~ factor(cyl)", {"cyl": [5, 7]}, r"factor factor\(cyl\) has new levels 5, 7"),
        ("mpg ~ wt", {"wt": ["3"]}, "variable 'wt' was fitted with type \"numeric\""),
        ("mpg ~ name", {"name": [1]}, "variable 'name' was fitted with type \"character\""),
        ("mpg ~ wt + hp", {"wt": [3], "HP": [100]}, "object 'hp' not found in newdata.*'HP'"),
        ("CARS$mpg ~ CARS$wt", {"wt": [3]}, r"'CARS\$wt' not found in newdata.*data="),
        ("mpg ~ wt + hp", {"wt": [3, 4], "hp": [1, 2, 3]}, "variable lengths differ"),
    ],
)
def test_bad_new_data_names_the_variable(formula, new, message):
    with pytest.raises(PylmError, match=message):
        predict(lm(formula, CARS), new)


def test_a_variable_from_the_callers_scope_is_not_reused():
    x, y = mtcars["wt"].to_numpy(), mtcars["mpg"].to_numpy()  # noqa: F841
    with pytest.raises(PylmError, match="object 'x' not found in newdata"):
        predict(lm("y ~ x"), {"X": x})


@pytest.mark.parametrize(
    "arguments", [{"level": 95}, {"weights": [1, 2, 3]}, {"pred_var": -1}, {"type": "link"}]
)
def test_bad_arguments(arguments):
    with pytest.raises(PylmError, match=next(iter(arguments))):
        predict(lm("mpg ~ wt", mtcars), {"wt": [2, 3]}, interval="prediction", **arguments)
