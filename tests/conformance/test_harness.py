"""The conformance tests are only as good as their reading of transcripts and their rules of matching."""

import numpy as np
import pytest

from tests.conformance.case_data import read_value, write_value
from tests.conformance.matching import FINITE_DIFFERENCES, OTHER_ROUTE, matches
from tests.conformance.record import merge_step
from tests.conformance.transcript import Case, Step, read_cases, write_cases


@pytest.mark.parametrize(
    ("printed", "recorded", "tolerance", "expected"),
    [
        ("a 1.5 \n", "a 1.5 ", None, True),
        ("a 1.5\n", "a 1.5 ", None, False),
        ("a 1.5", "a 1.5", None, False),
        ("1.23457\n", "1.23456", None, False),
        ("1.23459\n", "1.23456", FINITE_DIFFERENCES, True),
        ("1.23460\n", "1.23456", FINITE_DIFFERENCES, False),
        ("1.2346\n", "1.2345", FINITE_DIFFERENCES, False),
        ("1.23460\n", "1.23456", OTHER_ROUTE, True),
        ("-1.23456\n", " 1.23456", OTHER_ROUTE, False),
        ("Number of iterations: 4\n", "Number of iterations: 5", FINITE_DIFFERENCES, False),
        ("Number of iterations: 4\n", "Number of iterations: 5", OTHER_ROUTE, True),
    ],
)
def test_matching(printed, recorded, tolerance, expected):
    assert matches(printed, Step("", [recorded]), tolerance) is expected


def test_only_words_that_vary_in_r_are_free():
    step = merge_step(
        [{"py": "", "out": out, "error": None, "warnings": []} for out in ("x 1 2\n", "x 3 2\n")]
    )
    assert matches("x 9 2\n", step, None)
    assert not matches("x 1 9\n", step, None)


def test_a_transcript_reads_back_as_written(tmp_path):
    output = ["", " ", "\tTest ", ">>> case", "| ~"]
    steps = [Step("f()", output, "a\nb", ["‘w’"], {2: [None], 3: None}), Step("g()", noise="all")]
    cases = [Case("one", OTHER_ROUTE, {"d": ["frame", '  "x" double: 1']}, steps), Case("two")]
    write_cases(tmp_path / "area.txt", cases)
    assert read_cases(tmp_path / "area.txt") == cases


def test_data_read_back_exactly():
    numbers = np.random.default_rng(1).normal(size=4) * [1e-300, 1, 1e16, 1e300]
    text = ["NA", None, 'a "}: b', "é"]
    columns = {
        "x: y": {"type": "double", "values": [f"{x:.17g}" for x in numbers]},
        "text": {"type": "character", "values": text},
    }
    frame = read_value(write_value({"type": "frame", "rows": [2, 3, 5, 7], "columns": columns}))
    assert frame["x: y"].tolist() == numbers.tolist()
    assert frame["text"].fillna("missing").tolist() == ["NA", "missing", 'a "}: b', "é"]
    assert frame.index.tolist() == [1, 2, 4, 6]
