import matplotlib.pyplot as plt
import numpy as np
import pytest

import pylm
from pylm import PylmError, PylmWarning, hist, lm, plot
from pylm.datasets import mtcars

FIT = lm("mpg ~ wt", mtcars)


@pytest.fixture(scope="module")
def boot():
    pylm.set_seed(1)
    return pylm.Boot(FIT, R=499)


def test_the_default_panels_share_one_figure():
    figure = plot(FIT)
    titles = ["Residuals vs Fitted", "Q-Q Residuals", "Scale-Location", "Residuals vs Leverage"]
    assert [ax.get_title() for ax in figure.axes] == titles
    assert plt.get_fignums() == [figure.number]


def test_labels_and_smoother_can_be_chosen():
    (ax,) = plot(FIT, 4, id_n=2, labels_id=range(101, 133)).axes
    assert [label.get_text() for label in ax.texts] == ["117", "120"]
    (ax,) = plot(FIT, 3, id_n=0, add_smooth=False).axes
    assert (len(ax.texts), len(ax.lines)) == (0, 1)


def test_contours_of_the_sixth_panel_mark_the_residuals_they_are_labelled_with():
    (ax,) = plot(FIT, 6, id_n=0, add_smooth=False).axes
    points, *contours = (line.get_xydata() for line in ax.lines)
    per_square = points[0, 1] / points[0, 0] / pylm.rstandard(FIT)[0] ** 2
    slopes = [ends[1, 1] / ends[1, 0] for ends in contours]
    assert slopes == pytest.approx([per_square * float(label.get_text()) ** 2 for label in ax.texts])


def test_panels_that_do_not_exist_are_reported():
    with pytest.warns(PylmWarning, match="leverage one: Ferrari Dino, Maserati Bora"):
        plot(lm("mpg ~ wt + factor(carb)", mtcars), 2)
    with pytest.warns(PylmWarning, match="no plot no. 5"):
        assert len(plot(lm("mpg ~ 1", mtcars)).axes) == 3
    with pytest.raises(PylmError, match="numbered from 1"):
        plot(FIT, 0)
    with pytest.raises(PylmError, match="4 plots to draw"):
        plot(FIT, ax=plt.gca())


def test_many_rows_are_all_drawn_but_as_an_image():
    x, noise = np.random.default_rng(1).normal(size=(2, 30_000))
    first, spikes = plot(lm("y ~ x", {"x": x, "y": x + noise}), [1, 4]).axes
    assert len(first.lines[0].get_xdata()) == 30_000 and first.lines[0].get_rasterized()
    tallest = max(ends[1, 1] for ends in spikes.collections[0].get_segments())
    assert tallest == max(pylm.cooks_distance(lm("y ~ x", {"x": x, "y": x + noise})))


def test_histogram_of_a_bootstrap_marks_the_interval_and_the_estimate(boot):
    (ax,) = hist(boot, "wt", ci="perc", level=0.9).axes
    keys = [key.get_text() for key in ax.get_legend().get_texts()]
    assert keys == ["Normal Density", "Kernel Density", "perc 90% CI", "Obs. Value"]
    assert list(ax.lines[2].get_xdata()) == list(boot.confint("wt", 0.9, "perc")[0])
    assert ax.lines[3].get_xdata()[0] == FIT.coef()["wt"]


def test_statistics_of_a_bootstrap_are_named_on_its_plots(boot):
    assert [ax.get_xlabel() for ax in pylm.densityPlot(boot).axes] == ["(Intercept)", "wt"]
    assert plot(boot).axes[1].get_title() == "(Intercept)"
    assert plot(boot, "wt").axes[1].get_title() == "wt"
    with pytest.raises(PylmError, match=r"1 stands for t1\*"):
        plot(boot, 0)
