"""Turn the user's Python objects into values of the language."""

import datetime
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from pylm.base.factors import as_factor
from pylm.base.positions import Position, Positions
from pylm.errors import PylmError
from pylm.language.kinds import NO_OBJECT, SECONDS_PER_DAY, Dates, Maybe, Times, Value, logical, text
from pylm.values.factor import Factor
from pylm.values.matrix import Matrix
from pylm.values.vector import Vector

_SCALARS = (int, float, str, np.generic, datetime.date)
_NUMBER_KINDS = ("integer", "floating", "mixed-integer-float", "decimal")
ARROW_LIBRARIES = ("polars", "pyarrow", "narwhals")


def library_of(thing: object) -> str:
    """Return the top package that defines the type of `thing`."""
    return type(thing).__module__.partition(".")[0]


def read_value(thing: Any, name: str, copy: bool = True) -> Value:
    """Return `thing` as a value. Containers and functions come back as they are.

    With `copy`, the value shares no memory with `thing`. Errors speak of it as `name`.
    """
    if type(thing) is np.ndarray and thing.ndim == 1 and thing.dtype.kind in "fib":
        return thing.copy() if copy else thing
    if isinstance(thing, str):
        return text(thing)
    if isinstance(thing, Position | Positions):  # R text counts from 1
        return np.atleast_1d(np.asarray(thing)) + 1
    if isinstance(thing, Factor):
        return type(thing)(thing.codes.copy(), thing.levels, thing.ordered) if copy else thing
    if isinstance(thing, np.ndarray):
        return _read_array(thing, name, copy)
    if isinstance(thing, pd.Series | pd.Index):
        return read_value(thing.array, name, copy)
    if isinstance(thing, pd.api.extensions.ExtensionArray):
        return _read_extension(thing, name, copy)
    if isinstance(thing, _SCALARS):
        return _read_array(np.array([thing]), name, copy=False)
    if isinstance(thing, list | tuple | range):
        return _read_sequence(thing, name)
    if library_of(thing) in ARROW_LIBRARIES and not hasattr(thing, "columns") and not callable(thing):
        return _read_arrow(thing, name, copy)
    return thing


def _read_array(array: np.ndarray, name: str, copy: bool) -> Value:
    if array.ndim > 2:
        raise PylmError(
            f"invalid type (array) for variable '{name}': it has {array.ndim} dimensions, not 1 or 2"
        )
    if isinstance(array, np.ma.MaskedArray):
        return _read_objects(np.where(np.ma.getmaskarray(array), NO_OBJECT, array.data), name)
    kind, bare = array.dtype.kind, np.atleast_1d(np.asarray(array))
    if kind in "Mm":
        return _read_times(bare)
    if kind in "OUST":
        return _read_objects((bare.astype(str) if kind == "S" else bare).astype(object, copy=False), name)
    if kind not in "fiub":
        raise PylmError(f"invalid type ({array.dtype}) for variable '{name}': use real numbers")
    bare = bare.copy(order="F") if copy else bare
    if isinstance(array, Matrix) and array.ndim == 2:
        return Matrix(bare, array.rownames, array.colnames)
    if isinstance(array, Vector) and array.names is not None:
        return Vector(bare, array.names)
    return bare.view(type(array)) if isinstance(array, Maybe | Dates) else bare


def _read_sequence(items: Any, name: str) -> Value:
    if isinstance(items, range):
        return np.arange(items.start, items.stop, items.step)
    try:
        array = np.array(items)
    except ValueError:
        raise PylmError(f"invalid type (list) for variable '{name}': its elements differ in length") from None
    # numpy would turn the numbers in a mixed list into text.
    return _read_array(np.array(items, dtype=object) if array.dtype.kind == "U" else array, name, copy=False)


def _read_extension(array: Any, name: str, copy: bool) -> Value:
    dtype = array.dtype
    if isinstance(dtype, pd.StringDtype):
        return text(array)
    if isinstance(dtype, pd.CategoricalDtype):
        return read_value(as_factor(array), name, copy)
    if isinstance(array, pd.arrays.NumpyExtensionArray):
        return _read_array(np.asarray(array), name, copy)
    if isinstance(dtype, pd.PeriodDtype):
        return _read_times(np.asarray(array.to_timestamp()))
    if isinstance(dtype, pd.IntervalDtype):
        return as_factor(pd.Categorical(array))
    if dtype.kind in "fiub":
        missing = np.asarray(array.isna())
        filled = np.array(
            array.fillna(dtype.type(0)) if missing.any() else array, dtype=f"{dtype.kind}8".replace("b8", "?")
        )
        if dtype.kind == "b":
            return logical(filled, missing)
        return np.where(missing, np.nan, filled) if missing.any() else filled
    if dtype.kind == "M":
        return _read_times(np.asarray(pd.DatetimeIndex(pd.to_datetime(array, utc=True)).tz_localize(None)))
    if dtype.kind == "m":
        return _read_times(np.asarray(pd.TimedeltaIndex(array)))
    if isinstance(dtype, pd.ArrowDtype):
        return _read_arrow(array.__arrow_array__(), name, copy)
    return _read_objects(np.asarray(array, dtype=object), name)


def _read_objects(objects: np.ndarray, name: str) -> Value:
    kind = infer_dtype(objects, skipna=True)
    if kind == "string" and objects.ndim == 1:
        return text(objects)
    missing = pd.isna(objects)
    present = objects[~missing]
    kind = infer_dtype(present)
    if kind in ("boolean", "empty"):
        return logical(np.where(missing, False, objects).astype(bool), missing)
    if kind == "integer" and not missing.any() and np.abs(present).max() < 2**53:
        return objects.astype(np.int64)
    if kind in _NUMBER_KINDS or all(hasattr(each, "as_integer_ratio") for each in present):
        return np.where(missing, np.nan, objects).astype(np.float64)
    if objects.ndim == 1 and kind == "string":
        return text(np.where(missing, NO_OBJECT, objects))
    if objects.ndim == 1 and kind in ("date", "datetime", "datetime64"):
        return _read_extension(pd.to_datetime(objects, utc=True).array, name, copy=False)
    if objects.ndim == 1 and kind in ("timedelta", "timedelta64"):
        return _read_times(np.asarray(pd.to_timedelta(objects)))
    examples = {type(each).__name__: each for each in present[::-1]}
    held = " and ".join(f"{type_name} ({each!r:.40})" for type_name, each in list(examples.items())[:3])
    raise PylmError(
        f"invalid type (list) for variable '{name}': it holds {held}; make it all numbers "
        "(pd.to_numeric) or all text (.astype(str))"
    )


def _read_times(stamps: np.ndarray) -> Value:
    """Dates count days and times count seconds, as in R; durations count days."""
    is_duration = stamps.dtype.kind == "m"
    elapsed = stamps if is_duration else stamps.astype("M8[us]") - np.datetime64(0, "us")
    seconds = elapsed / np.timedelta64(1, "s")
    if is_duration:
        return seconds / SECONDS_PER_DAY
    days = seconds / SECONDS_PER_DAY
    return seconds.view(Times) if (np.floor(days) < days).any() else days.view(Dates)


def _read_arrow(series: Any, name: str, copy: bool) -> Value:
    import narwhals as nw

    if library_of(series) == "pyarrow":
        import pyarrow as pa

        series = pa.chunked_array(series)
        if pa.types.is_dictionary(series.type):
            return as_factor(series.to_pandas().array)
    column = nw.from_native(series, series_only=True)
    if column.dtype == nw.Enum:
        return _coded(column, list(column.dtype.categories))
    if column.dtype in (nw.String, nw.Categorical):
        column = column.cast(nw.String)
        return text(_coded(column, column.drop_nulls().unique().to_list()))
    return _read_array(column.to_numpy(), name, copy)


def _coded(column: Any, levels: list[str]) -> Factor:
    """Code strings inside their own library, which is many times quicker than through Python objects."""
    import narwhals as nw

    codes = column.cast(nw.String).replace_strict(levels, list(range(len(levels))), return_dtype=nw.Int64)
    return Factor(codes.fill_null(-1).to_numpy(), tuple(levels))


def is_table(thing: object) -> bool:
    """Say whether `thing` holds named columns."""
    return isinstance(thing, pd.DataFrame | Mapping) or (
        hasattr(thing, "columns") and library_of(thing) in ARROW_LIBRARIES
    )
