"""Each example prints what its R twin prints.

To record again: `Rscript examples/NAME.R > tests/examples/NAME.txt`.
"""

import runpy
from pathlib import Path

import pytest

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[1] / "examples"


@pytest.mark.parametrize("name", ["least_squares", "estimating_mpg"])
def test_example_prints_what_its_twin_prints(name, capsys):
    runpy.run_path(str(EXAMPLES / f"{name}.py"))
    assert capsys.readouterr().out == (HERE / f"{name}.txt").read_text(encoding="utf-8")
