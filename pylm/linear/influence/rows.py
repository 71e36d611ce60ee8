"""The quantities from which all influence measures are made, and the rows on which R shows them."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Any

import numpy as np

from pylm.errors import PylmError
from pylm.linear.influence.deletion import coefficient_changes, deleted_scales, leverages_and_residuals
from pylm.linear.model import LinearModel
from pylm.models.model import Result
from pylm.values.labels import RowLabels, pandas_index, select
from pylm.values.matrix import Matrix
from pylm.values.missing import NA
from pylm.values.vector import Vector


class Influence(Result):
    """What `lm_influence` returns. Its attributes are bare arrays, with a row for each row of the frame."""

    makers = {  # noqa: RUF012
        "hat": lambda infl: infl.leverages(),
        "coefficients": lambda infl: infl.by_coefficient(infl.changes.copy()),
        "sigma": lambda infl: infl.by_row(infl.scales.copy(), infl.whole_scales()),
        "wt.res": lambda infl: infl.by_row(infl.errors.copy()),
    }

    def __init__(self, fit: LinearModel, has_changes: bool = False) -> None:
        self.fit, self.has_changes, columns = fit, has_changes, fit.columns()
        self.hats, self.errors = leverages_and_residuals(fit, columns)
        if has_changes:
            self.changes = coefficient_changes(fit, columns, self.hats, self.errors)

    def absent(self) -> Collection[str]:
        """Return the components that were not asked for."""
        return () if self.has_changes else ("coefficients",)

    @cached_property
    def scales(self) -> np.ndarray:
        """The residual standard errors without each row."""
        return deleted_scales(self.fit, self.hats, self.errors)

    def whole_scales(self) -> np.ndarray:
        """Return the residual standard errors with every row."""
        return np.array([self.fit.scale(j) for j in range(self.errors.shape[1])])

    def leverages(self) -> Vector:
        """Return the labelled leverages. R names them only if there is one response."""
        values, labels = self.shown(self.hats.copy(), 0.0)
        return Vector(values, labels if self.errors.shape[1] == 1 else None)

    def shown(self, values: np.ndarray, filler: Any = NA) -> tuple[np.ndarray, Any]:
        """Return `values` less the rows of weight 0, with `filler` in the excluded rows, and their labels."""
        rows, weights = self.fit.frame.rows, self.fit.frame.weights
        labels = rows.labels
        if rows.is_padded:
            values, labels = rows.padded(values, filler), rows.subset_labels
        if weights is None or weights.all():
            return values, labels
        has_weight = (rows.padded(weights, 1.0) if rows.is_padded else weights) > 0
        return values[has_weight], select(labels, has_weight)

    def _frame_rows(self) -> np.ndarray:
        """Return the row of the frame for each row that is shown; -1 for an excluded one."""
        return self.shown(np.arange(len(self.hats)), -1)[0]

    def given(self, name: str, values: Any, default: np.ndarray) -> np.ndarray:
        """Return the user's `values` for the shown rows, or one for all, by frame row; or else `default`."""
        if values is None:
            return default
        rows, numbers = self._frame_rows(), np.atleast_1d(np.asarray(values))
        if numbers.dtype.kind not in "fiu" or numbers.shape[1:] not in ((), self.errors.shape[1:]):
            raise PylmError(f"'{name}' must be numeric, with one column for each response")
        if len(numbers) not in (1, len(rows)):
            raise PylmError(
                f"'{name}' has {len(numbers)} values: give 1, or one for each of {len(rows)} rows"
            )
        numbers = numbers.reshape(len(numbers), -1).astype(float)
        return numbers if len(numbers) == 1 else _scattered(numbers, rows, len(self.hats))

    def by_row(self, values: np.ndarray, filler: Any = NA, names_excluded: bool = True) -> Any:
        """Label an array with a column for each response.

        Unless `names_excluded`, a weighted fit's excluded rows have no names, as in some of R's results.
        """
        values, labels = self.shown(values, filler)
        if not names_excluded and self.fit.frame.rows.is_padded and self.fit.frame.weights is not None:
            labels = _PartlyNamed(labels, self._frame_rows() < 0)
        if values.ndim == 2 and values.shape[1] > 1:
            return Matrix(values, labels, getattr(self.fit, "response_names", None))
        return Vector(values.ravel(), labels)

    def by_coefficient(self, values: np.ndarray) -> Matrix:
        """Label an array with a column for each kept coefficient."""
        return Matrix(*self.shown(values, 0.0), self.fit.coefficient_names(complete=False) or None)


def _scattered(values: np.ndarray, rows: np.ndarray, count: int) -> np.ndarray:
    whole = np.zeros((count + 1, values.shape[1]))  # row -1 takes what is given for the excluded rows
    whole[rows] = values
    return whole[:-1]


class _PartlyNamed(RowLabels):
    """Labels of which some print as `<NA>`, while pandas still gets the data's whole index."""

    def __init__(self, labels: Any, is_nameless: np.ndarray) -> None:
        self._labels, self._is_nameless = labels, is_nameless

    def __len__(self) -> int:
        return len(self._is_nameless)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, int | np.integer):
            return "<NA>" if self._is_nameless[key] else self._labels[key]
        return _PartlyNamed(select(self._labels, key), self._is_nameless[key])

    def __iter__(self) -> Iterator[str]:
        return ("<NA>" if is_nameless else text for text, is_nameless in zip(self._labels, self._is_nameless))

    def _numbers(self) -> None:
        return None

    def to_pandas(self) -> Any:
        return pandas_index(self._labels)
