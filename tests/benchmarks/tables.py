"""The data of the benchmark. Predictors are correlated and far from centred, as real ones are."""

import numpy as np
import pandas as pd

from pylm import datasets


def cars():
    return datasets.mtcars.reset_index(drop=True)


def numeric(rows, width, missing=0.0):
    rng = np.random.default_rng(rows + width)
    shared, y, columns = rng.normal(size=rows), rng.normal(size=rows), {}
    for j in range(width):
        x = columns[f"x{j + 1}"] = (rng.normal(size=rows) + shared + 5 * j) * (1 + j % 3)
        y += x * (j % 2) / (1 + j)
    if missing:
        columns["x1"][rng.random(rows) < missing] = np.nan
    return pd.DataFrame({"y": y, **columns})


def grouped(rows, held_as="category"):
    rng = np.random.default_rng(rows)
    g, h, x, z = rng.integers(0, 100, rows), rng.integers(0, 10, rows), *rng.normal(10, 2, (2, rows))
    frame = pd.DataFrame(
        {"y": x + g / 50 + h * z / 10 + rng.normal(size=rows), "x": x, "z": z, "g": g, "h": h}
    )
    if held_as != "integer":
        for name in "gh":
            frame[name] = frame[name].map(f"{name}{{:02}}".format).astype(held_as)
    return frame


def enzyme():
    return datasets.Puromycin.head(12)[["conc", "rate"]]


def saturating(rows):
    rng = np.random.default_rng(rows)
    conc = rng.uniform(0.02, 1.1, rows)
    return pd.DataFrame({"conc": conc, "rate": 212 * conc / (0.064 + conc) + rng.normal(0, 10, rows)})
