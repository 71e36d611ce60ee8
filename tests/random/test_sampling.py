import numpy as np
import pandas as pd
import pytest

from pylm import PylmError, runif, sample, sample_int, set_seed
from pylm.random.indices import indices_with_replacement, indices_without_replacement, one_index


@pytest.mark.parametrize("seed", range(12))
def test_without_replacement_is_the_pool_played_draw_by_draw(seed):
    choices = np.random.default_rng(seed)
    n = int(2 ** choices.uniform(3, 15))
    size = n if seed % 2 else int(choices.integers(2, n))
    set_seed(seed)
    pool, expected = list(range(n)), []
    for left in range(n, n - size, -1):
        slot = one_index(left)
        expected.append(pool[slot])
        pool[slot] = pool[left - 1]
    following = runif(1)
    set_seed(seed)
    assert indices_without_replacement(n, size).tolist() == expected
    assert runif(1) == following


def test_bulk_indices_are_sample_ints_less_one():
    set_seed(1)
    expected = [sample_int(37, 1) - 1 for _ in range(500)]
    set_seed(1)
    assert indices_with_replacement(37, 500).tolist() == expected


@pytest.mark.parametrize("kind", [list, tuple, np.array, pd.Series, pd.Index, lambda x: x])
def test_every_container_gives_the_same_draws(kind):
    set_seed(1)
    assert repr(sample(kind(range(10, 60, 10)))) == "[1] 10 40 30 50 20"


def test_a_series_keeps_its_labels_as_names():
    set_seed(1)
    drawn = sample(pd.Series([1.0, 2.0, 3.0], index=["a", "b", "c"]), 6, replace=True)
    assert list(drawn.names) == ["abc"[int(value) - 1] for value in drawn]


def test_one_draw_is_plain():
    assert [type(sample(x, 1)) for x in (9, [0.5, 1.5], ["a", "b"], range(3))] == [int, float, str, int]


def test_a_list_of_objects_stays_a_list():
    set_seed(1)
    assert sample([[1], [2, 3], len, (4,), "e"]) == [[1], (4,), len, "e", [2, 3]]


def test_a_long_range_is_never_written_out():
    set_seed(1)
    expected = sample_int(10**12, 3) - 1
    set_seed(1)
    assert sample(range(10**12), 3).tolist() == expected.tolist()


def test_weights_whose_sum_overflows():
    set_seed(1)
    assert set(sample(3, 50, replace=True, prob=[1e308, 0, 1e308])) == {1, 3}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sample({1, 2, 3}), "pass a list"),
        (lambda: sample([], 1, replace=True), "nothing to draw from"),
        (lambda: sample(3, 4), "replace=True"),
        (lambda: sample(3, 2, "yes"), "'replace'"),
        (lambda: sample(10**12), "too long"),
        (lambda: sample(3, 10**12, replace=True), "too long"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(PylmError, match=message):
        call()
