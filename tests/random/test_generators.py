import numpy as np
import pandas as pd
import pytest
from scipy.special import ndtri

import pylm
from pylm import PylmError, PylmWarning, rbinom, rnorm, rpois, runif, set_seed
from pylm.random.standard import exponentials_from, normals_from
from pylm.values.vector import Vector

CALLS = [
    ("rnorm", 2, 3),
    ("rexp", 2),
    ("rgamma", 0.3),
    ("rgamma", 1.5),
    ("rt", 1.5),
    ("rf", 1, 6),
    ("rbinom", 12, 0.8),
    ("rbinom", 700, 0.4),
    ("rpois", 4),
    ("rpois", 10.5),
]


@pytest.mark.parametrize("call", CALLS, ids=str)
def test_draws_do_not_depend_on_how_they_are_split_into_calls(call):
    name, *parameters = call
    generator = getattr(pylm, name)
    sizes = np.random.default_rng(0).permutation([0, 1, 1, 1, 2, 7, 65, 199, 401, 1025, 2500])
    set_seed(5)
    whole = generator(sizes.sum(), *parameters), runif(1)
    set_seed(5)
    parts = np.hstack([generator(size, *parameters) for size in sizes])
    np.testing.assert_allclose(parts, whole[0], rtol=1e-14)
    assert runif(1) == whole[1]


def test_one_draw_is_a_plain_number_and_more_are_a_vector():
    assert [type(x) for x in (rnorm(1), rpois(1, 50), rbinom(1, 3, 1), rnorm(2))] == [float, int, int, Vector]
    assert rbinom(2, 100, 0.5).dtype.kind == rpois(0, 1).dtype.kind == "i"


def test_numpys_global_state_is_apart():
    np.random.seed(0)
    expected = np.random.random()
    np.random.seed(0)
    set_seed(1)
    first = runif(1)
    assert np.random.random() == expected
    assert (first, runif(1)) == pytest.approx((0.2655087, 0.3721239))


def test_no_seed_is_unpredictable():
    set_seed(None)
    first = runif(4).tolist()
    set_seed(None)
    assert runif(4).tolist() != first


def test_parameters_pair_by_position_and_are_left_alone():
    means = pd.Series([100.0, 200.0, 300.0], index=[2, 1, 0])
    assert rnorm(3, means, 1e-9).round().tolist() == [100, 200, 300]
    assert means.tolist() == [100, 200, 300]


def test_a_parameter_without_values_gives_na():
    with pytest.warns(PylmWarning, match="NAs produced"):
        assert repr(rnorm(2, [])) == "[1] NA NA"


def test_binomial_variance_is_right_where_rs_overflows():
    set_seed(1)
    assert rbinom(100_000, 2e9, 0.5).var() / 5e8 == pytest.approx(1, abs=0.02)


def test_normals_are_quantiles_far_into_the_tails():
    coarse, fine = np.zeros(60), np.logspace(-9.9, -0.01, 60)
    np.testing.assert_allclose(normals_from(coarse, fine), ndtri(fine / 2**27), rtol=1e-14)


def test_an_exponential_that_starts_on_a_power_of_two_uses_the_most_uniforms():
    values, ends = exponentials_from(np.full(20, 0.5), np.array([0]))
    assert (values[0], ends[0]) == (pytest.approx(1.5 * np.log(2)), 17)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rnorm(10**12), "too long"),
        (lambda: rnorm(None), "'n' must be one number"),
        (lambda: rnorm(2, sd=None), "'sd'"),
        (lambda: set_seed([1, 2]), "not a valid integer"),
        (lambda: set_seed(1, kind="Wichmann-Hill"), "Mersenne-Twister"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(PylmError, match=message):
        call()
