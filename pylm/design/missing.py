"""R's four ways with missing values. Pass one as `na_action`, or apply it to a table or a vector."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from pylm.base import complete_cases, data_frame
from pylm.base.inputs import frame_columns
from pylm.errors import PylmError
from pylm.values.conversion import as_vector


def _complete_rows(object: Any) -> Any:
    complete = np.asarray(complete_cases(object))
    if isinstance(object, pd.DataFrame | pd.Series | np.ndarray | pd.api.extensions.ExtensionArray):
        return object[complete]
    if isinstance(object, Mapping):
        table = frame_columns(object) is not None
        return _complete_rows(data_frame(**object) if table else as_vector(object))
    return object.filter(complete) if hasattr(object, "filter") else np.atleast_1d(object)[complete]


def na_omit(object: Any) -> Any:
    """Leave out the rows that have a missing value. This is the default `na_action`.

    >>> from pylm import na_omit
    >>> from pylm.datasets import airquality
    >>> len(na_omit(airquality))
    111
    >>> na_omit({"x": [1, None, 3], "y": [4, 5, None]}).to_dict("list")
    {'x': [1], 'y': [4]}
    >>> na_omit({"a": 1, "b": None})
    a
    1
    """
    return _complete_rows(object)


def na_exclude(object: Any) -> Any:
    """Like `na_omit`; but as an `na_action` it has residuals and fitted values padded with NA.

    >>> from pylm import fitted, lm, na_exclude
    >>> fitted(lm("y ~ 1", {"y": [1, None, 3]}, na_action=na_exclude))
     1  2  3
     2 NA  2
    """
    return _complete_rows(object)


def na_fail(object: Any) -> Any:
    """Refuse missing values.

    >>> from pylm import na_fail
    >>> na_fail([1.0, 2.0])
    [1.0, 2.0]
    """
    if not np.all(complete_cases(object)):
        raise PylmError("missing values in object: use na_omit to leave those rows out")
    return object


def na_pass(object: Any) -> Any:
    """Leave missing values where they are. This is the `na_action` of `predict`.

    >>> from pylm import na_pass
    >>> na_pass([1.0, None])
    [1.0, None]
    """
    return object
