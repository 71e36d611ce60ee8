"""Replays each recorded case in pylm, and compares every step with what R did."""

import contextlib
import difflib
import io
import linecache
import re
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import pylm
from tests.conformance.case_data import read_value
from tests.conformance.matching import matches
from tests.conformance.transcript import read_cases

HERE = Path(__file__).parent
AREAS = {path.stem: read_cases(path) for path in sorted(HERE.glob("recorded/*.txt"))}
CASES = {f"{area}/{case.name}": case for area, cases in AREAS.items() for case in cases}
# Such a refusal does not count as stopping where R stops.
UNFINISHED = re.compile(r"not (yet )?(implemented|supported)|unsupported")


def frame(columns):
    """R's data.frame(): scalars alone make one row."""
    return pd.DataFrame(columns, index=[0] if all(np.ndim(v) == 0 for v in columns.values()) else None)


def show(value):
    """What the REPL shows for pylm's own objects; rprint for Python's."""
    if type(value).__module__.startswith("pylm"):
        print(repr(value))
    else:
        pylm.rprint(value)


def execute(code, filename, scope):
    """Return what a statement prints, the PylmError that it raises, and its warnings."""
    # The Call: line is read from the caller's source.
    linecache.cache[filename] = (len(code), None, [code + "\n"], filename)
    printed, error = io.StringIO(), None
    with contextlib.redirect_stdout(printed), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            exec(compile(code + "\n", filename, "exec"), scope)
        except pylm.PylmError as refusal:
            error = refusal
    return printed.getvalue(), error, caught


def difference(step, tolerance, printed, error, caught):
    """Return how pylm's outcome of one step differs from R's, or None."""
    if step.noise == "outcome" or (step.error and error and not UNFINISHED.search(str(error))):
        return None
    if step.error or error:
        return f"R stops with: {step.error}\npylm stops with: {error}"
    if step.warnings and not any(issubclass(w.category, pylm.PylmWarning) for w in caught):
        return f"R warns, pylm does not: {step.warnings[0]}"
    if leaked := [w for w in caught if not step.warnings and w.category is RuntimeWarning]:
        return f"a warning leaks from inside: {leaked[0].message}"
    if not matches(printed, step, tolerance):
        sides = [[line + "¶" for line in lines] for lines in ([*step.output, ""], printed.split("\n"))]
        return "\n".join(difflib.unified_diff(*sides, "R", "pylm", lineterm="", n=1))
    return None


@pytest.mark.parametrize("name", CASES)
def test_matches_r(name):
    case = CASES[name]
    scope = {public: getattr(pylm, public) for public in pylm.__all__}
    scope |= {"__name__": "__main__", "np": np, "frame": frame, "show": show}
    scope |= {variable: read_value(lines) for variable, lines in case.data.items()}
    pylm.set_seed(0, sample_kind="Rejection")
    with pylm.options():
        for number, step in enumerate(case.steps):
            outcome = execute(step.code, f"<{name}[{number}]>", scope)
            if fault := difference(step, case.tolerance, *outcome):
                pytest.fail(f">>> {step.code}\n{fault}", pytrace=False)


@pytest.mark.parametrize("area", sorted({*AREAS, *(path.stem for path in HERE.glob("cases/*.R"))}))
def test_every_case_is_recorded_once(area):
    script = (HERE / "cases" / f"{area}.R").read_text(encoding="utf-8")
    names = re.findall(r"^#> case +(.*\S)", script, flags=re.MULTILINE)
    assert names == [case.name for case in AREAS.get(area, [])]
    assert len(set(names)) == len(names)
