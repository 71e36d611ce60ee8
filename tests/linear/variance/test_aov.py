import pickle

import numpy as np
import pytest

from pylm import PylmError, PylmWarning, TukeyHSD, anova, aov, coef, confint, lm, model_tables, summary
from pylm.datasets import PlantGrowth, npk, warpbreaks
from tests.linear.designs import unbalanced


@pytest.mark.parametrize("seed", range(4))
def test_the_summary_is_the_sequential_table(seed):
    data, formula = unbalanced(seed), "y ~ x + z + twin + a * b"
    table = summary(aov(formula, data, weights="w")).to_pandas()
    expected = anova(lm(formula, data, weights="w")).to_pandas()
    assert list(table.index) == list(expected.index)
    np.testing.assert_allclose(table, expected)


def test_the_projections_add_up_to_the_response():
    data = unbalanced(0)
    fit = aov("y ~ a * b + x", data, projections=True)
    parts = np.asarray(fit["projections"])
    np.testing.assert_allclose(parts.sum(axis=1), data.y)
    np.testing.assert_allclose(np.square(parts[:, 1:]).sum(axis=0), summary(fit)[0]["Sum Sq"])


def test_a_split_interaction_takes_the_crossed_columns():
    fit = aov("breaks ~ tension * wool", warpbreaks)
    table = fit.summary(split={"tension": {"second": 2, "both": [1, 2]}, "wool": {"only": 1}})[0]
    assert table["  tension:wool: both.only", "Sum Sq"] == pytest.approx(table["tension:wool", "Sum Sq"])
    assert table["  tension:wool: second.only", "Sum Sq"] == pytest.approx(fit["effects"][5] ** 2)


@pytest.mark.parametrize("seed", range(4))
def test_two_weighted_groups_give_the_t_interval(seed):
    fit = aov("y ~ a", unbalanced(seed), weights="w")
    expected = [coef(fit)[1], *confint(fit)[1], summary(fit)[0]["a", "Pr(>F)"]]
    np.testing.assert_allclose(fit.TukeyHSD()["a"][0], expected, atol=1e-6)


def test_a_level_without_weight_has_no_mean():
    pairs = TukeyHSD(aov("weight ~ group", PlantGrowth, weights='as.numeric(group != "trt2")'))["group"]
    assert np.isnan(np.asarray(pairs)).all(axis=1).tolist() == [False, True, True]


@pytest.mark.parametrize("unit", [1e-300, 1e300])
def test_comparisons_do_not_depend_on_the_unit(unit):
    plain = aov("weight ~ group", PlantGrowth)
    scaled = aov("weight ~ group", PlantGrowth.assign(weight=PlantGrowth.weight * unit))
    np.testing.assert_allclose(TukeyHSD(scaled)[0], np.asarray(TukeyHSD(plain)[0]) * [unit, unit, unit, 1])
    np.testing.assert_allclose(summary(scaled)[0]["F value"], summary(plain)[0]["F value"])
    assert "Residual standard error" in str(scaled)


def test_tables_are_read_by_level():
    means = model_tables(aov("breaks ~ wool * tension", warpbreaks), "means")["tables"]["wool:tension"]
    expected = warpbreaks.groupby(["wool", "tension"], observed=True).breaks.mean()
    assert means["B", "M"] == pytest.approx(expected["B", "M"])
    assert means.to_pandas().to_dict() == pytest.approx(expected.to_dict())


def test_an_unbalanced_table_has_no_standard_errors():
    with pytest.warns(PylmWarning, match="unbalanced"):
        assert "se" not in aov("y ~ b", unbalanced(0)).model_tables(se=True)


def test_results_pickle_and_export():
    fit = aov("breaks ~ wool + tension", warpbreaks)
    for result in (fit, summary(fit), TukeyHSD(fit), model_tables(fit), aov(lm("breaks ~ wool", warpbreaks))):
        assert str(pickle.loads(pickle.dumps(result))) == str(result)
    assert "| tension " in summary(fit).to_markdown()
    assert "| breaks: wool " in summary(fit.update("cbind(breaks, log(breaks)) ~ .")).to_markdown()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda fit: aov("yield ~ N + Error(block / N)", npk), r"one error stratum, and Error\(block/N\)"),
        (lambda fit: TukeyHSD(lm("yield ~ N", npk)), r"aov\(fit\) will do"),
        (lambda fit: TukeyHSD(fit, "blok"), "Did you mean 'block'"),
        (lambda fit: TukeyHSD(fit, conf_level=95), "between 0 and 1"),
        (lambda fit: TukeyHSD(aov("yield ~ I(N == 1)", npk)), "write factor"),
        (lambda fit: summary(fit, split={"block": {"last": 6}}), "numbered 1 to 5"),
        (lambda fit: summary(fit, split=["block"]), "must be a list"),
        (lambda fit: model_tables(fit, cterms="K"), "must match terms"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(PylmError, match=words):
        call(aov("yield ~ block + N", npk))


def test_too_many_means_are_refused(monkeypatch):
    monkeypatch.setattr("pylm.linear.variance.tukey.MOST_MEANS", 5)
    with pytest.raises(PylmError, match="'block' has 6 means"):
        TukeyHSD(aov("yield ~ block", npk))
