import copy
import operator
import pickle

import numpy as np
import pandas as pd
import pytest

from pylm import PylmError
from pylm.values.labels import RowLabels
from pylm.values.matrix import Matrix
from pylm.values.vector import Vector

OPERATORS = [
    operator.add,
    operator.sub,
    operator.mul,
    operator.truediv,
    operator.pow,
    operator.lt,
    operator.eq,
]
REARRANGEMENTS = [
    np.sort,
    np.flip,
    np.unique,
    np.ravel,
    np.transpose,
    np.squeeze,
    copy.deepcopy,
    lambda x: np.roll(x, 1),
    lambda x: np.partition(x, 2),
    lambda x: np.take(x, [2, 0, 1]),
    lambda x: np.repeat(x, 1),
    lambda x: x.repeat(2),
    lambda x: x.compress([False, True]),
    lambda x: x.swapaxes(0, -1),
    lambda x: x.reshape(x.shape[::-1]),
    lambda x: np.concatenate([x[2:], x[:2]]),
    lambda x: np.delete(x, 0),
    lambda x: np.maximum.accumulate(x),
    lambda x: np.random.default_rng(0).permutation(x),
    lambda x: x[::-2],
    lambda x: x[[3, 3, 0]],
    lambda x: x[x > np.median(x)],
    lambda x: x[..., ::-1],
    lambda x: x[None],
    lambda x: pickle.loads(pickle.dumps(x)),
]


@pytest.fixture
def x():
    return Vector([3.0, 1.0, 2.0], ["a", "b", "c"])


@pytest.fixture
def m():
    return Matrix(np.arange(6.0).reshape(3, 2), ["a", "b", "c"], ["u", "v"])


@pytest.mark.parametrize("rearrange", REARRANGEMENTS)
def test_a_name_stays_with_its_element_or_goes(rearrange):
    rng = np.random.default_rng(0)
    numbers, rows, columns = rng.permutation(9), rng.permutation(4) * 10, rng.permutation(4)
    vector = rearrange(Vector(numbers, list(map(str, numbers))))
    np.testing.assert_array_equal(vector, rearrange(numbers))
    if getattr(vector, "names", None) is not None:
        assert list(map(int, vector.names)) == vector.tolist()
    sums = np.add.outer(rows, columns)
    matrix = rearrange(Matrix(sums, list(map(str, rows)), list(map(str, columns))))
    np.testing.assert_array_equal(matrix, rearrange(sums))
    if getattr(matrix, "rownames", None) is not None:
        labelled = np.add.outer(list(map(int, matrix.rownames)), list(map(int, matrix.colnames)))
        np.testing.assert_array_equal(matrix, labelled)


@pytest.mark.parametrize("apply", OPERATORS)
@pytest.mark.parametrize("make", [list, np.array, Vector, lambda values: pd.Series(values, index=[2, 0, 1])])
def test_arithmetic_is_by_position_in_both_orders(x, apply, make):
    values = np.array([2.0, 5.0, 2.0])
    bare, other = np.asarray(x), make(values)
    for result, expected in ((apply(x, other), apply(bare, values)), (apply(other, x), apply(values, bare))):
        assert (result.names, result.tolist()) == (x.names, expected.tolist())


def test_the_first_operand_of_full_length_names_the_result(x):
    backwards = pd.Series([1.0, 2.0, 3.0], index=["c", "b", "a"])
    assert list((backwards + x).names) == ["c", "b", "a"]
    assert (x + backwards).tolist() == [4, 3, 5]
    assert (x[:1] + np.ones(3)).names is None
    assert (Vector(np.ones(3)) + x[:1]).names is None
    assert (x[1:2] * x).names == x.names


def test_recycling(x):
    assert (x + np.zeros(6)).tolist() == [3, 1, 2, 3, 1, 2]
    with pytest.raises(PylmError, match="not a multiple"):
        x + np.zeros(4)


def test_logicals_and_integers_compute_as_in_r(x):
    assert ((x > 1) + (x > 2)).tolist() == [2, 0, 1]
    assert ((x > 1) - (x > 2)).tolist() == [0, 0, 1]
    assert (Vector([1, 2]) ** -1).tolist() == [1, 0.5]
    assert repr(-Vector([1.0, np.nan])) == "[1] -1 NA"


def test_a_vector_runs_down_the_columns(m, x):
    assert (m * x).tolist() == [[0, 3], [2, 3], [8, 10]]
    assert (m[:2] * [1, 10]).tolist() == [[0, 1], [20, 30]]
    assert (m - m.mean(axis=0)).tolist() == [[-2, -2], [0, 0], [2, 2]]
    assert (x - m @ [1, 1]).shape == (3, 1)


def test_products_and_inverses_have_dimnames(m, x):
    inverse = np.linalg.inv(m.T @ m.to_pandas())
    assert inverse.rownames == inverse.colnames == np.diag(inverse).names == ["u", "v"]
    assert x @ x == 14
    assert float(x[:2] @ m[:2] @ [1, 0]) == 2


@pytest.mark.parametrize("reduce", [np.sum, np.mean, np.max, np.median, np.std, lambda values: values[0]])
def test_single_numbers_are_plain(x, reduce):
    assert type(reduce(x)) is float


def test_indexing_by_name(x, m):
    assert x[["c", "a"]].tolist() == [2, 3]
    assert (m["b"].names, m["v"].names, m["c", "u"]) == (["u", "v"], ["a", "b", "c"], 4)
    assert m[[0, 2], ["v", "u"]].tolist() == [[1, 0], [5, 4]]
    x["b"], m["a", "v"] = 9, 9
    assert x[1] == m[0, 1] == 9
    with pytest.raises(KeyError, match="The names are 'a', 'b', 'c'"):
        x["d"]


def test_attributes_survive_what_they_do_in_r():
    x = Vector([1.0, 4.0], attrs={"label": "Residuals"})
    assert repr(x) == '[1] 1 4\nattr(,"label")\n[1] "Residuals"'
    assert all(kept.attrs == x.attrs for kept in (x * 2, -x, Vector([1, 2]) + x, np.sqrt(x), np.round(x, 1)))
    assert not any(lost.attrs for lost in (x[:1], x > 1, np.cumsum(x), np.sort(x)))


def test_a_read_only_vector_is_replaced_and_not_changed(x):
    x.flags.writeable = False
    y = x
    y += 1
    assert (x.tolist(), y.tolist(), y.names) == ([3, 1, 2], [4, 2, 3], x.names)


def test_pandas_gets_its_own_index_back():
    frame = pd.DataFrame({"y": [1.0, 2.0, 3.0]}, index=[7, 3, 5])
    kept = Vector([0.5, 1.5], RowLabels(frame.index, np.array([0, 2])))
    assert kept.names == ["8", "6"]
    assert (kept["6"], kept[::-1].to_pandas().index.tolist()) == (1.5, [5, 7])
    frame["e"] = Vector([4.0, 5.0, 6.0], ["5", "3", "7"])
    assert frame["e"].tolist() == [4, 5, 6]


def test_other_libraries_take_them_as_arrays(x, m):
    from matplotlib.figure import Figure

    pd.testing.assert_series_equal(pd.Series(x).describe(), pd.Series(x.tolist()).describe())
    assert np.ma.masked_invalid(m).max() == 5
    assert Figure().subplots().scatter(x, x, c=x).get_offsets().tolist() == [[3, 3], [1, 1], [2, 2]]


def test_printing_a_million_makes_only_the_labels_shown():
    text = Vector(np.zeros(10**6), RowLabels(10**6)).format(max=3)
    assert text == "1 2 3 \n0 0 0 \n [ reached 'max' / getOption(\"max.print\") -- omitted 999997 entries ]"


def test_names_must_fit():
    with pytest.raises(PylmError, match="same length"):
        Vector([1, 2], ["a"])
    with pytest.raises(PylmError, match="dimnames"):
        Matrix([[1, 2]], colnames=["a"])
