import doctest
import subprocess
import sys
from pathlib import Path

import pytest

from pylm.testing import assert_prints
from pylm.values.printable import Printable

RECIPE = Path(__file__).parents[1] / "docs" / "doctests.md"
TEXT = "\n\tA ‘test’\n\n   x  y \n 1.5 20 \nR: 0.75,\tAdjusted: 0.74 \n"


class Result(Printable):
    def format(self, digits=None):
        return TEXT


@pytest.mark.parametrize(
    "pasted",
    [
        TEXT,
        TEXT.expandtabs(4),
        TEXT.replace("\n", "\r\n").replace("‘", "'").replace("’", "'"),
        "> f(x,\n+   y)" + TEXT + "\n> ",
        "f(x)\n" + "\n".join("    ## " + line for line in TEXT.expandtabs(2).split("\n")),
        "\n".join(("#> " + line).rstrip() for line in TEXT.split("\n")),
        TEXT.expandtabs().replace("\n", "\n    "),
    ],
)
def test_pasted_text_passes(pasted):
    assert_prints(Result(), pasted)


@pytest.mark.parametrize(
    "pasted",
    [
        "",
        TEXT.replace("0.74", "0.75"),
        TEXT.replace("x  y", "x y"),
        TEXT.replace("\n\n", "\n"),
        TEXT + "more",
    ],
)
def test_any_other_difference_fails(pasted):
    with pytest.raises(AssertionError, match="differs"):
        assert_prints(Result(), pasted)


def test_the_recipe_under_doctest():
    flags = doctest.NORMALIZE_WHITESPACE
    results = doctest.testfile(str(RECIPE), module_relative=False, optionflags=flags, encoding="utf-8")
    assert results.attempted
    assert not results.failed


def test_the_recipe_in_a_docstring_under_pytest(tmp_path):
    (tmp_path / "analysis.py").write_text(f"'''\n{RECIPE.read_text('utf-8')}'''\n", "utf-8")
    command = ["pytest", "--doctest-modules", "-o", "doctest_optionflags=NORMALIZE_WHITESPACE", "analysis.py"]
    finished = subprocess.run([sys.executable, "-m", *command], cwd=tmp_path, capture_output=True, text=True)
    assert "1 passed" in finished.stdout, finished.stdout
