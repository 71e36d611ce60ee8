"""One-sided and two-sided alternatives: what they make of tail areas and of confidence limits."""

from collections.abc import Callable
from typing import Any

from pylm.base.inputs import as_number
from pylm.errors import PylmError, match_choice

ALTERNATIVES = ("two.sided", "less", "greater")


def checked_alternative(alternative: Any) -> str:
    """Return the alternative that is spelled out or abbreviated, with a dot or an underscore.

    >>> checked_alternative("two_sided"), checked_alternative("g")
    ('two.sided', 'greater')
    """
    spelled = alternative.replace("_", ".").replace("-", ".") if isinstance(alternative, str) else alternative
    return match_choice("alternative", spelled, ALTERNATIVES)


def checked_level(conf_level: Any) -> float:
    """Return a confidence level as a float."""
    level = as_number(conf_level, "conf_level")
    if not 0 <= level <= 1:
        raise PylmError("'conf.level' must be a single number between 0 and 1")
    return level


def p_value(alternative: str, below: float, above: float) -> float:
    """Return the p-value, from the chances of a statistic at most and at least as large as that seen.

    >>> p_value("two.sided", 0.98, 0.02)
    0.04
    """
    if alternative == "two.sided":
        return float(min(2 * min(below, above), 1))
    return float(below if alternative == "less" else above)


def limits(alternative: str, level: float, limit_at: Callable[[float], float]) -> tuple[float, float]:
    """Return a confidence interval, where `limit_at(p)` is the upper limit of confidence `p`.

    >>> limits("less", 0.9, lambda p: p)
    (0, 0.9)
    """
    if alternative == "two.sided":
        return limit_at((1 - level) / 2), limit_at((1 + level) / 2)
    return (limit_at(0), limit_at(level)) if alternative == "less" else (limit_at(1 - level), limit_at(1))
