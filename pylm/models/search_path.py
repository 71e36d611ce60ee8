"""The record of a stepwise search: the components `anova` and `keep` of the model that it ends with."""

import copy
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from pylm.language.formula import Formula
from pylm.models.model import Model
from pylm.printing.numbers import format_numbers
from pylm.values.matrix import Matrix
from pylm.values.missing import NA
from pylm.values.table import Table


class Visit(NamedTuple):
    """One model that the search moved to."""

    change: str
    formula: Formula
    df_residual: int
    deviance: float
    criterion: float
    kept: Any  # what the user's `keep` made of it


class HeadedPath(Table):
    """The path as `stepAIC` prints it: under its first and last formulas, with blanks for NA."""

    heading = ""

    def format(self, digits: int | None = None, *args: Any, **arguments: Any) -> str:
        """Return R's printed text."""
        cells = {name: _cells(np.asarray(column), digits) for name, column in self.items()}
        return f"{self.heading}\n{Table(cells, self.rownames).format(digits, *args, **arguments)}"


def _cells(column: np.ndarray, digits: int | None) -> np.ndarray:
    if column.dtype.kind != "f":
        return column
    return np.where(np.isnan(column), "", format_numbers(column, digits)).astype(object)


def with_path(
    model: Model, path: Sequence[Visit], criterion: str, has_kept: bool, has_heading: bool
) -> Model:
    """Give `model`, which no one else holds, the components that describe `path`."""
    changes, formulas, *numbers, kept = zip(*path)
    df, deviances, criteria = np.array(numbers, dtype=float)
    df_change = np.append(NA, df[1:] - df[:-1])
    with np.errstate(invalid="ignore"):
        deviance_change = np.append(NA, np.abs(deviances[1:] - deviances[:-1]))
    columns = {
        "Step": np.array(changes, dtype=object),
        "Df": np.abs(df_change) if has_heading else df_change,
        "Deviance": np.where(df_change == 0, 0.0, deviance_change),
        "Resid. Df": df,
        "Resid. Dev": deviances,
        criterion: criteria,
    }
    table = HeadedPath(columns) if has_heading else Table(columns)
    if isinstance(table, HeadedPath):
        table.heading = (
            "Stepwise Model Path \nAnalysis of Deviance Table\n\n"
            f"Initial Model:\n{formulas[0]}\n\nFinal Model:\n{model.formula()}\n\n"
        )
    extras = {"keep": _side_by_side(kept)} if has_kept else {}
    vars(model)["makers"] = _WithExtras(type(model), {**extras, "anova": table})
    return model


def _side_by_side(kept: Sequence[Any]) -> Matrix:
    """Return a column for each step, of numbers if all that was kept is single numbers."""
    first = kept[0]
    names = list(first) if isinstance(first, Mapping) else getattr(first, "names", None)
    columns = [_elements(each) for each in kept]
    if len(set(map(len, columns))) > 1:
        names, columns = None, [[each] for each in kept]
    cells = np.empty((len(columns[0]), len(columns)), dtype=object)
    for row, column in np.ndindex(cells.shape):
        cells[row, column] = columns[column][row]
    is_numeric = all(isinstance(cell, int | float | np.number) for cell in cells.flat)
    return Matrix(cells.astype(float) if is_numeric else cells, names)


def _elements(kept: Any) -> list[Any]:
    if isinstance(kept, Mapping):
        return list(kept.values())
    return list(kept) if isinstance(kept, list | tuple) or getattr(kept, "ndim", 0) == 1 else [kept]


class _WithExtras(Mapping[str, Callable[[Any], Any]]):
    """The `makers` of a kind of model, then some finished components. Unlike lambdas, it pickles."""

    def __init__(self, kind: type[Model], extras: dict[str, Any]) -> None:
        self.kind, self.extras = kind, extras

    def __getitem__(self, name: str) -> Callable[[Any], Any]:
        if name in self.extras:
            return lambda model: _own_copy(self.extras[name])
        return self.kind.makers[name]

    def __iter__(self) -> Iterator[str]:
        return iter((*self.kind.makers, *self.extras))

    def __len__(self) -> int:
        return len(self.kind.makers) + len(self.extras)


def _own_copy(component: Any) -> Any:
    """Keep readers from changing the fit. What `keep` returned stays the user's own."""
    return component.copy() if isinstance(component, Matrix) else copy.deepcopy(component)
