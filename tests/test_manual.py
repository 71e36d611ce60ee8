"""The manual is true of the package. Its examples run as doctests; the README's keep R's blank lines."""

import doctest
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import pylm

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_readme_shows_what_is_printed():
    session = re.search(r"```pycon\n(.*?)```", PAGES[0].read_text("utf-8"), re.S)[1]
    marked = re.sub(r"(?m)^\n", "<BLANKLINE>\n", session)
    test = doctest.DocTestParser().get_doctest(marked.replace("\t", " "), {}, "README", None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test)
    assert result.attempted and not result.failed


def test_the_first_example_runs():
    script = [sys.executable, "-X", "utf8", str(ROOT / "examples" / "first_fit.py")]
    printed = subprocess.run(script, capture_output=True, encoding="utf-8", check=True).stdout
    assert "lm(formula = mpg ~ wt, data = mtcars)" in printed
    assert "Vm 2.127e+02  6.947e+00  30.615 3.24e-11 ***" in printed


def test_the_reference_lists_every_public_name():
    listed = set(re.findall(r"`([\w.]+)`", (ROOT / "docs" / "reference.md").read_text("utf-8")))
    assert set(pylm.__all__) <= listed


@pytest.mark.parametrize("name", pylm.__all__)
def test_every_public_name_has_an_example(name):
    assert ">>>" in inspect.getdoc(getattr(pylm, name))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([\w./-]+)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        path = page.parent / target
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
