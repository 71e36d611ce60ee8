import pandas as pd
import pytest

from pylm import PylmError
from pylm.values.collation import collation_key
from pylm.values.factor import Factor

DOSE = Factor([1, 0, -1, 2], ("low", "mid", "high"), ordered=True)


def test_a_factor_becomes_a_categorical_column():
    frame = pd.DataFrame({"first": DOSE})
    frame["second"] = DOSE
    for column in (frame["first"], frame["second"], DOSE.to_pandas(), pd.Series(pd.Categorical(DOSE))):
        assert column.cat.categories.tolist() == ["low", "mid", "high"]
        assert (column.cat.codes.tolist(), column.cat.ordered) == ([1, 0, -1, 2], True)


def test_comparisons_follow_the_levels():
    assert (DOSE >= "mid").tolist() == [True, False, False, True]
    assert (DOSE != "absent").tolist() == [True, True, False, True]
    assert (DOSE == ["mid", "mid", None, "high"]).tolist() == [True, False, False, True]
    assert (Factor([0, 1], ("4", "6")) == 6).tolist() == [False, True]
    with pytest.raises(PylmError, match="not meaningful"):
        _ = Factor([0], ("a",)) < "a"


def test_elements():
    assert (DOSE[0], DOSE[2], list(DOSE[[3, 1]])) == ("mid", None, ["high", "low"])


def test_collation():
    ordered = [" a", "_a", "-1", "(a", "10", "9", "a", "A", "á", "a b", "ab", "Ab", "o", "ø", "Z", "α", "я"]
    backwards = ordered[::-1]
    assert sorted(backwards, key=collation_key) == ordered
