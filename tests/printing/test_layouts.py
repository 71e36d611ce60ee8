import numpy as np
import pytest

from pylm import PylmError, options
from pylm.printing.correlations import format_correlation
from pylm.printing.matrices import format_matrix
from pylm.printing.text import display_width, strwrap
from pylm.printing.vectors import format_vector

CORRELATIONS = [[1, -0.96, 0.3], [-0.96, 1, 0.65], [0.3, 0.65, 1]]


def test_wrapping_loses_nothing_and_fits_the_console():
    rng = np.random.default_rng(0)
    for width in rng.integers(25, 120, 30).tolist():
        values = rng.integers(1000, 9999, (3, 17))
        names = ["東" * rng.integers(1, 6) for _ in range(17)]
        with options(width=width):
            texts = format_vector(values[0], names), format_matrix(values, None, names)
        assert all(display_width(line) <= width for text in texts for line in text.split("\n"))
        assert [int(word) for word in texts[0].split() if word.isdigit()] == values[0].tolist()
        assert sorted(int(word) for word in texts[1].split() if word.isdigit()) == sorted(values.flat)


def test_empty_values():
    assert format_vector(np.array([]), []) == "named numeric(0)"
    assert format_matrix(np.empty((0, 0))) == "<0 x 0 matrix>"
    assert format_matrix(np.empty((2, 0))) == "    \n[1,]\n[2,]"


def test_titles_of_the_dimensions():
    text = format_matrix([[1, 3], [2, 4]], ["x", "y"], ["u", "v"], ("aa", "bb"))
    assert text == "   bb\naa  u v\n  x 1 3\n  y 2 4"


def test_correlations():
    assert format_correlation(CORRELATIONS, "abc", 4) == "  a     b    \nb -0.96      \nc  0.30  0.65"
    assert format_correlation(CORRELATIONS, "abc", 4, symbolic=True).split("\n") == [
        "       ",
        "a 1    ",
        "b B 1  ",
        "c   , 1",
        'attr(,"legend")',
        "[1] 0 ‘ ’ 0.3 ‘.’ 0.6 ‘,’ 0.8 ‘+’ 0.9 ‘*’ 0.95 ‘B’ 1",
    ]


def test_strwrap_keeps_paragraphs_and_the_space_after_a_sentence():
    assert strwrap("One.  Two   three four\n\nfive", 16) == ["One.  Two three", "four", "", "five"]


@pytest.mark.parametrize("argument", [{"digits": 0}, {"print_gap": -1}, {"na_print": 0}, {"width": 3}])
def test_bad_arguments(argument):
    with pytest.raises(PylmError, match="invalid"):
        format_vector([1.0], **argument)
