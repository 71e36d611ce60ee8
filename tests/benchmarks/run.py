"""Time pylm beside R and its peers: python tests/benchmarks/run.py [PATTERN...] [--no-peers].

It needs the `benchmark` extra, and an `Rscript` (on PATH, or in $RSCRIPT)
with car, lmtest, sandwich and fixest.
"""

import argparse
import contextlib
import io
import linecache
import os
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import statsmodels.formula.api as smf
from jobs import JOBS
from scipy.optimize import curve_fit

import pylm

ROUNDS, SECONDS_A_ROUND = 5, 0.2
SETTLE = 0.15  # idle BLAS threads spin for about this long, and would slow whoever is timed next


class R:
    def __init__(self):
        command = [os.environ.get("RSCRIPT", "Rscript"), str(Path(__file__).with_name("timer.R"))]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def run(self, code):
        print(code, file=self.process.stdin, flush=True)
        return float(self.process.stdout.readline())

    def load(self, frame):
        """Hand over `frame` as `d`, exactly: text as character, a Categorical as a factor."""
        levels = []
        with tempfile.TemporaryDirectory() as folder, open(path := Path(folder, "frame"), "wb") as file:
            for name, column in frame.items():
                labels = "NULL"
                if not pd.api.types.is_numeric_dtype(column):
                    coded, holder = pd.Categorical(column), "c" if column.dtype == "category" else "list"
                    column, labels = coded.codes + 1, f"{holder}({str(list(coded.categories))[1:-1]})"
                file.write(np.asarray(column, dtype=float).tobytes())
                levels.append(f"{name} = {labels}")
            file.flush()
            self.run(f"d <- read_frame({path.as_posix()!r}, {len(frame)}, list({', '.join(levels)})); gc()")

    def timer(self, code):
        return lambda count: self.run(f"seconds_each(function() {code}, {count})")


def python_timer(code, scope):
    """The code gets a source file, as a script has, so that pylm reads its `Call:` from there."""
    source, name = f"def work():\n    {code}\n", f"<job {code}>"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    exec(compile(source, name, "exec"), scope)
    work = scope["work"]

    def seconds_each(count):
        with contextlib.redirect_stdout(io.StringIO()):
            start = time.perf_counter()
            for _ in range(count):
                work()
            return (time.perf_counter() - start) / count

    return seconds_each


def median_times(timers):
    """Time each in turn, round after round, so that all meet the same noise. Slow ones get fewer rounds."""
    counts, samples = {}, {name: [] for name in timers}
    for name, timer in timers.items():
        warm = timer(1)
        counts[name] = max(1, int(SECONDS_A_ROUND / (timer(3) if warm < 1 else warm)))
    for _ in range(ROUNDS):
        for name, timer in timers.items():
            if sum(samples[name]) < 5:
                time.sleep(SETTLE)
                samples[name].append(timer(counts[name]))
    return {name: statistics.median(each) for name, each in samples.items()}


def measure(job, r, with_peers):
    scope = {name: getattr(pylm, name) for name in pylm.__all__}
    scope |= {"d": job.data(), "pl": pl, "smf": smf, "curve_fit": curve_fit}
    r.load(scope["d"])
    exec(job.setup[0], scope)
    r.run(job.setup[1] or "0")
    timers = {"pylm": python_timer(job.python, scope), "R": r.timer(job.r)}
    for name, code in job.peers if with_peers else ():
        timers[name] = r.timer(code) if name == "fixest" else python_timer(code, scope)
    return median_times(timers)


def milliseconds(seconds):
    return f"{seconds * 1000:,.0f}" if seconds > 0.1 else f"{seconds * 1000:.3g}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patterns", nargs="*", default=[""], help="parts of the names of jobs")
    parser.add_argument("--no-peers", action="store_true")
    arguments, r = parser.parse_args(), R()
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(10_000)  # statsmodels parses a formula by recursion, a level for each term
    print("| work | pylm, ms | R, ms | R / pylm | goal | others, ms |\n| --- | --: | --: | --: | --: | --- |")
    for job in JOBS:
        if any(pattern in job.name for pattern in arguments.patterns):
            times = measure(job, r, not arguments.no_peers)
            own, rs = times.pop("pylm"), times.pop("R")
            others = ", ".join(f"{name} {milliseconds(seconds)}" for name, seconds in times.items())
            cells = job.name, milliseconds(own), milliseconds(rs), f"{rs / own:.1f}", job.goal, others
            print("|", " | ".join(map(str, cells)), "|", flush=True)
    r.process.communicate()


if __name__ == "__main__":
    main()
