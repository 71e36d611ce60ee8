import pickle

import numpy as np
import pytest

from pylm import PylmError, head, names, setNames
from pylm.values.anova_table import AnovaTable
from pylm.values.record import Lazy, Record
from pylm.values.table import Table


class Fit(Record):
    def residuals(self):
        return "the method"


@pytest.fixture
def anova():
    columns = {"Df": [1, 30], "Sum Sq": [847.7252, 278.3219], "F value": [91.37533, None]}
    heading = ["Analysis of Variance Table\n", "Response: mpg"]
    return AnovaTable(columns | {"Pr(>F)": [1.293959e-10, None]}, ["wt", "Residuals"], heading)


def test_components_by_abbreviation_position_and_attribute():
    fit = Fit({"residuals": 1, "rank": 2, "df.residual": 3})
    assert (fit["res"], fit[-1], fit.df_residual, fit["df_residual"]) == (1, 3, 3, 3)
    assert fit.residuals() == "the method"
    assert "df_residual" in dir(fit)
    assert fit._ipython_key_completions_() == list(names(fit)) == ["residuals", "rank", "df.residual"]
    assert not hasattr(fit, "sigma")


@pytest.mark.parametrize(
    ("key", "message"), [("r", "ambiguous"), ("rnak", "Did you mean 'rank'.*'residuals'")]
)
def test_an_unknown_component_is_both_kinds_of_error(key, message):
    with pytest.raises(PylmError, match=message) as caught:
        Record({"residuals": 1, "rank": 2})[key]
    assert isinstance(caught.value, KeyError)


def test_a_lazy_component_is_computed_once_for_each_record():
    calls = []
    shared = {"count": Lazy(lambda record: calls.append(record) or len(calls))}
    first, second = Record(shared), Record(shared)
    assert "count" in first
    assert not calls
    assert (first.count, second.count, first["count"]) == (1, 2, 1)


def test_an_anova_table_prints_as_in_r(anova):
    assert repr(pickle.loads(pickle.dumps(anova))).split("\n") == [
        "Analysis of Variance Table",
        "",
        "Response: mpg",
        "          Df Sum Sq F value    Pr(>F)    ",
        "wt         1 847.73  91.375 1.294e-10 ***",
        "Residuals 30 278.32                      ",
        "---",
        "Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1",
    ]


def test_parts_of_a_table(anova):
    assert (anova[1, 0], anova["wt", "Sum"], anova["Df"].tolist()) == (30, 847.7252, [1, 30])
    assert anova[:, 1].tolist() == anova.Sum_Sq.tolist() == anova.to_pandas()["Sum Sq"].tolist()
    assert np.round(anova, 1)[0, 1] == 847.7
    for part in (head(anova, 1), anova[0, :], anova[anova["Df"] < 2, :]):
        assert (part.shape, part.heading, list(part.rownames)) == ((1, 4), anova.heading, ["wt"])
    assert np.asarray(anova[["Df", "F value"]]).shape == (2, 2)
    assert setNames(anova, list("abcd")).colnames == list("abcd")


def test_columns_must_be_equally_long():
    with pytest.raises(PylmError, match="differing number of rows"):
        Table({"a": [1, 2], "b": [1]})
