import io
import pickle

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from matplotlib.text import Text

import pylm
from pylm import PylmError, abline, curve, densityPlot, hist, legend, lm, lowess, par, plot, text, title
from pylm.datasets import cars, mtcars
from pylm.plots.colours import colour
from pylm.plots.smoothing import smooth_to_draw
from pylm.plots.ticks import pretty

x, y = mtcars["wt"], mtcars["mpg"]


def colours(ax):
    return {to_hex(line.get_markeredgecolor()): len(line.get_xdata()) for line in ax.lines}


@pytest.mark.parametrize(
    ("spec", "in_r"),
    [
        (2, "#df536b"),
        (10, "#df536b"),
        ("4", "#2297e6"),
        ("green", "#00ff00"),
        ("Dark Green", "#006400"),
        ("grey", "#bebebe"),
        ("gray40", "#666666"),
        ("red3", "#cd0000"),
        ("purple", "#a020f0"),
    ],
)
def test_colours_are_rs(spec, in_r):
    assert to_hex(colour(spec)) == in_r


def test_colours_follow_the_rows_of_a_subset():
    assert colours(plot("mpg ~ wt", mtcars, subset="cyl > 4", col="factor(cyl)")) == {
        "#df536b": 7,
        "#61d04f": 14,
    }
    named = plot("mpg ~ wt", mtcars, col="ifelse(am == 1, 'red', 'blue')")
    assert colours(named) == {"#ff0000": 13, "#0000ff": 19}
    assert colours(plot("mpg ~ wt", mtcars, col="gear")) == {"#2297e6": 12, "#61d04f": 15, "#28e2e5": 5}


def test_lines_and_symbols_take_rs_parameters():
    line, symbols = plot(x, y, "b", lty="dashed", lwd=4, pch=21, bg="yellow", cex=2).lines
    assert (line.get_linestyle(), line.get_linewidth()) == ("--", 3)
    assert (symbols.get_marker(), symbols.get_markersize()) == ("o", 10)
    assert to_hex(symbols.get_markerfacecolor()) == "#ffff00"


def test_mfrow_and_mfcol_fill_a_page_then_start_another():
    for name, second in (("mfrow", (0, 1)), ("mfcol", (1, 0))):
        old = par(**{name: (2, 2)})
        panels = [plot(x, y) for _ in range(5)]
        place = panels[1].get_subplotspec()
        assert (place.rowspan.start, place.colspan.start) == second
        assert panels[3].figure is panels[0].figure is not panels[4].figure
        par(old)
    assert par("mfrow") == (1, 1)


def test_ax_is_drawn_on_whichever_is_current():
    figure, (left, right) = plt.subplots(1, 2)
    assert plot(x, y, ax=left) is left
    abline(h=20, ax=left)
    assert (len(left.lines), len(right.lines), plt.get_fignums()) == (2, 0, [figure.number])


def test_additions_leave_the_limits_alone():
    ax = plot(x, y)
    limits = ax.axis()
    abline(h=1000, v=-50)
    abline(500, 1)
    pylm.lines([-100, 100], [0, 900])
    pylm.polygon([0, 50, 50], [0, 0, 99])
    pylm.segments(0, 0, 99, 99)
    assert ax.axis() == limits


def test_boxes_end_at_tukeys_hinges():
    box = pylm.boxplot([1, 2, 3, 4, 5, 60]).patches[0].get_path().vertices[:, 1]
    assert (box.min(), box.max()) == (2, 5)  # R's fivenum; the quartiles are 2.25 and 4.75


def test_names_are_never_read_as_mathtext():
    odd = r"_$\frac{a$"
    data = pd.DataFrame({"$y^$": y, "$x^$": x, "$g^$": [odd, "$b^$"] * 16}).set_axis(
        [f"${i}^$" for i in range(32)]
    )
    plot("`$y^$` ~ `$x^$`", data, main=odd, sub=odd)
    title(odd, outer=True)
    text(3, 20, odd)
    legend("top", [odd], title=odd, pch="$")
    assert sum(one.get_text() == odd for one in plt.gcf().findobj(Text)) == 6
    plot(lm("`$y^$` ~ `$g^$`", data), range(1, 7), main=odd, sub_caption=odd)
    plot(data), plot(data["$g^$"]), plot("`$y^$` ~ `$g^$`", data), densityPlot("`$y^$` ~ `$g^$`", data)
    for number in plt.get_fignums():
        plt.figure(number).draw_without_rendering()  # mathtext would fail on each of these


def test_a_long_line_is_drawn_in_pieces_that_join():
    values = np.arange(25_000.0)
    pieces = [line.get_ydata() for line in plot(values, type="l").lines]
    assert np.array_equal(np.concatenate([values[:1], *(piece[1:] for piece in pieces)]), values)
    assert [piece[0] for piece in pieces[1:]] == [piece[-1] for piece in pieces[:-1]] != []


def test_a_crowd_looks_as_if_every_point_were_rendered():
    ax = plot(*np.random.default_rng(1).normal(size=(2, 40_000)), pch=19)
    (crowd,), pictures = ax.lines, []
    for _ in range(2):
        ax.figure.canvas.draw()
        pictures.append(np.array(ax.figure.canvas.buffer_rgba())[..., 0] < 128)
        crowd.set_visible(False)
        ax.plot(*crowd.get_data())[0].update_from(crowd)
        ax.lines[-1].set_visible(True)
    assert np.sum(pictures[0] != pictures[1]) < 0.002 * np.sum(pictures[1])


def test_dates_are_placed_on_a_date_axis():
    ax = plot(pd.date_range("1970-01-03", periods=3), [1, 4, 9])
    assert ax.lines[0].get_xydata()[:, 0].tolist() == [2, 3, 4]
    assert ax.get_xlim() == pytest.approx((1.92, 4.08))


def test_a_figure_pickles():
    ax = pickle.loads(pickle.dumps(plot(cars).figure)).axes[0]
    ax.figure.savefig(io.BytesIO(), dpi=20)
    assert ax.get_xticks().tolist() == [0, 5, 10, 15, 20, 25, 30]


@pytest.mark.parametrize("seed", range(5))
def test_properties_of_breaks_densities_and_smooths(seed):
    generator = np.random.default_rng(seed)
    values = generator.normal(generator.normal(0, 100), 10.0 ** generator.integers(-3, 4), 10 + 1500 * seed)
    breaks = pretty(values.min(), values.max(), 10)
    assert breaks[0] <= values.min() < breaks[1] and breaks[-2] < values.max() <= breaks[-1]
    assert sum(hist(values, plot=False)["counts"]) == len(values)
    across, up = densityPlot(values).lines[0].get_data()
    assert np.trapezoid(up, across) == pytest.approx(1, abs=0.01)
    np.testing.assert_allclose(
        lowess(values, 3 * values)["y"], 3 * np.sort(values), atol=1e-7 * np.ptp(values)
    )


@pytest.mark.parametrize(
    "shape", [np.positive, np.round, lambda x: np.exp(3 * x), lambda x: np.maximum(x, 0.7)]
)
def test_pooling_neighbours_leaves_the_smooth_as_it_looks(shape):
    z, noise = np.random.default_rng(1).normal(size=(2, 15_000))
    across, up = shape(np.sort(z)), np.sin(np.sort(z)) + noise
    shown, heights = smooth_to_draw(across, up, 3)
    exact = np.interp(shown, across, lowess(across, up)["y"])
    np.testing.assert_allclose(heights, exact, atol=1e-4 * np.ptp(up))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plot([1, 2], [1, 2, 3]), "lengths differ"),
        (lambda: plot(x, y.sort_values()), "different orders"),
        (lambda: plot([np.nan]), "need finite 'ylim'"),
        (lambda: plot(x, y, xlim=("a", "b")), "'xlim' must be numeric"),
        (lambda: plot(x, y, col="nocolour"), "invalid color name"),
        (lambda: plot(x, y, col=(0.1, 0.2, 0.3)), "use rgb"),
        (lambda: plot(x, y, lwd=-1), "invalid 'lwd'"),
        (lambda: plot(x, y, type=1), "'type' should be one of"),
        (lambda: plot(x, y, log=True), "invalid log"),
        (lambda: plot(x, y, ax=3), "matplotlib Axes"),
        (lambda: plot("mpg ~ weight", mtcars), "'weight' not found"),
        (lambda: abline(h=0), "plot.new has not been called"),
        (lambda: abline(b=1, ax=plot(x, y)), "'a' and 'b' must be finite"),
        (lambda: par(mfrow=2), "two numbers"),
        (lambda: hist(mtcars), "one column"),
        (lambda: hist(x, [2, 3]), "not counted"),
        (lambda: curve(3), "must be a function"),
        (lambda: curve("sin", n=1e9), "invalid 'n'"),
        (lambda: densityPlot([1]), "at least 2 points"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(PylmError, match=message):
        call()


def test_a_misspelt_parameter_is_a_type_error():
    with pytest.raises(TypeError, match="Did you mean 'col'"):
        plot(x, y, color="red")
