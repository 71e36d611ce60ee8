"""Long streams agree with R's, over every range in which an algorithm changes (see record_streams.R)."""

import csv
import math
from pathlib import Path

import numpy as np
import pytest

import pylm

with (Path(__file__).parent / "streams.tsv").open() as table:
    RECORDED = list(csv.DictReader(table, delimiter="\t"))


def rounds(times, calls):
    calls = [compile(call.strip(), "<call>", "eval") for call in calls.split(";")]
    return np.hstack([np.asarray(eval(call, NAMES)) for _ in range(times) for call in calls])


NAMES = {name: getattr(pylm, name) for name in pylm.random.__all__} | {
    "TRUE": True,
    "FALSE": False,
    "Inf": math.inf,
    "c": lambda *values: list(values),
    "rep": np.tile,
    "ramp": lambda low, high, n: low + (high - low) * np.arange(n) / n,
    "rounds": rounds,
}


@pytest.mark.filterwarnings("ignore:non-uniform")
@pytest.mark.parametrize("row", RECORDED, ids=lambda row: f"{row['call']} {row['sample_kind']}")
def test_stream_is_rs(row):
    pylm.set_seed(int(row["seed"]), sample_kind=row["sample_kind"])
    draws = np.atleast_1d(np.asarray(eval(row["call"], NAMES), float))
    assert pylm.runif(1) == float(row["next_uniform"])
    assert len(draws) == int(row["length"])
    assert [draws[0], draws[-1]] == pytest.approx([float(row["first"]), float(row["last"])], rel=1e-13, abs=0)
    terms = np.arcsinh(draws) * (np.arange(1, len(draws) + 1) % 97 + 1)
    assert terms.sum() == pytest.approx(float(row["checksum"]), rel=0, abs=1e-14 * abs(terms).sum())
