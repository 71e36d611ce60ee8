from importlib import resources
from pathlib import Path

import pandas as pd
import pytest

from pylm import datasets


def test_files_names_and_declarations_agree():
    files = {file.name.removesuffix(".csv") for file in resources.files(datasets).joinpath("csv").iterdir()}
    assert files == set(dir(datasets)) == set(datasets.__annotations__)


@pytest.mark.parametrize("name", datasets.__all__)
def test_each_loads_whole_and_is_credited(name):
    frame = getattr(datasets, name)
    manual = (Path(__file__).parents[2] / "docs" / "datasets.md").read_text(encoding="utf-8")
    assert f"| `{name}` | {len(frame)} |" in manual
    assert frame.isna().sum().sum() == (44 if name == "airquality" else 0)


def test_every_access_is_fresh():
    cars = datasets.cars
    cars.loc[0, "speed"] = -1
    cars["extra"] = 1
    assert datasets.cars.iloc[0].to_dict() == {"speed": 4, "dist": 2}


def test_types_levels_and_row_names_are_rs():
    assert datasets.quakes.dtypes.tolist() == [float, float, "int64", float, "int64"]
    assert datasets.women.dtypes.tolist() == [float, float]
    assert datasets.Orange["Tree"].dtype == pd.CategoricalDtype(list("31524"), ordered=True)
    assert not datasets.ChickWeight["Diet"].cat.ordered
    assert datasets.longley.index[0] == "1947"
    assert datasets.morley.index[0] == "001"
    assert isinstance(datasets.iris.index, pd.RangeIndex)


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(AttributeError, match="Did you mean 'ToothGrowth'"):
        _ = datasets.toothgrowth
