import numpy as np
import pandas as pd
import pytest

from pylm import PylmError
from pylm.language.binding import cbind, rbind
from pylm.values.table import Table


def test_only_plain_variables_name_columns():
    x, frame = np.array([1.0, 2.0]), pd.DataFrame({"y": [3, 4]})
    joined = cbind(x, x + 1, frame["y"], z=x)
    assert joined.colnames == ["x", "", "", "z"]


def test_frames_join_by_position_and_are_left_unchanged():
    frame = pd.DataFrame({"y": [3, 4]}, index=[9, 5])
    joined = cbind(frame, e=pd.Series([0.1, 0.2], index=[5, 9]))
    assert joined.to_dict() == {"y": {9: 3, 5: 4}, "e": {9: 0.1, 5: 0.2}}
    joined.iloc[0, 0] = 0
    assert frame.to_dict() == {"y": {9: 3, 5: 4}}


def test_tables_join_into_a_table():
    table = Table({"AIC": [1.5]}, ["m1"])
    assert repr(rbind(cbind(table, n=3), m2=[2.5, 4])) == "   AIC n\nm1 1.5 3\nm2 2.5 4"


def test_refusals():
    with pytest.raises(PylmError, match="names do not match previous names: 'b'"):
        rbind(pd.DataFrame({"a": [1]}), pd.DataFrame({"b": [1]}))
    with pytest.raises(PylmError, match="can be joined"):
        cbind([[1, 2], [3]])
