import numpy as np
import pandas as pd
import pytest

from pylm import PylmError, PylmWarning, which
from pylm.language import kinds
from pylm.language.data import Data
from pylm.language.environment import Environment
from pylm.language.evaluate import evaluate
from pylm.language.parser import parse
from pylm.language.scope import Scope, user_frame

NA = np.nan
COLUMNS = {"x": [1.0, None, -3.0], "g": ["b", "A", None], "t": [True, False, None], "a.b": [4, 5, 6]}


def value_of(text, **variables):
    return evaluate(parse(text), Environment(Data(COLUMNS | variables), Scope(user_frame())))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x > 0", [1, NA, 0]),
        ("t | x > 0", [1, NA, NA]),
        ("t & x > 0", [1, 0, 0]),
        ("!t", [0, 1, NA]),
        ("x %% 2", [1, NA, 1]),
        ("x %/% 2", [0, NA, -2]),
        ("-2^2", [-4]),
        ("x^0", [1, 1, 1]),
        ("g == 'b'", [1, 0, NA]),
        ("g < 'B'", [1, 1, NA]),
        ("g %in% c('b', 'z')", [1, 0, 0]),
        ("ifelse(t, x, 9)", [1, 9, NA]),
        ("pmax(x, 0, na.rm = TRUE)", [1, 0, 0]),
        ("mean(x, na.rm = T)", [-1]),
        ("a.b[-1]", [5, 6]),
        ("a.b[c(3, 5)]", [6, NA]),
        ("a.b[which(a.b > 4)]", [5, 6]),
        ("3:1", [3, 2, 1]),
        ("log(8, b = 2)", [3]),
        ("round(2.5) + round(0.15, 1)", [2.1]),
        ("as.numeric(factor(g))", [2, 1, NA]),
        ("np.hypot(a.b[1], 3)", [5]),
    ],
)
def test_values_are_those_of_r(text, expected):
    np.testing.assert_allclose(kinds.numbers(value_of(text)), expected)


def test_positions_found_in_python_count_from_one_in_r_text():
    assert value_of("a.b[i]", i=which([False, True, False])).tolist() == [5]


def test_a_table_of_numbers_is_a_matrix():
    table = pd.DataFrame({"p": [1, 2], "q": [3, 4]})
    assert value_of("m * 2 + m$p", m=table).tolist() == [[3, 7], [6, 10]]
    with pytest.raises(PylmError, match="its column 'q' is not numeric"):
        value_of("m * 2", m=table.astype({"q": str}))


def test_an_undefined_result_warns():
    with pytest.warns(PylmWarning, match="NaNs produced"):
        value_of("sqrt(x)")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a.c", "object 'a.c' not found.*Did you mean 'a.b'"),
        ("lgo(x)", "could not find function \"lgo\".*'log'"),
        ("g + 1", "non-numeric argument"),
        ("factor(g) * 2", "not meaningful for factors"),
        ("log(x, bass = 2)", "unused argument 'bass'"),
        ("1:1e12", "limit"),
        ("rep(1, 1e12)", "limit"),
        ("x[c(-1, 2)]", "can't mix"),
        ("__import__('os')", "unexpected"),
        ("`__import__`('os')", "could not find function"),
        ("eval('1')", "could not find function"),
        ("np.__dict__", "not found"),
    ],
)
def test_bad_expressions_are_refused(text, message):
    with pytest.raises(PylmError, match=message):
        value_of(text)
