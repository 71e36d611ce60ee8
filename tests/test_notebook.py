"""pylm in a real Jupyter kernel."""

import os
import sys

import pytest
from jupyter_client.manager import KernelManager

import pylm
from pylm.datasets import mtcars

SETUP = """
from pylm import *
from pylm.datasets import mtcars
model = lm("mpg ~ wt", data=mtcars)
report, table, estimates = summary(model), anova(model), coef(model)
"""
PATIENCE = 120


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kernel")
    manager = KernelManager(connection_file=str(folder / "kernel.json"))
    manager.kernel_spec.argv[0] = sys.executable
    manager.start_kernel(env=os.environ | {"IPYTHONDIR": str(folder), "XDG_CACHE_HOME": str(folder)})
    client = manager.client()
    try:
        client.wait_for_ready(PATIENCE)
        run(client, SETUP)
        yield client
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def run(kernel, cell):
    """Return the contents of the messages that a cell sends."""
    messages = []
    reply = kernel.execute_interactive(cell, output_hook=messages.append, timeout=PATIENCE)["content"]
    assert reply["status"] == "ok", reply
    return [message["content"] for message in messages]


def shown(kernel, cell):
    return [content["data"] for content in run(kernel, cell) if "data" in content]


@pytest.mark.parametrize(
    "cell",
    [
        "summary(model)",
        "anova(model)",
        "residuals(model)",
        "confint(model)",
        "summary(mtcars)",
        "cut(mtcars['wt'], 3)",
        "optim([1, 1], lambda p: (p[0] - 2) ** 2 + p[1] ** 2)",
    ],
)
def test_a_result_is_plain_text_which_front_ends_set_in_fixed_width(kernel, cell):
    model = pylm.lm("mpg ~ wt", data=mtcars)
    text = repr(eval(cell, vars(pylm) | {"model": model, "mtcars": mtcars}))
    assert shown(kernel, cell) == [{"text/plain": text}]


@pytest.mark.parametrize(
    ("cell", "call"),
    [
        ('f = "mpg ~ wt"\nlm(f, mtcars,\n   subset="cyl > 4")', "f, data = mtcars, subset = cyl > 4"),
        ('%time lm("mpg ~ hp", data=mtcars)', "mpg ~ hp, data = mtcars"),
        ('lm("mpg ~ 1", mtcars, na_action=na_exclude)', "mpg ~ 1, data = mtcars, na.action = na.exclude"),
        ('def fit(cars):\n    return lm("mpg ~ wt", cars)\nfit(mtcars)', "mpg ~ wt, data = cars"),
    ],
)
def test_the_call_line_shows_what_the_cell_says(kernel, cell, call):
    (output,) = shown(kernel, cell)
    assert output["text/plain"].startswith(f"\nCall:\nlm(formula = {call})\n")


def test_the_data_line_shows_what_the_cell_says(kernel):
    (output,) = shown(kernel, "shapiro_test(report.residuals)")
    assert "\n\tShapiro-Wilk normality test\n\ndata:  report$residuals\n" in output["text/plain"]


@pytest.mark.parametrize(
    ("typed", "completion"),
    [
        ("report.adj", "adj_r_squared"),
        ("report['adj", "adj.r.squared"),
        ("model.df_r", "df_residual"),
        ("model['fitted", "fitted.values"),
        ("table['F", "F value"),
        ("estimates['w", "wt"),
    ],
)
def test_tab_completes_components(kernel, typed, completion):
    matches = kernel.complete(typed, reply=True, timeout=PATIENCE)["content"]["matches"]
    assert any(match.endswith(completion) for match in matches), matches


def test_setting_an_option_shows_nothing_and_takes_effect(kernel):
    assert shown(kernel, "options(digits=3)") == []
    outputs = shown(kernel, "estimates")
    run(kernel, "options(digits=7)")
    assert outputs == [{"text/plain": "(Intercept)          wt \n      37.29       -5.34 "}]


def test_a_progress_bar_goes_to_standard_error(kernel):
    cell = "import pylm.inference.bootstrap.progress as bar; bar.PATIENCE = 0; b = Boot(model, sigma, R=20)"
    streams = [content for content in run(kernel, cell) if "text" in content]
    assert {content["name"] for content in streams} == {"stderr"}
    assert "/20" in "".join(content["text"] for content in streams)
