"""Each example and tutorial prints what its R twin prints, and draws as many pages.

To record again, run `Rscript NAME.R > NAME.txt` in an empty folder. An example's text goes in this folder,
and a tutorial's beside its script.
"""

import re
import runpy
from pathlib import Path

import matplotlib
import pytest

HERE = Path(__file__).parent
EXAMPLES, TUTORIALS = HERE.parents[1] / "examples", HERE.parent / "tutorials"
PAGES = {
    EXAMPLES / "least_squares.py": 2,
    EXAMPLES / "estimating_mpg.py": 3,
    TUTORIALS / "stopping_distance.py": 3,
    TUTORIALS / "ozone.py": 4,
    TUTORIALS / "enzyme.py": 3,
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("script", PAGES, ids=lambda script: script.stem)
def test_script_matches_its_twin(script, capsys, monkeypatch, tmp_path):
    matplotlib.use("agg")
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(script))
    recorded = (HERE if script.parent == EXAMPLES else TUTORIALS) / f"{script.stem}.txt"
    assert capsys.readouterr().out == recorded.read_text(encoding="utf-8")
    assert len(re.findall(rb"/Type /Page\b", Path(f"{script.stem}.pdf").read_bytes())) == PAGES[script]
