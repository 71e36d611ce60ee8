"""Reads the bundled CSV files.

A file opens with one line for each factor: `#factor` or `#ordered`, the column, then its levels. A column
with no name holds the row names. Doubles are always written with a decimal point, and integers never.
"""

import csv
import functools
from collections.abc import Sequence
from importlib import resources

import numpy as np
import pandas as pd


@functools.cache
def load(name: str) -> pd.DataFrame:
    """Return the one shared copy of a data set."""
    text = resources.files("pylm.datasets").joinpath("csv", f"{name}.csv").read_text(encoding="utf-8")
    lines = list(csv.reader(text.splitlines()))
    factors = {
        line[1]: pd.CategoricalDtype(line[2:], ordered=line[0] == "#ordered")
        for line in lines
        if line[0].startswith("#")
    }
    cells = {column[0]: list(column[1:]) for column in zip(*lines[len(factors) :])}
    row_names = cells.pop("", None)
    columns = {
        column: pd.Categorical(values, dtype=factors[column]) if column in factors else _numbers(values)
        for column, values in cells.items()
    }
    return pd.DataFrame(columns, index=row_names)


def _numbers(cells: Sequence[str]) -> np.ndarray:
    if all(cell.isdigit() for cell in cells):
        return np.array([int(cell) for cell in cells], dtype=np.int64)
    return np.array([np.nan if cell == "NA" else float(cell) for cell in cells])
