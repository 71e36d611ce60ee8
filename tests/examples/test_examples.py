"""Each example prints what its R twin prints, and draws as many pages.

To record again: `Rscript examples/NAME.R > tests/examples/NAME.txt`.
"""

import re
import runpy
from pathlib import Path

import matplotlib
import pytest

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[1] / "examples"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "pages"), [("least_squares", 2), ("estimating_mpg", 3)])
def test_example_matches_its_twin(name, pages, capsys, monkeypatch, tmp_path):
    matplotlib.use("agg")
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(EXAMPLES / f"{name}.py"))
    assert capsys.readouterr().out == (HERE / f"{name}.txt").read_text(encoding="utf-8")
    assert len(re.findall(rb"/Type /Page\b", Path(f"{name}.pdf").read_bytes())) == pages
