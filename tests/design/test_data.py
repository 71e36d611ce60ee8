"""Whatever holds the data, the fit is the same."""

import datetime
import decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from pylm import PylmError, coef, fitted, lm, nobs, predict, residuals, sample, set_seed, summary, which
from pylm.language import data as data_module

Y = [1.5, 3.0, 2.5, 6.0, 4.5, 8.0, 7.0, 9.5]
X = [1, 2, 3, 4, 5, 6, 7, 8]
G = ["b", "A", "a", "b", "A", "a", "b", "a"]


def table_of(data, formula="y ~ x"):
    return str(summary(lm(formula, data))).partition("Residuals:")[2]


NUMERIC = """int8 uint8 int32 uint64 float16 float32 longdouble object Int8 UInt16 Int64 Float32 Float64
int64[pyarrow] double[pyarrow] Sparse[int]"""


@pytest.mark.parametrize("dtype", NUMERIC.split())
def test_every_numeric_dtype_is_computed_in_float64(dtype):
    formula = "y ~ x + I(x * x * x * x) + I(-x):x"
    frame = pd.DataFrame({"y": Y, "x": pd.Series(X).astype(dtype)})
    assert table_of(frame, formula) == table_of({"y": Y, "x": np.array(X, dtype=float)}, formula)


@pytest.mark.parametrize("dtype", ["float32", "object", "Int64", "Float64", "double[pyarrow]"])
@pytest.mark.parametrize("missing", [None, np.nan, pd.NA])
def test_every_kind_of_missing_number(dtype, missing):
    x = pd.Series([missing, *X[1:]], dtype=object)
    x = x if dtype == "object" else x.astype("Float64").astype(dtype)
    assert table_of(pd.DataFrame({"y": Y, "x": x})) == table_of({"y": Y, "x": [np.nan, *X[1:]]})


@pytest.mark.parametrize(
    "dtype", ["object", "string", "string[python]", "string[pyarrow]", pd.ArrowDtype(pa.string())]
)
def test_text_is_a_factor_in_english_order(dtype):
    model = lm("y ~ g", pd.DataFrame({"y": Y, "g": pd.Series([*G[:-1], None], dtype=dtype)}))
    assert (list(coef(model).names), nobs(model)) == (["(Intercept)", "gA", "gb"], 7)


@pytest.mark.parametrize(
    ("column", "names"),
    [
        (pd.Categorical(G, ["b", "unused", "a", "A"]), ["ga", "gA"]),
        (pd.Categorical(G, ["b", "a", "A"], ordered=True), ["g.L", "g.Q"]),
        (pd.Categorical([10, 2] * 4), ["g10"]),
        (pd.cut(X, [0, 4, 8]), ["g(4,8]"]),
        ([True, False] * 4, ["gTRUE"]),
        (pd.array([True, False, None, True] * 2), ["gTRUE"]),
        (np.array([True, False, None, True] * 2), ["gTRUE"]),
        (np.array(G), ["gA", "gb"]),
    ],
)
def test_kinds_of_factor(column, names):
    assert [name.replace(" ", "") for name in coef(lm("y ~ g", {"y": Y, "g": column})).names[1:]] == names


DAYS = pd.date_range("2020-01-01", periods=8)


@pytest.mark.parametrize(
    "column", [DAYS, DAYS.as_unit("s"), DAYS.date, DAYS.to_period("D"), DAYS.tz_localize("UTC")]
)
def test_dates_count_days_since_1970(column):
    model = lm("y ~ x", pd.DataFrame({"y": Y, "x": column}))
    np.testing.assert_allclose(coef(model), coef(lm("y ~ x", {"y": Y, "x": 18261 + np.array(X)})))
    assert predict(model, {"x": [datetime.datetime(2020, 1, 1, 12)]})[0] == pytest.approx(
        fitted(model)[:2].mean()
    )


COLUMNS = {"y": Y, "x": [None, *X[1:]], "g": G, "b": [True, True, False, False, True, False, True, None]}


@pytest.mark.parametrize(
    "table",
    [
        COLUMNS | {"x": [each and decimal.Decimal(each) for each in COLUMNS["x"]]},
        pl.DataFrame(COLUMNS),
        pl.DataFrame(COLUMNS).cast({"g": pl.Categorical, "x": pl.UInt8, "y": pl.Float32}),
        pl.DataFrame(COLUMNS).cast({"g": pl.Enum(["a", "A", "b"])}),
        pa.table(COLUMNS),
        pa.concat_tables([pa.table(COLUMNS)[:3], pa.table(COLUMNS)[3:]]),
    ],
)
def test_other_tables(table):
    assert table_of(table, "y ~ .") == table_of(pd.DataFrame(COLUMNS), "y ~ .")
    np.testing.assert_allclose(predict(lm("y ~ .", table), table)[1:7], fitted(lm("y ~ .", table)))


@pytest.mark.parametrize(
    ("index", "labels"),
    [
        ([0, 2, 5], ["1", "3", "6"]),
        (pd.Index([0, 2, 5], name="id"), ["0", "2", "5"]),
        (["a", "a", "b"], ["a", "a", "b"]),
        (pd.MultiIndex.from_tuples([("a", 1), ("a", 2), ("b", 1)]), ["a.1", "a.2", "b.1"]),
    ],
)
def test_results_are_labelled_by_the_index_and_give_it_back(index, labels):
    frame = pd.DataFrame({"y": [1.0, 2, 6]}, index=index)
    errors = residuals(lm("y ~ 1", frame))
    assert list(errors.names) == labels
    assert errors.to_pandas().index.equals(frame.index)
    assert frame.assign(e=errors)["e"].round().tolist() == [-2, -1, 3]


def test_variables_come_from_the_data_then_from_the_caller():
    y, x, power = np.array(Y), np.zeros(8), 2  # noqa: F841

    def double(values):
        return 2 * values

    expected = coef(lm("y ~ x", {"y": Y, "x": 2 * np.array(X) ** 2}))
    np.testing.assert_allclose(coef(lm("y ~ double(x^power)", {"x": X})), expected)


def test_series_in_different_orders_are_refused():
    y, x = pd.Series(Y), pd.Series(X)[::-1]
    with pytest.raises(PylmError, match=r"reindex.*to_numpy"):
        lm("y ~ x")
    with pytest.raises(PylmError, match="different orders"):
        lm("y ~ 1", y.to_frame("y"), weights=x)


def test_subsets_as_arrays():
    frame = pd.DataFrame({"y": Y, "x": X})
    for subset in (frame["x"] > 5, [5, 6, 7], range(5, 8), which(frame["x"] > 5), "6:8"):
        assert list(fitted(lm("y ~ x", frame, subset=subset)).names) == ["6", "7", "8"]
    set_seed(1)
    drawn = sample(8, 4)
    assert list(fitted(lm("y ~ x", frame, subset=drawn)).names) == [str(row) for row in drawn]
    with pytest.raises(PylmError, match="negative positions"):
        lm("y ~ x", frame, subset=[-1])


def test_a_name_is_never_run_as_code():
    name = "__import__('sys').exit()"
    assert coef(lm("y ~ .", {"y": Y, name: X})).names[1] == f"`{name}`"


def test_a_duplicate_name_matters_only_if_used():
    frame = pd.DataFrame(np.array([Y, X, X, X]).T, columns=["y", "x", "z", "z"])
    assert nobs(lm("y ~ x", frame)) == 8
    with pytest.raises(PylmError, match="duplicated name 'z'"):
        lm("y ~ .", frame)


def test_the_private_accessor_of_pandas_gives_the_column():
    frame = pd.DataFrame({"a": X, "b": pd.Categorical(G), "c": Y})
    for position in range(3):
        assert list(data_module._column_array(frame, position)) == list(
            data_module._series_array(frame, position)
        )
