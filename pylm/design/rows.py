"""Which rows of the data a model uses: `subset`, then `na_action`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from pylm.errors import PylmError
from pylm.language import kinds
from pylm.language.indexing import positions
from pylm.language.kinds import Value
from pylm.settings import NA_ACTIONS, current
from pylm.values.factor import Factor
from pylm.values.labels import RowLabels, select
from pylm.values.matrix import Matrix
from pylm.values.missing import NA
from pylm.values.vector import Vector

_NONE = np.empty(0, np.intp)


def na_action_name(action: str | Callable[..., Any] | None) -> str:
    """Return R's name for the action that is given by name or as a function; None means the option."""
    if action is None:
        return current.na_action
    name = str(getattr(action, "__name__", action)).replace("_", ".")
    if name not in NA_ACTIONS:
        raise PylmError(f"invalid 'na_action' {action!r}: use na_omit, na_exclude, na_fail or na_pass")
    return name


def incomplete(value: Value) -> np.ndarray | None:
    """Return which rows of a variable hold NA, or None if none does."""
    if isinstance(value, Factor):
        return value.codes < 0 if value.codes.min(initial=0) < 0 else None
    if value.dtype.kind != "f":
        return None
    # Both are NaN only if an element is. The first costs less to call; the second wakes no threads of BLAS.
    probe = np.vdot(value, value) if value.size < 10_000 else np.minimum.reduce(np.asarray(value), None)
    if probe == probe:
        return None
    missing = np.isnan(np.asarray(value))
    missing = missing if missing.ndim == 1 else missing.any(axis=1)
    return missing if missing.any() else None


class Rows:
    """The rows that are used, and how to label results and to pad them where rows were left out."""

    __slots__ = ("action", "count", "kept", "labels", "omitted", "subset_labels")

    def __init__(
        self,
        variables: Mapping[str, Value],
        labels: Sequence[str],
        subset: Value | None,
        action: str,
        may_be_empty: bool = False,
    ) -> None:
        self.action = action
        self.kept: np.ndarray | None = None  # positions in the data; None for all
        self.omitted = _NONE  # positions among the rows of the subset
        total = len(labels)
        if subset is not None:
            self.kept = _subset_positions(subset, labels)
            labels = _subset_labels(labels, self.kept)
        self.subset_labels = self.labels = labels
        self.count = len(labels)
        gaps = {name: gap for name, value in variables.items() if (gap := incomplete(value)) is not None}
        if gaps or (self.kept is not None and (self.kept < 0).any()):
            self._drop_incomplete(gaps, total, may_be_empty)

    def _drop_incomplete(self, gaps: dict[str, np.ndarray], total: int, may_be_empty: bool) -> None:
        missing = np.zeros(total + 1, dtype=bool)
        missing[-1] = True  # where the subset itself is NA
        for gap in gaps.values():
            missing[:-1] |= gap
        missing = missing[:-1] if self.kept is None else missing[self.kept]
        if not missing.any():
            return
        culprits = [name for name, gap in gaps.items() if self.take(np.append(gap, False)).any()] or [
            "subset"
        ]
        listed = ", ".join(f"'{name}'" for name in culprits[:8])
        if self.action == "na.fail":
            raise PylmError(
                f"missing values in object: {listed}; use na_action=na_omit to leave those rows out"
            )
        if self.action == "na.pass" and culprits != ["subset"]:
            return
        if missing.all() and not may_be_empty:
            raise PylmError(f"0 (non-NA) cases: every row has a missing value in {listed}")
        complete, self.omitted = np.flatnonzero(~missing), np.flatnonzero(missing)
        self.kept = complete if self.kept is None else self.kept[complete]
        self.labels, self.count = _selected(self.subset_labels, complete), len(complete)

    @property
    def is_padded(self) -> bool:
        """Whether results for each row have NA in the place of omitted rows."""
        return self.action == "na.exclude" and len(self.omitted) > 0

    def take(self, value: Value) -> Value:
        """Return the used rows of a variable."""
        return value if self.kept is None else kinds.take(value, self.kept)

    def named(self, values: np.ndarray, colnames: Sequence[str] | None = None, pad: bool = False) -> Any:
        """Return a copy of results for the used rows, as a Vector or a Matrix labelled by row.

        With `pad`, as for R's extractor functions, `na_exclude` puts NA in the place of each omitted row.
        """
        labels = self.labels
        if pad and self.is_padded:
            labels, values = self.subset_labels, self.padded(values, NA)
        else:
            values = np.array(values)
        return Vector(values, labels) if values.ndim == 1 else Matrix(values, labels, colnames)

    def padded(self, values: np.ndarray, filler: float) -> np.ndarray:
        """Return `values` with `filler` in the place of each omitted row."""
        return np.insert(values, self.omitted - np.arange(len(self.omitted)), filler, axis=0)

    def na_action(self) -> Vector | None:
        """Return R's `na.action` component: the omitted rows, numbered from 1."""
        if not len(self.omitted):
            return None
        kind = {"class": self.action.removeprefix("na.")}
        return Vector(self.omitted + 1, _selected(self.subset_labels, self.omitted), kind)

    def deletion_note(self) -> str:
        """Return R's words for the omitted rows, or nothing if there are none."""
        count = len(self.omitted)
        return f"{count} observation{'s' * (count > 1)} deleted due to missingness" if count else ""


def _selected(labels: Sequence[str], rows: np.ndarray) -> Sequence[str]:
    return select(labels, rows) or ()


def _subset_positions(subset: Value, labels: Sequence[str]) -> np.ndarray:
    kinds.vector(subset, "subset")
    if kinds.is_logical(subset) and (len(subset) > len(labels) or len(labels) % max(len(subset), 1)):
        raise PylmError(
            f"variable lengths differ (found for 'subset'): {len(subset)}, against {len(labels)} rows"
        )
    return positions(subset, len(labels), labels if isinstance(subset, kinds.Text) else None)


def _subset_labels(labels: Sequence[str], kept: np.ndarray) -> Sequence[str]:
    """Label the rows of a subset. R calls a row "NA" where the subset is NA, and numbers repeats."""
    if not len(kept) or (kept.min() >= 0 and np.bincount(kept).max() == 1):
        return _selected(labels, kept)
    return _RepeatedLabels(labels, kept)


class _RepeatedLabels(RowLabels):
    """Labels such as "3", "3.1" and "NA", which are written only when read."""

    def __init__(self, labels: Sequence[str], kept: np.ndarray, part: np.ndarray | None = None) -> None:
        self._labels, self._kept = labels, kept
        self._part = np.arange(len(kept)) if part is None else part

    def __len__(self) -> int:
        return len(self._part)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, int | np.integer):
            return next(iter(self[[key]]))
        return _RepeatedLabels(self._labels, self._kept, self._part[key])

    def __iter__(self) -> Any:
        rows, repeats = self._kept[self._part], _earlier_copies(self._kept)[self._part]
        texts = _selected(self._labels, np.maximum(rows, 0))
        return (("NA" if row < 0 else text) + f".{k}" * bool(k) for row, text, k in zip(rows, texts, repeats))

    def _numbers(self) -> None:
        return None

    def to_pandas(self) -> Any:
        rows = self._kept[self._part]
        if isinstance(self._labels, RowLabels) and (rows >= 0).all():
            return self._labels[rows].to_pandas()
        return pd.Index(list(self))


def _earlier_copies(values: np.ndarray) -> np.ndarray:
    return pd.Series(values).groupby(values).cumcount().to_numpy()
