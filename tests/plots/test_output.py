"""Where the pictures go: files, the end of a script, and a notebook."""

import os
import re
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

import pylm

ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(pylm.__file__).parents[1])}
START = "from pylm import *\nfrom pylm.datasets import cars\nfit = lm('dist ~ speed', cars)\n"


def page_count(file):
    return len(re.findall(rb"/Type /Page\b", file.read_bytes()))


def run_script(folder, code):
    (folder / "analysis.py").write_text(START + code)
    command, environment = [sys.executable, "analysis.py"], ENVIRONMENT | {"MPLBACKEND": "agg"}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=True)


def test_png_numbers_its_pages(tmp_path):
    pylm.png(tmp_path / "page%02d.png", 300, 200)
    pylm.plot([1, 2]), pylm.plot([2, 1])
    pylm.dev_off()
    assert [plt.imread(tmp_path / f"page0{number}.png").shape[:2] for number in (1, 2)] == [(200, 300)] * 2
    assert not plt.get_fignums()


def test_a_missing_folder_is_refused_before_anything_is_drawn(tmp_path):
    with pytest.raises(pylm.PylmError, match="folder does not exist"):
        pylm.pdf(tmp_path / "nowhere" / "plots.pdf")


def test_a_script_keeps_the_plots_that_it_neither_shows_nor_saves(tmp_path):
    done = run_script(
        tmp_path, "plot(fit)\nplot(fit, 1).savefig('saved.png')\nplot(cars)\npdf('open.pdf')\nplot(cars)"
    )
    assert [page_count(tmp_path / name) for name in ("analysis-plots.pdf", "open.pdf")] == [2, 1]
    assert done.stdout == "" and "analysis-plots.pdf" in done.stderr


def test_unseen_plots_replace_those_of_the_last_run_but_no_file_of_the_user(tmp_path):
    for plots in (2, 3):
        run_script(tmp_path, "plot(fit).savefig('analysis-plots.pdf')\n" + "plot(cars)\n" * plots)
    pages = {file.name: page_count(file) for file in tmp_path.glob("*.pdf")}
    assert pages == {"analysis-plots.pdf": 1, "analysis-plots-2.pdf": 3}


def test_a_script_that_saves_its_plots_leaves_nothing_else(tmp_path):
    done = run_script(
        tmp_path, "import sys\nassert 'matplotlib' not in sys.modules\nplot(fit, 1).savefig('a.png')"
    )
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a.png", "analysis.py"]
    assert "plots" not in done.stderr


def test_without_matplotlib_the_message_says_how_to_get_it(monkeypatch):
    with monkeypatch.context() as patch:
        for name in [name for name in sys.modules if name.partition(".")[0] == "matplotlib"]:
            patch.setitem(sys.modules, name, None)
        fit = pylm.lm("y ~ x", {"x": [1, 2, 3], "y": [1, 3, 2]})
        for call in (fit.plot, pylm.png, lambda: pylm.hist([1, 2]), lambda: pylm.abline(fit)):
            with pytest.raises(ImportError, match=r"pip install matplotlib$"):
                call()
        assert sum(pylm.hist([1, 2], plot=False)["counts"]) == 2


def test_a_notebook_shows_each_plot_once():
    managers = pytest.importorskip("jupyter_client.manager")
    environment = {name: value for name, value in ENVIRONMENT.items() if name != "MPLBACKEND"}
    manager, client = managers.start_new_kernel(kernel_name="python3", env=environment)
    cells = {
        START + "plot(fit)": 1,
        "figure = plot(fit, 1)": 1,
        "figure": 1,
        "plot(cars); abline(fit)": 1,
        "hist(cars['dist'])": 1,
        "plot(cars); plot(fit, 2)": 2,
        "par(mfrow=(1, 2)); plot(cars); plot(fit, 2)": 1,
    }
    try:
        for cell, count in cells.items():
            messages = []
            reply = client.execute_interactive(cell, output_hook=messages.append, timeout=120)
            assert reply["content"]["status"] == "ok", reply["content"]
            shown = [message["content"]["data"] for message in messages if "data" in message["content"]]
            assert ["image/png" in data for data in shown] == [True] * count, cell
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
