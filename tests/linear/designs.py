"""Seeded unbalanced data, for tests that compare a shortcut with the refits that it stands for."""

import numpy as np
import pandas as pd


def unbalanced(seed, rows=40):
    """`twin` is aliased with `x` and `z`, and about a fifth of the weights `w` are 0."""
    rng = np.random.default_rng(seed)
    data = pd.DataFrame(rng.normal(size=(rows, 3)), columns=["x", "z", "u"])
    data["a"], data["b"] = rng.choice(["p", "q"], rows), rng.choice(["r", "s", "t"], rows)
    data["twin"], data["w"] = data.x - 2 * data.z, rng.integers(0, 5, rows)
    data["y"] = data.x + (data.b == "s") + rng.normal(size=rows)
    return data
