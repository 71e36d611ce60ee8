import pickle

import numpy as np
import pytest

from pylm import PylmError, PylmWarning, anova, coef, lm, update
from pylm.datasets import airquality, mtcars


def same_fit(model, formula, data=mtcars, **arguments):
    np.testing.assert_allclose(coef(model), coef(lm(formula, data, **arguments)))


def test_a_refit_outlives_the_scope_of_the_fit():
    def fit(table):
        w, power = table["qsec"].to_numpy(), 2  # noqa: F841
        return lm("mpg ~ I(wt^power)", table, weights=w)

    table = airquality  # noqa: F841 (a namesake)
    same_fit(update(fit(mtcars), ". ~ . + hp"), "mpg ~ I(wt^2) + hp", weights="qsec")


def test_a_refit_sees_columns_that_were_added_since():
    cars = mtcars.copy()
    model = lm("mpg ~ wt", cars)
    cars["a"] = cars["hp"]
    same_fit(update(model, ". ~ . + a"), "mpg ~ wt + hp")
    cars = cars.assign(b=cars["disp"])
    same_fit(update(model, ". ~ . + b"), "mpg ~ wt + disp")


def test_a_refit_keeps_the_fitted_values_unless_given_data_or_no_change():
    cars = mtcars.copy()
    model = lm("mpg ~ wt", cars)
    cars["wt"] *= 2
    with pytest.warns(PylmWarning, match="'wt' has changed since the fit"):
        same_fit(update(model, ". ~ . + hp"), "mpg ~ wt + hp")
    same_fit(update(model, data=cars), "mpg ~ I(2 * wt)")
    same_fit(update(model), "mpg ~ I(2 * wt)")


def test_new_columns_of_a_sorted_table_are_not_paired_with_old_rows():
    cars = mtcars.reset_index(drop=True)
    model = lm("mpg ~ wt", cars)
    cars.iloc[:] = cars.sort_values("hp").to_numpy()
    with pytest.warns(PylmWarning, match="has changed"), pytest.raises(PylmError, match="'hp' not found"):
        update(model, ". ~ . + hp")


def test_variables_that_the_change_names_are_looked_up_again():
    degree = 1
    model = lm("mpg ~ poly(wt, degree)", mtcars)
    degree = 3
    assert len(coef(update(model, ". ~ poly(wt, degree)"))) == degree + 1


def test_a_pickled_fit_refits_without_its_table():
    cars = mtcars.copy()
    model = pickle.loads(pickle.dumps(lm("mpg ~ wt + hp", cars, subset="cyl > 4")))
    del cars
    smaller = update(model, ". ~ . - hp")
    same_fit(smaller, "mpg ~ wt", subset="cyl > 4")
    assert smaller.fitted().names[0] == "Mazda RX4"


def test_a_misspelt_argument_is_a_type_error():
    with pytest.raises(TypeError, match="wieghts"):
        update(lm("mpg ~ wt", mtcars), wieghts="hp")


def test_anova_refuses_equally_many_but_different_rows():
    cars = mtcars.copy()
    cars.iloc[0, cars.columns.get_loc("hp")] = cars.iloc[1, cars.columns.get_loc("wt")] = (
        np.nan
    )  # the same mpg
    with pytest.raises(PylmError, match="not all fitted to the same rows"):
        anova(lm("mpg ~ hp", cars), lm("mpg ~ wt + qsec", cars))
    with pytest.raises(PylmError, match="not all fitted to the same rows"):
        anova(lm("mpg ~ 1", mtcars.head(10)), lm("mpg ~ wt", mtcars.tail(10)))


def test_anova_accepts_the_same_rows_in_another_order():
    small = lm("mpg ~ 1", mtcars)
    assert str(anova(small, lm("mpg ~ wt", mtcars.sort_values("hp")))) == str(
        anova(small, update(small, "~ wt"))
    )
