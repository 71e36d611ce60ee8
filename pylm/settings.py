"""R's `options()`: the settings that printing and model fitting consult."""

import math
from collections.abc import Callable, Iterator, Mapping
from numbers import Real
from typing import Any

from pylm.errors import PylmError, suggestion, warn

__all__ = ["getOption", "options"]

NA_ACTIONS = ("na.omit", "na.exclude", "na.fail", "na.pass")
SCIPEN_RANGE = (-9, 9999)


class Settings:
    """The value of every option, under its Python name. Change them through `options`."""

    def __init__(self) -> None:
        self.digits = 7
        self.width = 80
        self.scipen = 0
        self.max_print = 99999
        self.useFancyQuotes = True
        self.show_signif_stars = True
        self.show_coef_Pvalues = True
        self.contrasts = ("contr.treatment", "contr.poly")
        self.na_action = "na.omit"


current = Settings()


def _r_name(name: str) -> str:
    return name.replace("_", ".")


def _whole_number(name: str, value: object, low: float, high: float) -> int:
    if isinstance(value, Real) and not isinstance(value, bool) and low <= float(value) < high + 1:
        return int(float(value))
    raise PylmError(f"invalid '{name}' parameter, allowed {low}...{high}, not {value!r}")


def checked_digits(digits: object) -> int:
    """Return `digits` as a number of significant digits that R can print; None means the option."""
    if type(digits) is int and 0 < digits < 23:
        return digits
    return current.digits if digits is None else _whole_number("digits", digits, 1, 22)


def shown_digits(digits: object, fewer: int = 3) -> int:
    """Return `digits`, or by default what R's summaries show: `fewer` than the option, and at least 3."""
    return max(3, current.digits - fewer) if digits is None else checked_digits(digits)


def _scipen(name: str, value: Any) -> int:
    if not isinstance(value, Real) or not math.isfinite(value):
        raise PylmError(f"invalid '{name}': give a whole number, not {value!r}")
    asked = int(float(value))
    used = min(max(asked, SCIPEN_RANGE[0]), SCIPEN_RANGE[1])
    if used != asked:
        warn(f"invalid '{name}' {asked}, used {used}")
    return used


def _flag(name: str, value: Any) -> bool:
    if getattr(value, "ndim", 0) == 0 and value in (True, False):
        return bool(value)
    raise PylmError(f"invalid value for '{name}': give True or False, not {value!r}")


def _function_name(value: object) -> str | None:
    """R's spelling of one of R's functions, given by name or as itself; other names stay as they are."""
    name = value if isinstance(value, str) else getattr(value, "__name__", None)
    return _r_name(name) if name and name.startswith(("contr_", "na_")) else name


def _contrasts(name: str, value: Any) -> tuple[str, ...]:
    given = value.values() if isinstance(value, Mapping) else value
    pair = [_function_name(one) for one in given] if hasattr(given, "__iter__") else []
    if isinstance(value, str) or len(pair) != 2 or not all(pair):
        raise PylmError(
            f"invalid value for '{name}': name the contrasts of unordered and of ordered factors, "
            'as in ["contr.sum", "contr.poly"]'
        )
    return tuple(map(str, pair))


def _na_action(name: str, value: object) -> str:
    action = _function_name(value)
    if action in NA_ACTIONS:
        return str(action)
    raise PylmError(f"invalid value for '{name}': give one of {', '.join(NA_ACTIONS)}, not {value!r}")


_CHECKS: dict[str, Callable[[str, Any], Any]] = {
    "digits": lambda name, value: _whole_number(name, value, 1, 22),
    "width": lambda name, value: _whole_number(name, value, 10, 10000),
    "scipen": _scipen,
    "max_print": lambda name, value: _whole_number(name, value, 1, 2**31 - 1),
    "useFancyQuotes": _flag,
    "show_signif_stars": _flag,
    "show_coef_Pvalues": _flag,
    "contrasts": _contrasts,
    "na_action": _na_action,
}


class options(Mapping[str, Any]):
    """Set R's options: for good, or, in a `with` statement, until it ends.

    The options are `digits`, `width`, `scipen`, `max_print`, `useFancyQuotes`, `show_signif_stars`,
    `show_coef_Pvalues`, `contrasts` and `na_action`. As in R, the result holds the former values of those
    that were set (of all, if none was), and `options(former)` puts them back. Leaving a `with` statement
    restores every option, those changed inside it too.

    >>> from pylm import options, rprint
    >>> with options(digits=3):
    ...     rprint(2 / 3)
    [1] 0.667
    >>> former = options(scipen=10)
    >>> rprint(1e-8)
    [1] 0.00000001
    >>> _ = options(former)
    """

    def __init__(self, *given: Mapping[str, Any] | str, **changes: Any) -> None:
        asked = [self._known(one) for one in given if not isinstance(one, Mapping)]
        for mapping in (one for one in given if isinstance(one, Mapping)):
            changes = {**mapping, **changes}
        changes = {self._known(name): value for name, value in changes.items()}
        checked = {name: _CHECKS[name](_r_name(name), value) for name, value in changes.items()}
        self._before = vars(current).copy()
        self._reported = [*asked, *checked] or list(_CHECKS)
        vars(current).update(checked)

    @staticmethod
    def _known(name: object) -> str:
        python_name = str(name).replace(".", "_")
        if python_name not in _CHECKS:
            hint = suggestion(python_name, _CHECKS)
            raise TypeError(f"unknown option {name!r}.{hint} The options are {', '.join(_CHECKS)}.")
        return python_name

    def __getitem__(self, name: str) -> Any:
        return self._before[name.replace(".", "_")]

    def __iter__(self) -> Iterator[str]:
        return map(_r_name, self._reported)

    def __len__(self) -> int:
        return len(self._reported)

    def __enter__(self) -> "options":
        return self

    def __exit__(self, *exception: object) -> None:
        vars(current).update(self._before)

    def __repr__(self) -> str:
        return f"options({', '.join(f'{name}={self[name]!r}' for name in self._reported)})"

    def _ipython_display_(self) -> None:
        """Show nothing in a notebook after a change, as R returns the former values invisibly."""
        if vars(current) == self._before and len(self) == len(_CHECKS):
            print(repr(self))


def getOption(x: str, default: Any = None) -> Any:
    """Return the value of the option named `x`, or `default` if there is no such option.

    >>> getOption("max.print")
    99999
    """
    return vars(current).get(str(x).replace(".", "_"), default)
