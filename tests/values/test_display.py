import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from pylm import PylmError, head, rprint, tail
from pylm.values.display import format_value
from pylm.values.matrix import Matrix

COLUMNS = {"n": [1, None], "s": ["x", None], "ok": [True, None]}


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (np.float32(0.5), "[1] 0.5"),
        (10**30, "[1] 1e+30"),
        ([1, 2.5, None], "[1] 1.0 2.5  NA"),
        ((True, None), "[1] TRUE   NA"),
        ([1, "a"], '[1] "1" "a"'),
        (range(3), "[1] 0 1 2"),
        ([], "list()"),
        (1 - 2j, "[1] 1-2i"),
        (pd.Series([1.5], index=[7]), "[1] 1.5"),
        (pd.Series([1, None], index=["a", "b"], dtype="Int64"), " a  b \n 1 NA "),
        (pd.Categorical([2.5, 10]), "[1] 2.5 10 \nLevels: 2.5 10"),
        (
            pd.DataFrame({"day": pd.to_datetime(["2020-01-31", None])}),
            "         day\n1 2020-01-31\n2       <NA>",
        ),
        (pd.DataFrame({"g": pd.Categorical([None], ["a"])}), "     g\n1 <NA>"),
    ],
)
def test_python_values(value, text):
    assert format_value(value) == text


@pytest.mark.parametrize(
    "frame", [pl.DataFrame(COLUMNS), pa.table(COLUMNS), pd.DataFrame(COLUMNS).convert_dtypes()]
)
def test_frames_of_any_library(frame):
    assert format_value(frame) == "   n    s   ok\n1  1    x TRUE\n2 NA <NA>   NA"


def test_a_list_among_the_attributes():
    matrix = Matrix([[1.0]], attrs={"contrasts": {"g": "contr.sum"}})
    assert repr(matrix).endswith('attr(,"contrasts")\nattr(,"contrasts")$g\n[1] "contr.sum"\n')


def test_refusals():
    loop = []
    loop.append(loop)
    with pytest.raises(PylmError, match="contain itself"):
        rprint(loop)
    with pytest.raises(TypeError, match="digts"):
        rprint(1.5, digts=3)
    with pytest.raises(PylmError, match="invalid 'n'"):
        head([1, 2], "1")


def test_head_and_tail_keep_pythons_containers():
    assert (head([1, 2, 3], -1), tail({"a": 1, "b": 2}, 1)) == ([1, 2], {"b": 2})
    assert tail(pd.Series([5, 6, 7]), 2).index.tolist() == [1, 2]
