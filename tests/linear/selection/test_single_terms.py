import random

import numpy as np
import pytest

from pylm import PylmError, PylmWarning, add1, anova, deviance, drop1, extractAIC, lm, update
from pylm.datasets import mtcars
from tests.linear.designs import unbalanced

TERMS = ("x", "z", "u", "twin", "a", "b", "a:b", "a:x", "b:z", "x:z", "a:b:u", "poly(u, 2)")


@pytest.mark.parametrize("seed", range(40))
def test_each_addition_is_the_model_that_update_fits(seed):
    rng = random.Random(seed)
    chosen = rng.sample(TERMS, 7)
    right = " + ".join(chosen[:3]) + rng.choice(["", "", " - 1", " + offset(u)"])
    fit = lm(f"y ~ {right}", unbalanced(seed), weights=rng.choice([None, "w"]))
    table = add1(fit, chosen[3:])
    assert table["<none>", "RSS"] == pytest.approx(deviance(fit))
    for term in chosen[3:]:
        larger = update(fit, f"~ . + {term}")
        assert table[term, "Df"] == larger.rank - fit.rank
        assert [table[term, "RSS"], table[term, "AIC"]] == pytest.approx(
            [deviance(larger), extractAIC(larger)[1]]
        )


@pytest.mark.parametrize("seed", range(20))
def test_each_deletion_is_the_test_against_the_smaller_model(seed):
    right = " + ".join(random.Random(seed).sample(["x", "z", "twin", "a * b", "u", "I(u^2)"], 4))
    fit = lm(f"y ~ {right}", unbalanced(seed), weights="w" if seed % 2 else None)
    table = drop1(fit, test="F")
    for term in table.rownames[1:]:
        test = anova(update(fit, f"~ . - {term}"), fit)
        found = [table[term, name] for name in ("Df", "F value", "Pr(>F)")]
        assert found == pytest.approx([test[1, name] for name in ("Df", "F", "Pr(>F)")], nan_ok=True)


def test_rows_of_weight_zero_do_not_count():
    data = unbalanced(1)
    whole, part = (lm("y ~ x + b", rows, weights="w") for rows in (data, data[data.w > 0]))
    assert str(extractAIC(whole)) == str(extractAIC(part))
    assert str(drop1(whole, test="Chisq")) == str(drop1(part, test="Chisq"))
    assert str(add1(whole, "~ . + a", test="Chisq")) == str(add1(part, "~ . + a", test="Chisq"))


def test_a_candidate_with_gaps_is_tested_on_the_rows_that_are_left():
    data = unbalanced(2)
    data.loc[:9, "z"] = np.nan
    with pytest.warns(PylmWarning, match="30/40 rows"):
        table = add1(lm("y ~ x", data), "~ . + z + a", test="F")
    assert str(table) == str(add1(lm("y ~ x", data.dropna()), "~ . + z + a", test="F"))


@pytest.mark.parametrize("unit", [1e-300, 1e300])
def test_tests_do_not_depend_on_the_unit(unit):
    data = unbalanced(3)
    plain, scaled = (lm("y ~ x + b", rows) for rows in (data, data.assign(y=data.y * unit)))
    for table_of in (lambda fit: drop1(fit, test="F"), lambda fit: add1(fit, "~ . + a", test="F")):
        np.testing.assert_allclose(table_of(scaled)["F value"], table_of(plain)["F value"])


def test_candidates_may_be_variables_of_the_caller():
    extra = np.arange(32.0) ** 2
    fit = lm("mpg ~ wt", mtcars)
    expected = deviance(lm("mpg ~ wt + extra", mtcars.assign(extra=extra)))
    assert fit.add1("extra")["extra", "RSS"] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda fit: drop1(mtcars), "pass a linear model"),
        (lambda fit: drop1(fit, "w"), "Did you mean 'wt'"),
        (lambda fit: drop1(fit, k=-1), "'k' must be"),
        (lambda fit: fit.extractAIC(scale="2"), "'scale' must be"),
        (lambda fit: add1(fit, ["hp + qsec"]), "not the label of one term"),
        (lambda fit: add1(fit, "~ . + horses"), "horses"),
        (lambda fit: add1(update(fit, "cbind(mpg, hp) ~ ."), "qsec"), "multiple responses"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(PylmError, match=words):
        call(lm("mpg ~ wt", mtcars))
