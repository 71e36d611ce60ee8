import matplotlib.pyplot as plt
import numpy as np
import pytest

import pylm
from pylm import PylmError, PylmWarning, hist, lm, plot
from pylm.datasets import Puromycin, mtcars, warpbreaks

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


@pytest.mark.parametrize(("interval", "level"), [("confidence", 0.95), ("prediction", 0.8)])
def test_the_band_of_a_nonlinear_fit_is_that_of_the_equivalent_linear_one(interval, level):
    (ax,) = pylm.nls("mpg ~ a + b / wt", mtcars, {"a": 1, "b": 10}).plot(interval, level).axes
    points, curve = (line.get_xydata() for line in ax.lines)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("wt", "mpg")
    assert np.array_equal(points, mtcars[["wt", "mpg"]])
    band = ax.collections[0].get_paths()[0].vertices
    linear = lm("mpg ~ I(1 / wt)", mtcars)
    expected = np.asarray(linear.predict({"wt": curve[:, 0]}, interval=interval, level=level))
    limits = [(band[band[:, 0] == x, 1].min(), band[band[:, 0] == x, 1].max()) for x in curve[:, 0]]
    np.testing.assert_allclose(np.column_stack([curve[:, 1], limits]), expected, rtol=1e-6)
    assert ax.get_ylim()[0] < expected.min() and expected.max() < ax.get_ylim()[1]


def test_each_level_of_a_factor_has_its_curve():
    fit = pylm.nls("rate ~ top[state] * conc / (half + conc)", Puromycin, {"top": [200, 160], "half": 0.05})
    (ax,) = plot(fit, "none").axes
    assert [key.get_text() for key in ax.get_legend().get_texts()] == ["treated", "untreated"]
    for line, top in zip(ax.lines[1::2], fit.coef()[:2], strict=True):
        x, y = line.get_data()
        np.testing.assert_allclose(y, top * x / (fit.coef()["half"] + x))
    assert not ax.collections


def test_a_model_that_cannot_predict_new_rows_is_drawn_through_its_fitted_values():
    data = mtcars.sort_values("wt")
    fit = pylm.nls("mpg ~ a + b * cumsum(wt)", data, {"a": 30, "b": -1})
    assert sorted(plot(fit).axes[0].lines[1].get_ydata()) == sorted(fit.fitted())


def test_a_nonlinear_fit_adds_only_its_curve():
    ax = plot("mpg ~ wt", mtcars)
    plot(pylm.nls("mpg ~ a * wt^b", mtcars, {"a": 40, "b": -1}), add=True)
    assert [line.get_marker() for line in ax.lines] == ["o", "None"]


def test_with_several_predictors_the_response_is_plotted_against_the_fit():
    fit = pylm.nls("mpg ~ a / wt + b / hp", mtcars, {"a": 1, "b": 10})
    (ax,) = plot(fit).axes
    assert ax.get_xlabel() == "Fitted values"
    assert np.array_equal(ax.lines[0].get_xydata(), np.column_stack([fit.fitted(), mtcars["mpg"]]))


def test_tukeys_intervals_are_drawn_from_the_top():
    comparisons = pylm.TukeyHSD(pylm.aov("breaks ~ wool + tension", warpbreaks), conf_level=0.9)
    _, ax = comparisons.plot().axes
    assert ax.get_title() == "90% family-wise confidence level"
    assert ax.get_xlabel() == "Differences in mean levels of tension"
    assert {label.get_text(): label.get_position()[1] for label in ax.get_yticklabels()} == {
        "M-L": 3,
        "H-L": 2,
        "H-M": 1,
    }
    bars = np.array(ax.collections[0].get_segments())
    assert np.array_equal(bars[:, :, 0], np.asarray(comparisons["tension"])[:, 1:3])
    assert bars[:, 0, 1].tolist() == [3, 2, 1]
