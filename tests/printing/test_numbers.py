import math

import numpy as np
import pytest

from pylm import options
from pylm.printing import notation
from pylm.printing.nans import NA, NAN, is_undefined, undefined_as_nan
from pylm.printing.numbers import format_g, format_number, format_numbers, format_pvalues, number_text
from pylm.printing.rounding import round_number, round_numbers, signif, signif_number, zapsmall


def random_numbers(rng, size):
    """Numbers of any magnitude, often with few digits or just short of a power of ten."""
    powers = rng.normal(rng.choice([0, 0, 4, -4, 99, -99, -290]), rng.choice([0.3, 2, 5]), size)
    values = 10.0**powers * rng.choice([1, -1], size)
    if rng.random() < 0.6:
        values = signif(values, rng.integers(1, 6))
    values[0] = rng.choice([values[0], 0.0, 99999.96, 999.5, 0.15, math.inf, NA, NAN, 5e-324])
    return values


@pytest.mark.parametrize("seed", range(4))
def test_long_and_short_inputs_get_the_same_notation(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    trials = [(random_numbers(rng, 200), int(rng.integers(1, 23))) for _ in range(100)]
    sifted = [notation.choose_notation(*trial) for trial in trials]
    monkeypatch.setattr(notation, "LONG", math.inf)
    assert sifted == [notation.choose_notation(*trial) for trial in trials]


def test_every_number_reads_back_to_the_digits_asked():
    rng = np.random.default_rng(0)
    for digits in range(1, 18):
        values = random_numbers(rng, 12)[1:]
        texts = format_numbers(values, digits)
        assert len(set(map(len, texts))) == 1
        np.testing.assert_allclose(list(map(float, texts)), values, rtol=5.01 * 10.0**-digits)


def test_arrays_round_as_single_numbers_do():
    rng = np.random.default_rng(1)
    for digits in range(-3, 17):
        values = np.concatenate([random_numbers(rng, 40), np.arange(5, 400, 10) / 1000])
        for many, one in ((round_numbers, round_number), (signif, signif_number)):
            np.testing.assert_array_equal(many(values, digits), [one(x, digits) for x in values.tolist()])


@pytest.mark.parametrize(
    ("x", "text"),
    [(1e5, "1e+05"), (123456.0, "123456"), (1e-4, "1e-04"), (1 / 3, "0.333333333333333"), (-0.0, "0")],
)
def test_number_text(x, text):
    assert number_text(x) == text


def test_missing_and_undefined_print_differently():
    assert format_numbers([NA, NAN, math.nan, -math.inf]) == ["  NA", " NaN", "  NA", "-Inf"]
    assert [is_undefined(x) for x in undefined_as_nan(np.array([NA, math.nan]) * 2)] == [False, True]
    assert format_g(NAN, 4) == "  NaN"


def test_scipen_favours_fixed_notation():
    with options(scipen=3):
        assert (format_number(1e7), format_number(1e8)) == ("10000000", "1e+08")


def test_p_values():
    assert format_pvalues([0.0123456, 1e-20, NA], 5) == ["0.012346", "< 2e-16", "NA"]
    assert format_pvalues([0.0], 3) == ["<2e-16"]


def test_zapsmall_rounds_beside_the_largest():
    assert zapsmall([-52000.3, 0.0123456, 1234.56789], 5) == [-52000, 0, 1235]
    assert zapsmall([-22000.3, 0.0123456, 1234.56789], 5) == [-22000.3, 0, 1234.6]
