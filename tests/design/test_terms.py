import random
import tracemalloc

import formulaic
import numpy as np
import pandas as pd
import pytest

from pylm import PylmError, PylmWarning, coef, lm, terms
from pylm.datasets import mtcars


@pytest.mark.parametrize(
    ("formula", "labels"),
    [
        ("y ~ b:a + a + b", "b:a"),
        ("y ~ a*b*c - a:b:c", "a b c a:b a:c b:c"),
        ("y ~ (a + b + c)^2", "a b c a:b a:c b:c"),
        ("y ~ (a + b)/c", "a b a:b:c"),
        ("y ~ a/(b + c)", "a a:b a:c"),
        ("y ~ a + b %in% a", "a a:b"),
        ("y ~ (a + b) %in% (c + d)", "a:c:d b:c:d"),
        ("y ~ a + offset(b) - c", "a"),
    ],
)
def test_the_operators_that_formulaic_carries_out(formula, labels):
    assert " ".join(terms(formula)["term.labels"]).endswith(labels)


@pytest.mark.parametrize("text", ["mpg ~ wt * hp", "mpg ~ 0 + wt + C(cyl)", "np.log(mpg) ~ {wt + hp}"])
def test_a_formulaic_formula_gives_formulaics_fit(text):
    response, matrix = formulaic.model_matrix(text, mtcars)
    expected = matrix @ np.linalg.lstsq(matrix, response)[0]
    np.testing.assert_allclose(lm(formulaic.Formula(text), mtcars).fitted(), np.ravel(expected))


def test_subtracting_an_offset_is_refused():
    with pytest.raises(PylmError, match=r"offset\(-z\)"):
        lm("mpg ~ wt - offset(hp)", mtcars)


def test_five_thousand_terms_work():
    names = [f"x{i}" for i in range(5000)]
    data = pd.DataFrame(np.random.default_rng(1).normal(size=(6, 5001)), columns=["y", *names])
    estimates = coef(lm("y ~ " + " + ".join(names), data))
    assert list(estimates.names) == ["(Intercept)", *names]
    assert np.isfinite(estimates).sum() == 6


@pytest.mark.parametrize(
    "formula", ["y ~ .^40", "y ~ .*.*.*.*.*.", "y ~ " + "*".join(f"x{i}" for i in range(40))]
)
def test_too_many_terms_are_refused_in_little_memory(formula):
    data = dict.fromkeys(["y", *(f"x{i}" for i in range(40))], (1.0, 2.0))
    tracemalloc.start()
    with pytest.raises(PylmError, match="too many terms"):
        lm(formula, data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6


def test_too_many_columns_are_refused():
    ids = [f"id{i}" for i in range(30_000)]
    with pytest.raises(PylmError, match="id alone has 30,000"):
        lm("y ~ id", {"y": np.arange(30_000), "id": ids})


PIECES = [
    "y",
    "x",
    "z",
    "g",
    "b",
    "d",
    "~",
    "~",
    "+",
    "+",
    "-",
    "*",
    ":",
    "/",
    "^",
    "%in%",
    "(",
    "(",
    ")",
    ")",
    "[",
    "]",
    ",",
    ".",
    "0",
    "1",
    "2",
    "-1",
    "1e308",
    "0.5",
    "NA",
    "NULL",
    "TRUE",
    "Inf",
    '"a"',
    "`",
    "$",
    "=",
    "==",
    ">",
    "&",
    "|",
    "!",
    "%%",
    "%*%",
    "I(",
    "log(",
    "factor(",
    "poly(",
    "ns(",
    "bs(",
    "cut(",
    "scale(",
    "offset(",
    "cbind(",
    "c(",
    "C(",
    "ifelse(",
    "relevel(",
    "interaction(",
    "as.numeric(",
    "rep(",
    "seq(",
    "mean(",
    "pmin(",
    "ordered(",
    "round(",
    "paste(",
    "diff(",
    "quantile(",
    "matrix(",
    "t(",
    "rank(",
    "as.Date(",
    "ave(",
    "substr(",
    "gl(",
    "sort(",
    "solve(",
]
VALUES = [
    "x",
    "z",
    "g",
    "b",
    "d",
    "m",
    "y",
    "0",
    "1",
    "2",
    "-1",
    "0.5",
    "NA",
    "NULL",
    '"a"',
    "1e308",
    "c(1, 2)",
    "x[0]",
    "log",
]


def random_call(rng, depth):
    if not depth or rng.random() < 0.3:
        return rng.choice(VALUES)
    parts = [random_call(rng, depth - 1) for _ in range(rng.choice((0, 1, 1, 1, 2, 2, 3)))]
    if len(parts) == 2 and rng.random() < 0.5:
        return rng.choice(
            ("I({} + {})", "I({}^{})", "({} > {})", "{}[{}]", "I({} %*% {})", "I({}:{})", "{}[, {}]")
        ).format(*parts)
    return (
        rng.choice([piece for piece in PIECES if piece[-1] == "(" and len(piece) > 1])
        + ", ".join(parts)
        + ")"
    )


def random_formula(rng):
    if rng.random() < 0.3:
        return rng.choice(("", "y ~ ")) + " ".join(rng.choices(PIECES, k=rng.randint(0, 8)))
    response = rng.choice(("y", "y", random_call(rng, 1)))
    return f"{response} ~ {random_call(rng, 2)} {rng.choice('+*:')} {random_call(rng, 1)}"


@pytest.mark.filterwarnings("ignore", category=PylmWarning)
@pytest.mark.parametrize("seed", range(3))
def test_any_text_gives_a_result_or_a_refusal(seed):
    rng, numbers = random.Random(seed), np.random.default_rng(seed)
    d = pd.DataFrame(numbers.normal(size=(12, 3)), columns=["y", "x", "z"]).assign(
        g=list("abc") * 4, b=[True, False] * 6
    )
    d.loc[3, "z"], m, fits = np.nan, numbers.normal(size=(12, 2)), 0
    for _ in range(500):
        try:
            model = lm(random_formula(rng), d)
            fits += "Call" in str(model.summary())
            model.predict(dict(d) | {"m": m})
        except PylmError:
            pass
    assert fits > 5
