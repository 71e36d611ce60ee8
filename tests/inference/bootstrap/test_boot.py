import io
import pickle
import sys

import numpy as np
import pandas as pd
import pytest

from pylm import Boot, PylmError, PylmWarning, coef, confint, lm, runif, sample, set_seed, sigma, summary
from pylm.datasets import mtcars
from pylm.inference.bootstrap import least_squares, progress, resamples

pytestmark = pytest.mark.filterwarnings("error")

MODEL = lm("mpg ~ wt", data=mtcars)


def random_data(seed):
    rng = np.random.default_rng(seed)
    x = rng.uniform(1, 9, 24)
    groups = ["rare"] * 2 + ["a", "b"] * 11
    return pd.DataFrame({"x": x, "g": groups, "w": rng.uniform(1, 3, 24), "y": x + rng.normal(size=24)})


def replicates(model, *args, **arguments):
    set_seed(7)
    return np.asarray(Boot(model, *args, **arguments).t)


@pytest.mark.parametrize("method", ["case", "residual"])
@pytest.mark.parametrize(
    ("seed", "formula", "arguments"),
    [
        (1, "y ~ x", {}),
        (2, "y ~ x * g", {"weights": "w", "subset": "g != 'rare'"}),
        (3, "y ~ x + g + offset(w)", {}),
        (4, "y ~ x + I(2 * x) + w", {"weights": "w"}),
        (5, "y ~ I(x + 2000) + I((x + 2000)^2)", {}),
    ],
)
def test_batches_give_what_refitting_gives(seed, formula, arguments, method):
    model = lm(formula, random_data(seed), **arguments)
    refitted = replicates(model, lambda fit: coef(fit), R=60, method=method)
    np.testing.assert_allclose(replicates(model, R=60, method=method), refitted, rtol=1e-6)


def test_rows_are_drawn_in_rs_order_and_the_stream_moves_on():
    table, after = replicates(MODEL, R=5), runif(1)
    set_seed(7)
    drawn = np.reshape(sample(32, 160, replace=True), (32, 5)).T - 1
    assert runif(1) == after
    np.testing.assert_allclose(table, [coef(lm("mpg ~ wt", mtcars.iloc[rows])) for rows in drawn])


def test_the_size_of_a_batch_and_the_place_of_the_rows_change_nothing(monkeypatch):
    def limits():
        set_seed(1)
        return confint(Boot(MODEL, R=500))

    whole = limits()
    monkeypatch.setattr(resamples, "BATCH_CELLS", 1000)
    monkeypatch.setattr(resamples, "_MOST_BYTES_IN_MEMORY", 0)
    monkeypatch.setattr(least_squares, "_MOST_TABULATED", 0)
    np.testing.assert_allclose(limits(), whole)


def test_a_resample_that_loses_a_level_is_na_unless_strata_keep_it():
    data = random_data(1)
    model = lm("y ~ x + g", data)
    lost = np.isnan(replicates(model, R=200))
    assert lost.any()
    assert (lost.all(axis=1) == lost.any(axis=1)).all()
    set_seed(7)
    assert summary(Boot(model, R=200))["R"][0] == 200 - lost[:, 0].sum()
    assert not np.isnan(replicates(model, R=200, strata=data["g"])).any()


@pytest.mark.parametrize("type", ["bca", "perc", "norm", "basic"])
def test_limits_nest_and_follow_the_scale_of_the_response(type):
    def limits(formula):
        set_seed(3)
        return np.asarray(confint(Boot(lm(formula, mtcars), R=999), level=[0.5, 0.9], type=type))

    plain = limits("mpg ~ wt")
    assert (np.diff(plain) > 0).all()
    np.testing.assert_allclose(limits("I(1e120 * mpg) ~ wt"), 1e120 * plain)


def test_bca_needs_more_replicates_than_rows():
    set_seed(1)
    with pytest.warns(PylmWarning, match="BCa method fails"):
        assert confint(Boot(MODEL, R=30), level=0.5).kind == "percent"


def test_a_bootstrap_pickles():
    set_seed(1)
    boot = Boot(MODEL, R=500)
    assert repr(confint(pickle.loads(pickle.dumps(boot)))) == repr(confint(boot))


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_shows_only_on_a_terminal(is_terminal, monkeypatch, capsys):
    stream = io.StringIO()
    stream.isatty = lambda: is_terminal
    monkeypatch.setattr(progress, "PATIENCE", 0)
    monkeypatch.setattr(sys, "stderr", stream)
    Boot(MODEL, sigma, R=5)
    assert ("/5" in stream.getvalue()) == is_terminal
    assert not capsys.readouterr().out


def test_the_users_exception_comes_through():
    with pytest.raises(ZeroDivisionError):
        Boot(MODEL, lambda fit: 1 if fit is MODEL else 1 / 0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Boot(mtcars), "no applicable method"),
        (lambda: Boot(MODEL, "coef"), "must be a function"),
        (lambda: Boot(MODEL, R=0), "1 or more"),
        (lambda: Boot(MODEL, R=10**10), "replicates"),
        (lambda: Boot(MODEL, method="wild"), "should be one of"),
        (lambda: Boot(MODEL, strata=[1, 2]), "each of the 32 rows"),
        (lambda: Boot(MODEL, lambda fit: []), "no numbers"),
        (lambda: Boot(MODEL, lambda fit: [1] if fit is MODEL else [1, 2]), "as many"),
        (lambda: Boot(lm("y ~ 1", {"y": [1, 2, None]})), "missing values"),
        (lambda: Boot(lm("mpg ~ factor(carb)", mtcars), method="residual"), "leverage 1"),
        (lambda: Boot(lm("mpg ~ wt", mtcars, weights="am"), method="residual"), "weight 0"),
        (lambda: Boot(lm("y ~ g", {"y": [1, 2, 4], "g": list("aab")})), "2 or more levels"),
        (lambda: confint(Boot(MODEL, R=9), level=95), "between 0 and 1"),
        (lambda: confint(Boot(MODEL, R=9), 2), "out of bounds"),
        (lambda: confint(Boot(MODEL, lambda fit: 1.0, R=9)), "All values of t are equal"),
    ],
)
def test_refusals(call, message):
    set_seed(1)
    with pytest.raises(PylmError, match=message):
        call()
