from xml.etree import ElementTree

from pylm.values.anova_table import AnovaTable
from pylm.values.matrix import Matrix
from pylm.values.table import Table

AWKWARD = ["<b>a</b> & c", "x|y_z*", "[50%] $\\^~#{}", "two\nlines"]
TABLE = Table({"I(x^2)": [1.5, 2, 3, 1e-3], "text": AWKWARD}, AWKWARD)


def test_html_holds_the_text_and_the_printed_digits():
    rows = [
        [(cell.text or "").strip() for cell in row] for row in ElementTree.XML(TABLE.to_html()).iter("tr")
    ]
    assert rows[1] == [AWKWARD[0], "1.500", AWKWARD[0]]
    assert rows[3] == [AWKWARD[2], "3.000", AWKWARD[2]]


def test_markdown_keeps_one_line_and_three_cells_for_each_row():
    lines = TABLE.to_markdown().split("\n")
    assert [line.replace("\\|", "").count("|") for line in lines] == [4] * 6
    assert "&lt;b&gt;a&lt;/b&gt; &amp; c" in lines[2]
    assert r"x\|y\_z\*" in lines[3]


def test_latex_is_escaped():
    text = TABLE.to_latex(booktabs=True)
    assert r"{[}50\%{]} \$\textbackslash{}\textasciicircum{}\textasciitilde{}\#\{\}" in text
    assert text.index(r"\toprule") < text.index(r"\midrule") < text.index(r"\bottomrule")


def test_tests_are_exported_with_their_stars():
    table = AnovaTable({"F value": [12.3456, None], "Pr(>F)": [1e-20, None]}, ["x", "Residuals"])
    cells = [cell.strip() for cell in table.to_markdown(digits=3).split("\n")[2].split("|")[1:-1]]
    assert cells == ["x", "12.3", "&lt;2e-16", r"\*\*\*"]


def test_a_matrix_may_repeat_a_name_or_have_no_rows():
    matrix = Matrix([[1, 2]], colnames=["a", "a"])
    assert matrix.to_markdown().split("\n")[0].split() == ["|", "a", "|", "a", "|"]
    assert matrix[:0].to_markdown().count("a") == 2
