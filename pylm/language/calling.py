"""Match the arguments of an R call to a Python function, by R's rules."""

import inspect
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from pylm.errors import PylmError, suggestion

Names = tuple[str | None, ...]
_POSITIONAL = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)


def split_arguments(keywords: Names, values: Sequence[Any]) -> tuple[list[Any], dict[str, Any]]:
    """Return the positional and the keyword arguments, given each value's keyword or None."""
    pairs = list(zip(keywords, values))
    return [value for key, value in pairs if key is None], {key: value for key, value in pairs if key}


def match_arguments(function: Callable[..., Any], label: str, names: Names) -> Names:
    """Return the Python keyword of each argument of a call to `function`, or None to pass it by position.

    As in R, a name may be dotted or abbreviated, and unnamed arguments fill the parameters left over.
    """
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):  # compiled functions may have none
        return tuple(name and name.replace(".", "_") for name in names)
    parameters = signature.parameters.values()
    nameable = [p.name for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)]
    takes_any = any(p.kind is p.VAR_KEYWORD for p in parameters)
    keywords = [name and _parameter(name, nameable, takes_any, label) for name in names]
    if len(named := list(filter(None, keywords))) > len(set(named)):
        raise PylmError(f"formal argument matched by multiple actual arguments in {label}()")
    slots = [p.name for p in parameters if p.kind in _POSITIONAL]
    first_named = next((i for i, slot in enumerate(slots) if slot in keywords), len(slots))
    left_over = [slot for slot in slots[first_named:] if slot not in keywords]
    unnamed = [i for i, keyword in enumerate(keywords) if keyword is None]
    for i, slot in zip(unnamed[first_named:], left_over):
        keywords[i] = slot
    positional, by_keyword = split_arguments(tuple(keywords), keywords)
    try:
        signature.bind(*positional, **by_keyword)
    except TypeError as fault:
        raise PylmError(f"invalid arguments to {label}(): {fault}") from None
    return tuple(keywords)


# pylm's own functions live for ever, so their matches may be kept.
match_own_arguments = lru_cache(maxsize=1024)(match_arguments)


def _parameter(name: str, parameters: list[str], takes_any: bool, label: str) -> str:
    spelled = name.replace(".", "_")
    exact = [each for each in parameters if each in (spelled, spelled + "_")]
    matches = exact or [each for each in parameters if each.startswith(spelled)]
    if len(matches) == 1:
        return matches[0]
    if takes_any:
        return spelled
    raise PylmError(f"unused argument '{name}' in {label}().{suggestion(spelled, parameters)}")
