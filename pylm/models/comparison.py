"""Check that models can be compared: one response, on the same rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pylm.design.frame import ModelFrame
from pylm.errors import PylmError, warn
from pylm.language.deparse import deparse

_WAY_OUT = "fit each to the same complete rows, as with data=na_omit(d[columns])"


def comparable(models: Sequence[Any], kind: type, kind_name: str) -> list[Any]:
    """Return the `models` that have the response of the first; refuse unless they share their rows.

    Each has a method `response_values`, which gives the response on the rows that were used.
    """
    for place, model in enumerate(models, start=1):
        if not isinstance(model, kind):
            raise PylmError(
                f"anova() compares fits of one kind: model 1 is from {kind_name}, and argument {place} is a "
                f'{type(model).__name__}. Pass other arguments by name, as in test="Chisq"'
            )
    responses = ["" if (left := model.formula().left) is None else deparse(left) for model in models]
    if others := [response for response in responses if response != responses[0]]:
        listed = ", ".join(f'"{response}"' for response in others)
        warn(f"models with response {listed} removed because response differs from model 1")
    first, *rest = (model for model, response in zip(models, responses) if response == responses[0])
    for place, model in enumerate(rest, start=2):
        if (count := model.frame.rows.count) != first.frame.rows.count:
            raise PylmError(
                f"models were not all fitted to the same size of dataset: model 1 has "
                f"{first.frame.rows.count} rows and model {place} has {count}; {_WAY_OUT}"
            )
        if _choose_other_rows(first.frame, model.frame) or not _same_in_any_order(
            first.response_values(), model.response_values()
        ):
            raise PylmError(
                f"models were not all fitted to the same rows: models 1 and {place} have equally many, "
                f"but not the same ones, or '{responses[0]}' differs between them; {_WAY_OUT}"
            )
    return [first, *rest]


def _choose_other_rows(left: ModelFrame, right: ModelFrame) -> bool:
    """Say whether two frames take different rows out of what seems to be one table."""
    if left.rows.kept is None or right.rows.kept is None or not left.values or not right.values:
        return False
    is_one_table = len(left.values[0]) == len(right.values[0]) and (
        left.data_index is None or right.data_index is None or left.data_index.equals(right.data_index)
    )
    return is_one_table and not _same_in_any_order(left.rows.kept, right.rows.kept)


def _same_in_any_order(left: np.ndarray, right: np.ndarray) -> bool:
    if left.shape != right.shape or np.array_equal(left, right):
        return left.shape == right.shape
    # A response that was computed twice, or read back from a file, may differ in its last digits.
    if (np.abs(left - right) <= 1e-10 * np.abs(right)).all():
        return True
    return np.allclose(np.sort(left, axis=0), np.sort(right, axis=0), rtol=1e-10, atol=0)


def model_lines(models: Sequence[Any]) -> str:
    """Return the numbered list of formulas that heads a comparison."""
    width = len(str(len(models)))
    return "\n".join(
        f"Model {place:{width}}: {model.formula()}" for place, model in enumerate(models, start=1)
    )
