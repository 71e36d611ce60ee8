"""Each table is the one that R's broom gives: `record.R` writes `recorded.json`."""

import json
import math
from pathlib import Path

import numpy as np
import pytest

import pylm
from pylm import datasets

RECORDED = json.loads((Path(__file__).parent / "recorded.json").read_text(encoding="utf-8"))
FITS = """
small = lm("mpg ~ wt", mtcars)
large = lm("mpg ~ wt + hp", mtcars)
aliased = lm("mpg ~ wt + I(2 * wt) + hp", mtcars)
weighted = lm("log(mpg) ~ poly(wt, 2) + factor(cyl) + offset(hp / 100)", mtcars, weights="hp")
both = lm("cbind(log(mpg), hp) ~ wt", mtcars)
ozone = lm("Ozone ~ Wind", airquality)
padded = lm("Ozone ~ Wind", airquality, na_action=na_exclude)
curved = nls("mpg ~ a + b / wt", mtcars, {"a": 1, "b": 10})
power = nls("mpg ~ a * wt^b", mtcars, {"a": 40, "b": -1})
wool = aov("breaks ~ wool * tension", warpbreaks)
bowl = optim([1, 1], lambda p: (p[0] - 2) ** 2 + 3 * (p[1] + 1) ** 2, hessian=True)
x, y = mtcars["mpg"], mtcars["qsec"]
"""


@pytest.fixture(scope="module")
def session():
    names = {name: getattr(datasets, name) for name in ("airquality", "cars", "mtcars", "warpbreaks")}
    names |= vars(pylm) | {"inf": math.inf}
    exec(FITS, names)
    return names


@pytest.mark.parametrize("call", RECORDED)
def test_table_is_brooms(call, session):
    pylm.set_seed(1)
    table, expected = eval(call, session), RECORDED[call]
    assert list(table.columns) == list(expected["columns"])
    assert [len(table)] == expected["rows"]
    # Finite differences stand behind nls and optim.
    tolerance = 1e-4 if any(name in call for name in ("curved", "power", "bowl")) else 1e-6
    for name, values in expected["columns"].items():
        column = table[name].head(5)
        if column.dtype.kind not in "fiub":
            assert list(column) == values, name
        elif name != "finTol":
            if name in ("conf.low", "conf.high"):  # JSON has no infinity
                column = column.replace([np.inf, -np.inf], np.nan)
            np.testing.assert_allclose(column, np.array(values, dtype=float), rtol=tolerance, err_msg=name)
