"""Variables that a test brings in beside the model's own, paired with the rows of the fit."""

from typing import Any

import numpy as np

from pylm.design.design import Design
from pylm.design.frame import ModelFrame
from pylm.design.terms import terms_of
from pylm.errors import PylmError
from pylm.language import kinds
from pylm.language.data import Data
from pylm.language.environment import Environment
from pylm.language.evaluate import evaluate
from pylm.language.formula import Formula, as_formula, is_formula
from pylm.language.reading import read_value
from pylm.language.scope import Scope, user_frame
from pylm.language.syntax import Constant, Number, binary
from pylm.linalg.columns import Columns
from pylm.linear.model import LinearModel
from pylm.models.refitting import recalled
from pylm.values.factor import Factor


def side_columns(fit: LinearModel, formula: Any, data: Any, argument: str) -> tuple[Columns, np.ndarray]:
    """Return the model matrix of the right side of `formula`, and the rows of the fit that it has values for.

    Its names are columns of `data`, or else of the fit's own table.
    """
    scope = Scope(user_frame())
    environment = recalled(fit, scope) if data is None else Environment(Data(data), scope)
    written = terms_of(Formula(None, as_formula(formula).right), environment.data.names)
    terms = (
        written
        if written.has_intercept
        else terms_of(Formula(None, binary(written.source.right, "+", Number(1))))
    )
    if not terms.terms:
        raise PylmError(f"'{argument}' requires at least an intercept and a regressor: name a variable in it")
    length = len(kinds.vector(evaluate(terms.expressions[0], environment), terms.labels[0]))
    index = environment.data.index if environment.data.length == length else None
    subset = Constant(_paired_rows(fit, length, index, argument) + 1.0)
    frame = ModelFrame(terms, environment, subset, na_action="na.omit")
    return Design(frame, None, scope).columns, np.delete(np.arange(fit.frame.rows.count), frame.rows.omitted)


def row_order(fit: LinearModel, order_by: Any, data: Any) -> np.ndarray | None:
    """Return the fit's rows sorted by a vector, or by the last column of a formula's model matrix."""
    if order_by is None:
        return None
    if is_formula(order_by):
        columns, _ = side_columns(fit, order_by, data, "order_by")
        keys = columns.times(np.eye(columns.width, 1, 1 - columns.width))[:, 0]
    else:
        value = kinds.vector(read_value(order_by, "order_by"), "order_by")
        keys = (
            np.where(value.codes < 0, np.nan, value.codes) if isinstance(value, Factor) else np.ravel(value)
        )
        index = getattr(order_by, "index", None)
        keys = keys[_paired_rows(fit, len(keys), None if callable(index) else index, "order_by")]
    if len(keys) < fit.frame.rows.count or np.isnan(keys).any():
        raise PylmError("'order_by' has missing values in rows of the fit: fit the model without those rows")
    return np.argsort(np.asarray(keys), kind="stable")


def _paired_rows(fit: LinearModel, length: int, index: Any, argument: str) -> np.ndarray:
    """Return the place of each row of the fit in a variable: of the data's length, or of the residuals'."""
    frame, rows = fit.frame, fit.frame.rows
    total, own = len(frame.values[0]), frame.data_index
    kept = np.arange(total) if rows.kept is None else rows.kept
    if (
        index is not None
        and own is not None
        and len(own) == total
        and not index.equals(own)
        and index.is_unique
    ):
        places = index.get_indexer(own[kept])
        if (places >= 0).all():
            return places
    if length == total:
        return kept
    if length == rows.count:
        return np.arange(length)
    if length == rows.count + len(rows.omitted):
        return np.delete(np.arange(length), rows.omitted)
    raise PylmError(
        f"variable lengths differ (found for '{argument}'): it has {length} rows, and the fit has "
        f"{rows.count}" + f" of {total}" * (total != rows.count)
    )
