"""Record what R prints for the cases of some areas: python tests/conformance/record.py AREA...

Each file also runs with other BLAS kernels and with its data moved in the last bit.
A word that differs between those runs is rounding noise in R itself, and is marked so.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from tests.conformance.case_data import write_value
from tests.conformance.matching import tolerance_of
from tests.conformance.transcript import Case, Step, write_cases

HERE = Path(__file__).resolve().parent
# (BLAS kernel, seed for moving the data); the first run is the one on record.
RUNS = [("Haswell", 0), ("Nehalem", 0), ("Haswell", 1), ("Haswell", 2), ("Nehalem", 3), ("Haswell", 4)]


def run_r(rscript, cases, kernel, jitter):
    env = os.environ | {"OPENBLAS_CORETYPE": kernel, "OPENBLAS_NUM_THREADS": "1", "LC_ALL": "C.UTF-8"}
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "out.json")
        subprocess.run([rscript, HERE / "record.R", cases, out, str(jitter)], env=env, check=True)
        return json.loads(out.read_bytes())


def stable_words(versions):
    """Return a line's words, None where they vary between runs; or None if their number varies."""
    words = [line.split() for line in versions]
    if len(set(map(len, words))) > 1:
        return None
    return [word[0] if len(set(word)) == 1 else None for word in zip(*words)]


def merge_step(runs):
    """Return the first run of a step, with whatever varies between the runs marked as noise."""
    first, outputs = runs[0], [run["out"].split("\n") for run in runs]
    if outputs[0][-1]:
        sys.exit(f"the output of a step must end with a newline: {first['r']}")
    warnings = first["warnings"] if all(run["warnings"] for run in runs) else []
    step = Step(first["py"], outputs[0][:-1], first["error"], warnings)
    if len({bool(run["error"]) for run in runs}) > 1:
        step.noise = "outcome"
    elif len(set(map(len, outputs))) > 1:
        step.noise = "all"
    else:
        step.masks = {i: stable_words(lines) for i, lines in enumerate(zip(*outputs)) if len(set(lines)) > 1}
    return step


def merge_case(runs):
    first = runs[0]
    if "broken" in first:
        sys.exit(f"case {first['id']} is broken: {first['broken']}")
    return Case(
        first["id"],
        tolerance_of("\n".join(step["r"] for step in first["steps"])),
        {name: write_value(spec) for name, spec in (first["data"] or {}).items()},
        [merge_step(twins) for twins in zip(*(run["steps"] for run in runs if "steps" in run))],
    )


def record(rscript, area):
    script = HERE / "cases" / f"{area}.R"
    if not script.exists():
        sys.exit(f"there is no {script}")
    with ThreadPoolExecutor(2) as pool:
        cases = [merge_case(runs) for runs in zip(*pool.map(lambda run: run_r(rscript, script, *run), RUNS))]
    write_cases(HERE / "recorded" / f"{area}.txt", cases)
    steps = [step for case in cases for step in case.steps]
    errors, noisy = sum(bool(s.error) for s in steps), sum(bool(s.noise or s.masks) for s in steps)
    print(f"{area}: {len(cases)} cases, {len(steps)} steps, {errors} errors, {noisy} with noise")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("areas", nargs="+", metavar="AREA", help="the name of a file in cases/")
    areas = parser.parse_args().areas
    rscript = shutil.which(os.environ.get("RSCRIPT", "Rscript"))
    if not rscript:
        sys.exit("recording needs R: put Rscript on PATH, or its path in RSCRIPT")
    for area in areas:
        record(rscript, Path(area).stem)
