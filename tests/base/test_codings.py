"""Bases, contrasts and factors: the ways in which a variable becomes columns."""

import numpy as np
import pandas as pd
import pytest

import pylm
from pylm import PylmError, bs, cut, factor, ns, poly, predict

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(params=range(5))
def x(request):
    rng = np.random.default_rng(request.param)
    return rng.choice([0, 2000]) + rng.gamma(3, size=40)


def test_polynomials_are_orthonormal(x):
    columns = np.column_stack([np.full(40, 40**-0.5), poly(x, 5)])
    np.testing.assert_allclose(columns.T @ columns, np.eye(6), atol=1e-10)


def test_b_splines_sum_to_one(x):
    basis = np.asarray(bs(x, df=7, intercept=True))
    assert basis.min() >= 0
    np.testing.assert_allclose(basis.sum(axis=1), 1)


def test_natural_splines_are_straight_beyond_the_data(x):
    for beyond in (x.max() + np.arange(4), x.min() - np.arange(4)):
        np.testing.assert_allclose(np.diff(np.asarray(predict(ns(x, 4), beyond)), 2, axis=0), 0, atol=1e-9)


@pytest.mark.parametrize(
    "make", [lambda x: poly(x, 3), lambda x: poly(x, 2, raw=True), lambda x: ns(x, 3), lambda x: bs(x, 5)]
)
def test_a_basis_predicts_its_own_rows(make, x):
    basis = make(x)
    np.testing.assert_allclose(predict(basis, x[:3]), basis[:3], atol=1e-10)


def test_a_basis_of_two_variables_predicts_its_own_rows(x):
    both = np.column_stack([x, x[::-1]])
    basis = poly(both, degree=2)
    np.testing.assert_allclose(predict(basis, both[:3]), basis[:3], atol=1e-10)


@pytest.mark.parametrize("name", ["contr_sum", "contr_helmert", "contr_poly"])
@pytest.mark.parametrize("count", [2, 3, 9])
def test_contrasts_sum_to_zero_and_span_the_rest(name, count):
    contrasts = np.asarray(getattr(pylm, name)(count))
    np.testing.assert_allclose(contrasts.sum(axis=0), 0, atol=1e-12)
    assert np.linalg.matrix_rank(contrasts) == count - 1


@pytest.mark.parametrize("right", [True, False])
def test_cut_puts_values_on_a_break_on_the_closed_side(x, right):
    breaks = np.sort(x)[[0, 10, 25, 39]]
    np.testing.assert_array_equal(cut(x, breaks, right=right).codes, pd.cut(x, breaks, right=right).codes)
    assert cut(x, breaks, right=right, include_lowest=True).codes.min() == 0


def test_infinite_breaks_are_spelled_as_in_r():
    assert cut([1], [-np.inf, 1, np.inf]).levels == ("(-Inf,1]", "(1, Inf]")
    assert cut([1], [0, 1, np.inf]).levels == ("(0,1]", "(1,Inf]")


def test_levels_that_just_fit_are_all_shown():
    grades = pylm.ordered(["aaaaa", "bbbb"])
    assert grades.format(width=30).endswith("\nLevels: aaaaa < bbbb")
    assert grades.format(width=29).endswith("\n2 Levels: aaaaa < ...")


def test_rearranging_levels_keeps_each_value(x):
    words = np.array(list("dAbCe"))[x.astype(int) % 5].tolist()
    original = factor(words, levels=[*"dAbCe", "unused"])
    for moved in (pylm.relevel(original, "C"), pylm.reorder(original, -x), pylm.droplevels(original)):
        assert moved.levels != original.levels
        assert [moved.levels[code] for code in moved.codes] == words


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: poly([1, 1, 2], 2), "number of unique points"),
        (lambda: poly([1, np.nan, 2], 1), "missing values"),
        (lambda: ns([1, np.inf], 2), "finite"),
        (lambda: bs([1, 2, 3], degree=0), "'degree'"),
        (lambda: bs([1, 2, 3], df=10**6), "fewer knots"),
        (lambda: cut([1], [0, 0, 1]), "not unique"),
        (lambda: cut([1], [0, 1], labels=["a", "b"]), "'labels' differ"),
        (lambda: factor(["a"], levels=["a", "a"]), "duplicated"),
        (lambda: pylm.relevel(["low", "high"], "hihg"), "existing level"),
        (lambda: pylm.contr_sum(1), "contrasts not defined"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(PylmError, match=message):
        call()
