"""The three routes to the triangular factor print the same summary."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest

from pylm import anova, lm, summary
from pylm.linalg import columns, least_squares
from pylm.linalg.triangle import factorize

pytestmark = pytest.mark.filterwarnings("ignore:.*perfect fit")


@pytest.fixture
def by_route(monkeypatch):
    """Return what a fit prints on each route, and whether cross-products took it on."""

    def printed(*args, **arguments):
        texts, taken, real = [], [], least_squares.solve_by_cross_products

        def watched(*parts):
            taken.append(real(*parts))
            return taken[-1]

        for cells, fast in ((10**9, real), (0, lambda *parts: None), (0, watched)):
            monkeypatch.setattr(least_squares, "SINGLE_BLOCK_CELLS", cells)
            monkeypatch.setattr(least_squares, "solve_by_cross_products", fast)
            model = lm(*args, **arguments)
            texts.append(f"{summary(model)}\n{anova(model)}".partition("Residuals:")[2])
        monkeypatch.undo()
        return texts, taken[0] is not None

    return printed


def conditioned(rng, condition, offset=0.0, noise=1.0, rows=600, width=6):
    left, right = (
        np.linalg.qr(rng.normal(size=(rows, width)))[0],
        np.linalg.qr(rng.normal(size=(width, width)))[0],
    )
    x = (left * np.geomspace(1, 1 / condition, width)) @ right * np.sqrt(rows)
    return (
        pd.DataFrame(x + offset)
        .add_prefix("x")
        .assign(y=x @ rng.normal(size=width) + offset + noise * rng.normal(size=rows))
    )


@pytest.mark.parametrize("power", range(13))
def test_any_condition_number(by_route, power):
    (single, blocked, fast), is_taken = by_route(
        "y ~ .", conditioned(np.random.default_rng(power), 10.0**power)
    )
    assert fast == blocked == single
    assert is_taken or power > 2


@pytest.mark.parametrize("offset", [1e2, 1e4, 1e6])
@pytest.mark.parametrize("condition", [1, 30])
def test_large_offsets(by_route, offset, condition):
    (_, blocked, fast), is_taken = by_route("y ~ .", conditioned(np.random.default_rng(1), condition, offset))
    assert fast == blocked
    assert is_taken or offset * condition > 1e7  # where columns are all but aliased with the intercept


@pytest.mark.parametrize("noise", [1e-2, 1e-4, 1e-6, 1e-8, 1e-12])
def test_nearly_perfect_fits(by_route, noise):
    (_, blocked, fast), _ = by_route("y ~ .", conditioned(np.random.default_rng(2), 10, noise=noise))
    assert fast == blocked


def mixed(seed, rows=3000):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame({"x": rng.normal(50, 3, rows), "z": rng.random(rows), "w": rng.integers(0, 4, rows)})
    frame["g"], frame["h"] = rng.choice(list("abcdefghijkl"), rows), pd.Categorical(rng.integers(0, 10, rows))
    frame["b"] = rng.random(rows) > 0.5
    frame["y"] = frame["x"] + frame["z"] * frame["h"].cat.codes + rng.normal(size=rows)
    frame.loc[rng.integers(0, rows, 20), "z"] = np.nan
    return frame


FORMULAS = [
    "y ~ x + g + h * z",
    "y ~ 0 + g + x:g + b",
    "y ~ g * h + x",
    "y ~ g:h",
    "y ~ x + I(2 * x) + g + I(g == 'b') + z",
    "y ~ poly(x, 2) * g + offset(z)",
    "y ~ x * z * b + C(h, helmert)",
]


@pytest.mark.parametrize("formula", FORMULAS)
@pytest.mark.parametrize("weights", [None, "w"])
def test_factors_weights_and_aliases(by_route, formula, weights):
    (single, blocked, fast), is_taken = by_route(formula, mixed(3), weights=weights, subset="x > 45")
    assert fast == blocked == single
    assert is_taken


@pytest.mark.parametrize("formula", FORMULAS)
def test_row_order_and_block_size_change_no_digit(monkeypatch, formula):
    frame = mixed(4)
    expected = str(summary(lm(formula, frame)))
    frame = frame.sample(frac=1, random_state=0)
    monkeypatch.setattr(columns, "BLOCK_CELLS", 1)
    for rows in (37, 1000):
        monkeypatch.setattr(columns, "MIN_BLOCK_ROWS", rows)
        assert str(summary(lm(formula, frame))) == expected


def test_aliased_columns_move_to_the_end_and_the_rest_keep_their_order():
    x = np.random.default_rng(5).normal(size=(20, 3))
    matrix = np.column_stack(
        (x[:, 0], 2 * x[:, 0], 1e-30 * x[:, 1], np.zeros(20), x[:, 0] + 1e-9 * x[:, 2], x[:, 2])
    )
    triangle = factorize(matrix, 6)
    assert (triangle.rank, triangle.pivot.tolist()) == (3, [0, 2, 5, 1, 3, 4])
    np.testing.assert_allclose(matrix @ triangle.null_space(), 0, atol=1e-8)


def test_the_model_matrix_is_never_held_whole():
    rows, rng = 100_000, np.random.default_rng(6)
    frame = pd.DataFrame(
        {"y": rng.random(rows), "x": rng.random(rows), "g": pd.Categorical(rng.integers(0, 100, rows))}
    )
    tracemalloc.start()
    width = len(summary(lm("y ~ g * x", frame))["coefficients"])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < rows * width * 8 / 10
