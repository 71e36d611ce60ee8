"""Every kind of summary, table and matrix exports its printed digits, and keeps names as text."""

import re
from xml.etree import ElementTree

import pytest

import pylm
from pylm.datasets import mtcars

ODD = "<b>a|$_%&*[x]#"
DATA = mtcars.assign(**{ODD: mtcars["wt"], "g": [ODD, "b"] * 16}).rename(index=lambda name: ODD + name)
RESULTS = [
    "summary(fit)",
    "summary(both)",
    "summary(curved)",
    "summary(aov(fit))",
    "summary(aov(both))",
    "summary(boot)",
    "summary(DATA[['g', ODD]])",
    "summary(factor(DATA['g']))",
    "anova(fit)",
    "anova(both)",
    "Anova(fit)",
    "drop1(fit, test='F')",
    "coeftest(fit)",
    "TukeyHSD(aov('mpg ~ g + factor(cyl)', DATA))",
    "influence_measures(fit)",
    "outlierTest(fit)",
    "coef(fit)",
    "confint(fit)",
    "confint(boot, type='norm')",
    "vcov(curved)",
    "vif(fit)",
    "head(model_frame(fit))",
]


@pytest.fixture(scope="module")
def session():
    pylm.set_seed(1)
    fit, both = (pylm.lm(f"{response} ~ `{ODD}` + g", DATA) for response in ("mpg", "cbind(mpg, qsec)"))
    curved = pylm.nls(f"mpg ~ a + `{ODD}` / wt", mtcars, {"a": 1, ODD: 10})
    made = {
        "fit": fit,
        "both": both,
        "curved": curved,
        "boot": pylm.Boot(fit, R=50),
        "DATA": DATA,
        "ODD": ODD,
    }
    return vars(pylm) | made


@pytest.mark.parametrize("code", RESULTS)
def test_result_is_exported(code, session):
    result = eval(code, session)
    table = ElementTree.XML(result.to_html())
    rows = [[(cell.text or "").strip() for cell in row] for row in table.iter("tr")]
    cells = [cell for row in rows for cell in row]
    assert any(ODD in cell for cell in cells) and table.find(".//b") is None
    assert "NA" not in cells or "NA" in str(result)
    if code not in ("summary(boot)", "vcov(curved)") and "Tukey" not in code:  # these print rounded further
        assert {cell for cell in cells if re.fullmatch(r"-?\d+\.\d+", cell)} <= set(str(result).split())

    markdown = result.to_markdown().split("\n")
    assert [len(re.findall(r"(?<!\\)\|", line)) for line in markdown] == [len(rows[0]) + 1] * (len(rows) + 1)
    assert r"&lt;b&gt;a\|\$\_%&amp;\*\[x\]#" in "".join(markdown)

    latex = [line for line in result.to_latex().split("\n") if line.endswith(r"\\")]
    assert [len(re.findall(r"(?<!\\)&", line)) for line in latex] == [len(rows[0]) - 1] * len(rows)
    assert not re.search(r"(?<!\\)[$_%#<>|]", "".join(latex))


def test_a_difference_from_a_negative_level_keeps_both_signs_in_latex():
    fit = pylm.aov("mpg ~ factor(2 * am - 1)", mtcars)
    assert "1-{}-1" in pylm.TukeyHSD(fit).to_latex()
