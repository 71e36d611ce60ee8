"""The `Call:` line, wherever the call is typed."""

import doctest
import functools
import subprocess
import sys

import numpy as np
import pytest

import pylm
from pylm import AIC, contr_sum, lm, na_exclude, update
from pylm.datasets import mtcars

PROGRAM = "from pylm import *; from pylm.datasets import cars; print(lm('dist ~ speed', cars)['call'])"
TYPED = "lm(formula = dist ~ speed, data = cars)"


def call_of(model):
    return " ".join(str(model["call"]).split())


def test_arguments_are_named_ordered_and_spelled_as_in_r():
    model = lm(na_action=na_exclude, data=mtcars, formula="mpg~wt", singular_ok=False, subset="cyl>4")
    assert call_of(model) == (
        "lm(formula = mpg ~ wt, data = mtcars, subset = cyl > 4, na.action = na.exclude, singular.ok = FALSE)"
    )


def test_variables_and_python_expressions():
    f = "mpg ~ factor(am)"
    model = pylm.lm(f, mtcars, weights=1 / mtcars["wt"] ** 2, contrasts={"factor(am)": contr_sum})
    assert call_of(model) == (
        "lm(formula = f, data = mtcars, weights = 1/mtcars$wt^2, contrasts = list(`factor(am)` = contr.sum))"
    )


def test_python_with_no_r_spelling_prints_as_typed():
    assert call_of(lm("mpg ~ wt", mtcars.iloc[::2])) == "lm(formula = mpg ~ wt, data = mtcars.iloc[::2])"


def test_a_call_whose_text_is_unknown_finds_variables_by_identity():
    assert call_of(functools.partial(lm, data=mtcars)("mpg ~ wt")) == "lm(formula = mpg ~ wt, data = mtcars)"
    options = {"weights": np.ones(32)}
    assert (
        call_of(lm("mpg ~ wt", mtcars, **options))
        == "lm(formula = mpg ~ wt, data = mtcars, weights = <ndarray>)"
    )


def test_two_calls_on_one_line_keep_their_own_text():
    first, second = lm("mpg ~ wt", mtcars), lm("mpg ~ hp", data=mtcars)
    assert list(AIC(first, second, lm("mpg~1", mtcars)).rownames) == [
        "first",
        "second",
        "lm(mpg ~ 1, mtcars)",
    ]
    assert list(first.AIC(second).rownames) == ["first", "second"]
    assert call_of(first.update(subset="am==1")) == call_of(update(first, subset="am == 1"))


@pytest.mark.parametrize("way", ["script", "command", "prompt"])
def test_in_a_fresh_python(way, tmp_path):
    (tmp_path / "fit.py").write_text(PROGRAM)
    arguments = {"script": [str(tmp_path / "fit.py")], "command": ["-c", PROGRAM], "prompt": ["-i"]}[way]
    run = subprocess.run([sys.executable, *arguments], input=PROGRAM + "\n", capture_output=True, text=True)
    assert run.stdout == TYPED + "\n"


def test_in_a_doctest():
    test = doctest.DocTestParser().get_doctest(f">>> {PROGRAM}\n{TYPED}\n", {}, "example", None, 0)
    assert doctest.DocTestRunner().run(test) == (0, 1)


def test_in_ipython(tmp_path):
    pytest.importorskip("IPython")
    cell = PROGRAM.replace("cars)", "cars[:10])")
    command = [
        sys.executable,
        "-m",
        "IPython",
        "--quick",
        f"--ipython-dir={tmp_path}",
        "--colors=nocolor",
        "-c",
        cell,
    ]
    assert "data = cars[:10])" in subprocess.run(command, capture_output=True, text=True).stdout
