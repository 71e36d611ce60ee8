"""`augment`: the data, with a model's results for each row."""

from typing import Any

import numpy as np
import pandas as pd

from pylm.broom.recognising import chosen
from pylm.errors import PylmError, match_choice
from pylm.language.data import Data
from pylm.language.kinds import numbers
from pylm.language.syntax import variable_names
from pylm.linear.influence import Influence, cooks_distance, rstandard
from pylm.linear.model import LinearModel
from pylm.models.model import Model, method_of
from pylm.values.conversion import from_other_library
from pylm.values.labels import RowLabels, is_numbered, pandas_index
from pylm.values.table import Table

Columns = dict[str, np.ndarray]


@method_of(Model)
def augment(
    x: Any,
    data: Any = None,
    newdata: Any = None,
    se_fit: bool = False,
    interval: str = "none",
    conf_level: float = 0.95,
) -> pd.DataFrame:
    """Return the model's variables, or all of `data`, with `.fitted`, `.resid` and, for `lm`, the influence.

    With `newdata`, predict for it. `interval`, "confidence" or "prediction", adds `.lower` and `.upper`, and
    `se_fit` adds `.se.fit`. The result keeps the data's index.

    >>> from pylm import augment, lm
    >>> from pylm.datasets import cars
    >>> augment(lm("dist ~ speed", data=cars)).head(2).round(2)
       dist  speed  .fitted  .resid  .hat  .sigma  .cooksd  .std.resid
    0   2.0    4.0    -1.85    3.85  0.11   15.53     0.00        0.27
    1  10.0    4.0    -1.85   11.85  0.11   15.43     0.04        0.82
    """
    is_linear = chosen("augment", {"lm": True, "aov": True, "nls": False}, x)
    interval = match_choice("interval", interval, ("none", "confidence", "prediction"))
    if newdata is not None:
        table = _as_frame(newdata, "newdata")
        added = _predictions(x, table, se_fit, interval, conf_level)
        return _joined(table, added | (_new_residuals(x, table, added[".fitted"]) if is_linear else {}))
    rows = x.frame.rows
    added = _predictions(x, None, se_fit, interval, conf_level) | {".resid": np.asarray(x.residuals())}
    added |= _influence(x) if is_linear else {}
    table = x.model_frame().to_pandas() if data is None else _as_frame(data, "data")
    has_rownames = is_linear or data is not None
    if rows.is_padded and len(table) == len(rows.subset_labels):
        return _joined(_checked(table, rows.subset_labels), added, has_rownames)
    if rows.is_padded:
        added = {name: np.delete(column, rows.omitted) for name, column in added.items()}
    return _joined(table if data is None else _fitted_rows(x, table), added, has_rownames)


def _as_frame(data: Any, argument: str) -> pd.DataFrame:
    data = from_other_library(data)
    if isinstance(data, pd.DataFrame | Table):
        return data.to_pandas() if isinstance(data, Table) else data
    source = Data(data, argument)
    columns = {name: source.column(name) for name in source.names}
    length = max(map(np.size, columns.values()), default=0)
    return Table(
        {name: [one] * length if np.ndim(one) == 0 else one for name, one in columns.items()}
    ).to_pandas()


def _fitted_rows(model: Model, table: pd.DataFrame) -> pd.DataFrame:
    """Return the rows of the fit, from a table of just those or from the whole table that was fitted."""
    rows, total = model.frame.rows, len(model.frame.values[0])
    if (
        len(table) == total
        and rows.kept is not None
        and (total != rows.count or not _has_labels(table, rows.labels))
    ):
        table = table.take(rows.kept)
    if len(table) != rows.count:
        raise PylmError(
            f"'data' has {len(table)} rows, and the model was fitted to {rows.count}"
            f"{f' of {total}' * (total != rows.count)}: to predict for other rows, pass newdata="
        )
    return _checked(table, rows.labels)


def _has_labels(table: pd.DataFrame, labels: Any) -> bool:
    return table.index.equals(pandas_index(labels))


def _checked(table: pd.DataFrame, labels: Any) -> pd.DataFrame:
    """Refuse a table whose labels show that its rows are not the fit's, in the fit's order."""
    if (
        not _has_labels(table, labels)
        and not is_numbered(table.index)
        and table.index.isin(pandas_index(labels)).any()
    ):
        raise PylmError(
            "the rows of 'data' are not those of the fit, in its order. Pass the table that was fitted, "
            "or pass newdata= to predict for these rows"
        )
    return table


def _predictions(model: Any, newdata: Any, se_fit: bool, interval: str, level: float) -> Columns:
    result = model.predict(newdata, se_fit=se_fit, interval=interval, level=level)
    values = np.asarray(result["fit"] if se_fit else result)
    columns = (
        {".fitted": values} if values.ndim == 1 else dict(zip((".fitted", ".lower", ".upper"), values.T))
    )
    return columns | ({".se.fit": np.asarray(result["se.fit"])} if se_fit else {})


def _new_residuals(model: LinearModel, table: pd.DataFrame, fitted: np.ndarray) -> Columns:
    """Return the residuals of new rows, if they hold the response."""
    frame, data = model.frame, Data(table, "newdata")
    needed = [name for name in variable_names(frame.replays[0]) if np.size(frame.inputs.get(name, 0)) > 1]
    if not needed or not all(name in data for name in needed):
        return {}
    return {".resid": numbers(frame.replay(data, [0])[0][0], "the response").ravel() - fitted}


def _influence(model: LinearModel) -> Columns:
    """A row of weight 0 has no leverage and no influence, and R gives it no standardized residual."""
    influence, weights = Influence(model), model.padded_weights()
    columns = {
        ".hat": (influence["hat"], 0.0),
        ".sigma": (influence["sigma"], model.sigma()),
        ".cooksd": (cooks_distance(model), 0.0),
        ".std.resid": (rstandard(model), np.nan),
    }
    unweighted = np.flatnonzero(np.asarray(weights) == 0)
    places = unweighted - np.arange(len(unweighted))
    return {name: np.insert(np.asarray(values), places, filler) for name, (values, filler) in columns.items()}


def _joined(table: pd.DataFrame, added: Columns, has_rownames: bool = True) -> pd.DataFrame:
    """As broom does, put the rows' labels first, unless they merely count the rows."""
    result = table.assign(**added)
    if has_rownames and not is_numbered(table.index) and ".rownames" not in table:
        result.insert(0, ".rownames", list(RowLabels(table.index)))
    return result
