import pytest

from pylm import PylmError, PylmWarning, getOption, options
from pylm.settings import current


def na_exclude():
    """Stands for the function of that name."""


def test_leaving_restores_options_changed_inside():
    with pytest.raises(ZeroDivisionError), options():
        options(digits=3, width=40)
        assert (current.digits, current.width) == (3, 40)
        raise ZeroDivisionError
    assert (current.digits, current.width) == (7, 80)


def test_the_result_puts_the_former_values_back():
    with options(width=50):
        former = options({"max.print": 10}, digits=4.0)
        assert dict(former) == {"max.print": 99999, "digits": 7}
        options(former)
        assert (getOption("max.print"), getOption("digits"), getOption("width")) == (99999, 7, 50)
    assert getOption("absent", 3) == 3


@pytest.mark.parametrize("action", ["na.exclude", "na_exclude", na_exclude])
def test_spellings_of_na_action(action):
    with options(na_action=action):
        assert current.na_action == "na.exclude"


@pytest.mark.parametrize("pair", [["contr_sum", "contr.poly"], {"unordered": "contr.sum", "o": "contr.poly"}])
def test_spellings_of_contrasts(pair):
    with options(contrasts=pair):
        assert current.contrasts == ("contr.sum", "contr.poly")


@pytest.mark.parametrize(
    "change",
    [
        {"digits": 23},
        {"digits": "3"},
        {"digits": float("nan")},
        {"width": 5},
        {"scipen": None},
        {"max_print": 0},
        {"show_signif_stars": "no"},
        {"contrasts": "contr.sum"},
        {"contrasts": ["contr.sum"]},
        {"na_action": "drop"},
    ],
)
def test_a_bad_value_changes_nothing(change):
    with pytest.raises(PylmError, match="invalid"):
        options(useFancyQuotes=False, **change)
    assert current.useFancyQuotes


def test_scipen_is_brought_into_range():
    with pytest.warns(PylmWarning, match="used -9"), options(scipen=-100):
        assert current.scipen == -9


def test_a_misspelt_option():
    with pytest.raises(TypeError, match="Did you mean 'digits'"):
        options(digit=3)
