"""Each picture holds what R's does: `record.R` writes `recorded.json` from R's display list."""

import json
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest

import pylm
from pylm import datasets

RECORDED = json.loads((Path(__file__).parent / "recorded.json").read_text(encoding="utf-8"))
DATA = ("airquality", "cars", "mtcars", "PlantGrowth", "warpbreaks")


def run(code, folder):
    """Run the code from a file, from which the labels are read."""
    names = vars(pylm) | {name: getattr(datasets, name) for name in DATA}
    if "boot" in code:
        pylm.set_seed(1)
        names["boot"] = pylm.Boot(pylm.lm("mpg ~ wt", datasets.mtcars), R=499)
    (script := folder / "script.py").write_text(code)
    exec(compile(code, str(script), "exec"), names)
    return plt.gcf().axes


def marks(ax):
    """Return each kind of mark as a list of arrays of (x, y)."""
    return {
        "points": [line.get_xydata() for line in ax.lines if line.get_marker() != "None"],
        "lines": [line.get_xydata() for line in ax.lines if line.get_marker() == "None"],
        "spikes": [np.array([ends[1] for ends in one.get_segments() if len(ends)]) for one in ax.collections],
        "bars": [
            np.reshape([(bar.get_x(), bar.get_height()) for bar in ax.patches if bar.get_height()], (-1, 2))
        ],
    }


def is_same(drawn, expected, tolerance):
    drawn = drawn[np.isfinite(drawn).all(axis=1)]
    if len(drawn) != expected["n"]:
        return False
    sample = drawn[np.unique(np.arange(12) * (len(drawn) - 1) // 11)]
    wanted = np.column_stack([expected["x"], expected["y"]])
    return (np.abs(sample - wanted) <= tolerance * np.abs(wanted).max(axis=0) + 1e-12).all()


def lies_on(drawn, expected):
    """Say whether a curve drawn on another grid passes through R's points."""
    x, y = np.array(expected["x"]), np.array(expected["y"])
    inside = (x > 0.1 * x.max()) & (x < drawn[-1, 0])
    return inside.sum() > 5 and np.allclose(np.interp(x[inside], *drawn.T), y[inside], rtol=0.01)


def check_frame(ax, expected, tolerance):
    limits = [axis.get_transform().transform(axis.get_view_interval()) for axis in (ax.xaxis, ax.yaxis)]
    if "usr" in expected:
        np.testing.assert_allclose(np.ravel(limits), expected["usr"], rtol=tolerance, atol=1e-12)
    for name, axis in (("xticks", ax.xaxis), ("yticks", ax.yaxis)):
        if name in expected:
            low, high = sorted(axis.get_view_interval())
            ticks = [tick for tick in axis.get_ticklocs() if low <= tick <= high]
            np.testing.assert_allclose(ticks, sorted(expected[name]), atol=1e-12)


def check_words(ax, expected):
    notes = [text.get_text() for text in (*ax.texts, *ax.figure.texts)]
    titles = [ax.get_title(), ax.get_xlabel(), ax.get_ylabel(), *notes]
    assert set(expected.get("titles", ())) <= set(titles)
    key = [ax.get_legend().get_title(), *ax.get_legend().get_texts()] if ax.get_legend() else []
    assert set(expected.get("labels", ())) <= {*notes, *(text.get_text() for text in key)}


def check_rules(straight, expected):
    for name, column in (("v", 0), ("h", 1)):
        for place in expected.get(name, ()):
            assert any(np.allclose(ends[:, column], place) for ends in straight), name
    for intercept, slope in expected.get("sloping", ()):
        assert any(np.allclose(intercept + slope * ends[:, 0], ends[:, 1], atol=1e-5) for ends in straight)


@pytest.mark.filterwarnings("ignore:not plotting observations")
@pytest.mark.parametrize("code", RECORDED)
def test_picture_is_rs(code, tmp_path):
    tolerance = 5e-3 if "densityPlot" in code else 1e-6  # car's adaptive widths differ in their third digit
    for ax, expected in zip(run(code, tmp_path), RECORDED[code], strict=True):
        check_frame(ax, expected, tolerance)
        check_words(ax, expected)
        drawn = marks(ax)
        check_rules([line for line in drawn["lines"] if len(line) == 2], expected)
        is_contoured = ax.get_title() == "Residuals vs Leverage"
        for kind, candidates in drawn.items():
            for mark in expected.get(kind, ()):
                is_contour = is_contoured and kind == "lines" and mark["n"] in (100, 101)
                assert any(
                    lies_on(one, mark) if is_contour else is_same(one, mark, tolerance) for one in candidates
                ), (kind, mark)
