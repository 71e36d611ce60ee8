"""A model frame bound to its column plan: the model matrix of the training rows, and of new ones."""

import copy
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np

from pylm.design.contrasts import Contrast, checked_choices, choose_contrast
from pylm.design.frame import ModelFrame, total_offset, without_unused
from pylm.design.plan import NUMERIC, Shape, plan_for
from pylm.design.rows import Rows, incomplete, na_action_name
from pylm.errors import PylmError, warn
from pylm.language import kinds
from pylm.language.data import Data
from pylm.language.functions import Coded
from pylm.language.kinds import Value
from pylm.language.replay import with_levels
from pylm.language.scope import Scope
from pylm.linalg.columns import Columns
from pylm.values.factor import Factor
from pylm.values.matrix import Matrix
from pylm.values.missing import NA
from pylm.values.record import Record
from pylm.values.vector import Vector

LOGICAL_LEVELS = ("FALSE", "TRUE")


class NewRows(NamedTuple):
    """The model matrix of the rows to predict."""

    columns: Columns
    offset: np.ndarray | None
    labels: Sequence[str]
    gaps: dict[int, np.ndarray]  # the rows that are missing in each variable that has any, by its place

    def blanked(self, values: np.ndarray, places: Collection[int] | None = None) -> np.ndarray:
        """Set to NA, in place, the rows that lack one of the variables at `places`, or any variable."""
        for place, gap in self.gaps.items():
            if places is None or place in places:
                values[gap] = NA
        return values


class _NamedList(Record):
    def format(self, digits: int | None = None, *args: Any, **arguments: Any) -> str:
        return "named " * (not len(self)) + super().format(digits, *args, **arguments)


class Design:
    """`columns` is the model matrix, and `plan` names its columns and assigns them to terms."""

    def __init__(self, frame: ModelFrame, contrasts: Any, scope: Scope, drop_levels: bool = True) -> None:
        terms = frame.terms
        if terms.repeats_response:
            warn("the response appeared on the right-hand side and was dropped")
        choices = checked_choices(contrasts, frame.names)
        self.frame = frame
        self.shapes: dict[int, Shape] = {}
        self.contrast_of: dict[int, Contrast] = {}  # of every factor, even one that the formula takes out
        arrays: list[np.ndarray] = []
        for place in terms.removed:
            if isinstance(value := frame.values[place], Factor) or kinds.is_logical(value):
                name = frame.names[place]
                self.contrast_of[place] = choose_contrast(
                    name, kinds.factor_of(value), value, choices.get(name), scope
                )
        for place in terms.used:
            value, name = frame.values[place], frame.names[place]
            if isinstance(value, Factor) or kinds.is_logical(value):
                factor = self._factor(value, name, drop_levels)
                contrast = self.contrast_of[place] = choose_contrast(
                    name, factor, value, choices.get(name), scope
                )
                self.shapes[place] = Shape(factor.levels, contrast)
                arrays.append(factor.codes)
            elif name in choices:
                raise PylmError(
                    f"contrasts apply only to factors, and '{name}' is numeric: write factor({name})"
                )
            else:
                self.shapes[place] = NUMERIC if value.ndim == 1 else Shape(_suffixes(value))
                arrays += _numeric_arrays(value)
        self.plan = plan_for(terms, tuple(self.shapes.values()))
        self.columns = Columns(self.plan.layout, arrays, frame.rows.count, frame.rows.kept)

    def _factor(self, value: Value, name: str, drop_levels: bool) -> Factor:
        rows = self.frame.rows
        if rows.action == "na.pass" and kinds.is_missing(rows.take(value)).any():
            raise PylmError(f"NA/NaN/Inf in 'x': '{name}' has missing values; use na_action=na_omit")
        if not isinstance(value, Factor):
            return Factor(_logical_codes(value, name), LOGICAL_LEVELS)
        factor = without_unused(value, rows.kept) if drop_levels or isinstance(value, kinds.Text) else value
        if len(factor.levels) < 2:
            raise PylmError(
                f"contrasts can be applied only to factors with 2 or more levels: in the rows used, '{name}' "
                f"has only {list(factor.levels)}; leave it out of the formula"
            )
        return factor

    def for_new_data(self, newdata: Any, na_action: Any = "na.pass") -> NewRows:
        """Return the model matrix of `newdata`, coded as that of the training rows was."""
        frame = self.frame
        values, labels = frame.replay(Data(newdata, "newdata"), [*self.shapes, *frame.offset_places])
        for place in self.contrast_of:
            if isinstance(frame.values[place], Coded):
                warn(f"contrasts dropped from factor {frame.names[place]}: prediction uses those of the fit")
        arrays: list[np.ndarray] = []
        for place, shape in self.shapes.items():
            arrays += self._new_arrays(values[place], place, shape)
        named = {frame.names[place]: value for place, value in values.items()}
        rows = Rows(named, labels, None, na_action_name(na_action), may_be_empty=True)
        passed = values.items() if rows.action == "na.pass" else ()
        gaps = {place: gap for place, value in passed if (gap := incomplete(value)) is not None}
        offsets = [kinds.numbers(rows.take(values[place]), "an offset") for place in frame.offset_places]
        columns = Columns(self.plan.layout, arrays, rows.count, rows.kept)
        return NewRows(columns, total_offset(offsets), rows.labels, gaps)

    def fitted_rows(self, columns: Columns) -> NewRows:
        """Return the training rows, whose model matrix is `columns`, as rows to predict."""
        return NewRows(columns, self.frame.offset, self.frame.rows.labels, {})

    def _new_arrays(self, value: Value, place: int, shape: Shape) -> list[np.ndarray]:
        old, name = self.frame.values[place], self.frame.names[place]
        if isinstance(value, Factor) and isinstance(old, Factor):
            return [with_levels(value, shape.suffixes, name)]
        was, now = kinds.kind_name(old), kinds.kind_name(value)
        if was.replace("nmatrix.1", "numeric") == now.replace("nmatrix.1", "numeric"):
            return _numeric_arrays(value) if shape.contrast is None else [_logical_codes(value, name)]
        if kinds.is_missing(value).all():  # a column of None has no type
            return [np.zeros(len(value), np.intp)] * (len(shape.suffixes) if shape.contrast is None else 1)
        raise PylmError(
            f'variable \'{name}\' was fitted with type "{was}" but type "{now}" was supplied: '
            "give newdata's column the type that it had in the fit"
        )

    def chosen_contrasts(self) -> dict[str, Any]:
        """Return the name or a copy of the matrix of each factor's contrasts."""
        return {
            self.frame.names[place]: copy.copy(self.contrast_of[place]) for place in sorted(self.contrast_of)
        }

    def contrasts(self) -> Record | None:
        """Return R's `contrasts` component."""
        return Record(self.chosen_contrasts()) or None

    def xlevels(self) -> Record:
        """Return R's `xlevels` component."""
        frame, levels = self.frame, {}
        for place in sorted(self.contrast_of):
            if isinstance(factor := frame.values[place], Factor):
                levels[frame.names[place]] = np.array(
                    without_unused(factor, frame.rows.kept).levels, dtype=object
                )
        return _NamedList({name: Vector(each) for name, each in levels.items()})

    def matrix_attributes(self) -> dict[str, Any]:
        """Return the attributes that R prints under a model matrix."""
        contrasts = self.chosen_contrasts()
        return {"assign": Vector(self.plan.assign.copy()), **({"contrasts": contrasts} if contrasts else {})}

    def matrix(self, columns: Columns | None = None, labels: Sequence[str] | None = None) -> Matrix:
        """Return R's model matrix of the training rows, or of other `columns` with their `labels`."""
        with np.errstate(invalid="ignore", over="ignore"):
            values = (columns or self.columns).matrix()
        labels = self.frame.rows.labels if labels is None else labels
        return Matrix(values, labels, self.plan.names or None, self.matrix_attributes())


def _suffixes(matrix: np.ndarray) -> tuple[str, ...]:
    if matrix.shape[1] == 1:
        return ("",)
    return tuple(getattr(matrix, "colnames", None) or map(str, range(1, matrix.shape[1] + 1)))


def _numeric_arrays(value: np.ndarray) -> list[np.ndarray]:
    bare = np.asarray(value)
    return [bare] if bare.ndim == 1 else list(bare.T)


def _logical_codes(value: np.ndarray, name: str) -> np.ndarray:
    if value.size != len(value):
        raise PylmError(f"'{name}' is a logical matrix: make it numeric, as with I({name} + 0)")
    return (np.asarray(value).ravel() == 1).view(np.int8)
