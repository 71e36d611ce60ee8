import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def sample():
    """Return a function that makes an unbalanced table, with errors whose variance grows with x."""

    def make(seed=0, count=60):
        rng = np.random.default_rng(seed)
        x, z = rng.uniform(1, 5, count), rng.normal(size=count)
        f = rng.permutation(np.resize(list("abbccc"), count))
        y = 20 + x + z + (f == "b") + 0.4 * x * rng.normal(size=count)
        return pd.DataFrame({"y": y, "x": x, "z": z, "f": f, "w": rng.uniform(0.5, 3, count)})

    return make
