"""Measure the cost of importing pylm, and how a fit grows with the rows: python tests/benchmarks/scale.py."""

import statistics
import subprocess
import sys
import time
import tracemalloc

from tables import numeric

from pylm import lm, summary

STARTS = {
    "import pandas, scipy.linalg": "import pandas, scipy.linalg",
    "import pylm, and print a first summary": (
        "from pylm import *; from pylm.datasets import mtcars; repr(summary(lm('mpg ~ wt', mtcars)))"
    ),
}


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def start_times(rounds=21):
    """Each is timed from inside a new interpreter, so that starting and stopping Python do not count."""
    samples = {name: [] for name in STARTS}
    for _ in range(rounds):
        for name, code in STARTS.items():
            timed = f"from time import perf_counter as now; start = now(); {code}; print(now() - start)"
            samples[name].append(float(subprocess.check_output([sys.executable, "-c", timed])))
    return {name: statistics.median(each) for name, each in samples.items()}


def growth(rows):
    """Return the size of the data, the peak of memory beyond them, and the time."""
    frame = numeric(rows, 20)
    elapsed = statistics.median(seconds(lambda: summary(lm("y ~ .", frame))) for _ in range(7))
    tracemalloc.start()
    summary(lm("y ~ .", frame))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return frame.memory_usage().sum(), peak, elapsed


if __name__ == "__main__":
    for name, elapsed in start_times().items():
        print(f"{name}: {elapsed * 1000:.0f} ms")
    print("\n| rows, by 20 | data, MB | peak beyond them, MB | ms |\n| --: | --: | --: | --: |")
    for rows in (10**6, 10**7):
        size, peak, elapsed = growth(rows)
        print(f"| {rows:,} | {size / 1e6:,.0f} | {peak / 1e6:,.0f} | {elapsed * 1000:,.0f} |")
