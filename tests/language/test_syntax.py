import random

import pytest

from pylm import PylmError
from pylm.language.deparse import deparse, deparse_lines
from pylm.language.parser import MAX_DEPTH, parse

ATOMS = [
    "x",
    "y.z",
    "`a b`",
    "`if`",
    "é",
    "1",
    "2.5",
    "1e-20",
    "3L",
    "100000",
    '"s"',
    "'a\\n\"'",
    "TRUE",
    "NA",
    ".",
]
OPERATORS = ["+", "-", "*", "/", "^", "**", ":", "%in%", "%%", "%/%", "&", "|", "&&", "||"]
WRAPPERS = [
    "({})",
    "-{}",
    "+{}",
    "!{}",
    "f({})",
    "g(a = {}, 2)",
    "ns::h({})",
    "x[{}]",
    "x[, {}]",
    "x[[{}]]",
    "({})$k",
    "({} < 1)",
]


def random_text(rng, size):
    if size <= 1:
        return rng.choice(ATOMS)
    if rng.random() < 0.4:
        return rng.choice(WRAPPERS).format(random_text(rng, size - 1))
    left = rng.randint(1, size - 1)
    return f"{random_text(rng, left)} {rng.choice(OPERATORS)} {random_text(rng, size - left)}"


@pytest.mark.parametrize("seed", range(4))
def test_parsing_a_deparsed_expression_gives_it_back(seed):
    rng = random.Random(seed)
    for _ in range(300):
        expr = parse(random_text(rng, rng.randint(1, 25)))
        assert parse(deparse(expr)) == expr
        assert parse("\n".join(deparse_lines(expr, 20))) == expr


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("y~x**2", "y ~ x^2"),
        ("a/b*c%in%d", "a/b * c %in% d"),
        ("x%%2+x%/%3", "x%%2 + x%/%3"),
        ("f(a=.50,b='q')", 'f(a = 0.5, b = "q")'),
        ("1e5+0.0001+0x10", "1e+05 + 1e-04 + 16"),
        ("`x`+`x y`", "x + `x y`"),
        ("y ~ x + # a comment\n z", "y ~ x + z"),
    ],
)
def test_deparse_spells_as_r_does(typed, printed):
    assert deparse(parse(typed)) == printed


def test_a_power_binds_tighter_than_a_sign_and_groups_to_the_right():
    assert parse("-a^b").operand == parse("a^b")
    assert parse("a^b^c").operands[1] == parse("b^c")


@pytest.mark.parametrize(
    "text", ["y ~ x +", "y ~ (x", "y ~ x)", "y ~ 2x", "y ~ 'x", "y ~ `x", "y ~ x; z", "a < b < c", ""]
)
def test_a_syntax_error_points_at_the_place(text):
    with pytest.raises(PylmError, match=r"\n *\^"):
        parse(text)


def test_the_mark_stands_under_the_fault():
    with pytest.raises(PylmError) as refusal:
        parse("y ~ x + * z")
    text, mark = str(refusal.value).splitlines()[-2:]
    assert text[mark.index("^")] == "*"


@pytest.mark.parametrize(
    "opening, closing", [("(", ")"), ("f(", ")"), ("-", ""), ("x^", ""), ("", "[1]"), ("", "$a")]
)
def test_nesting_has_a_limit(opening, closing):
    depth = MAX_DEPTH // 2 - 1
    assert parse(deparse(parse(opening * depth + "x" + closing * depth)))
    with pytest.raises(PylmError, match="nest"):
        parse(opening * 50_000 + "x" + closing * 50_000)
