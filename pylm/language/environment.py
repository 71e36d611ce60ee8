"""Where the names in R text find their values: the data first, then the caller's scope."""

import string
from collections.abc import Sequence
from types import ModuleType
from typing import Any

import numpy as np
import pandas as pd

from pylm.errors import PylmError, suggestion
from pylm.language import kinds
from pylm.language.builtins import bind_columns
from pylm.language.data import Data
from pylm.language.functions import RFunction, UserFunction, base_function, is_r_function, r_function_names
from pylm.language.kinds import Value
from pylm.language.reading import is_table, read_value
from pylm.language.scope import ABSENT, Scope
from pylm.values.labels import RowLabels

_MONTHS = "January February March April May June July August September October November December"
R_CONSTANTS: dict[str, Any] = {
    "pi": np.pi,
    "T": True,
    "F": False,
    "letters": list(string.ascii_lowercase),
    "LETTERS": list(string.ascii_uppercase),
    "month.name": _MONTHS.split(),
    "month.abb": [month[:3] for month in _MONTHS.split()],
}


class Environment:
    """Looks names up, and keeps each value that it hands out, safe from later changes by the user.

    A refit starts with the `remembered` variables and the `functions` of the earlier fit, which come first.
    """

    __slots__ = ("_series", "data", "functions", "inputs", "labels", "lenders", "remembered", "scope")

    def __init__(self, data: Data, scope: Scope) -> None:
        self.data = data
        self.scope = scope
        self.lenders = [] if data.lender is None else [data.lender]
        self.remembered: dict[str, Value] = {}
        self.inputs: dict[str, Value] = {}
        self.functions: dict[str, UserFunction] = {}
        self.labels: dict[str, Sequence[str]] = {}  # of the inputs whose rows have names
        self._series: dict[int, tuple[str, pd.Index]] = {}

    def knows(self, name: str) -> bool:
        """Say whether `name` is an input, a column or a remembered value: found without the scope."""
        return name in self.inputs or name in self.data or name in self.remembered

    def has_variable(self, name: str) -> bool:
        """Say whether `name` stands for data or a constant, rather than for a function or nothing."""
        return self.knows(name) or name in R_CONSTANTS or _is_data(self.scope.follow(name))

    def variable(self, name: str) -> Value:
        """Return the value of a name. That of a function is the Python function, for use as an argument."""
        if name in self.inputs:
            return self.inputs[name]
        if name in self.remembered:
            return self.inputs.setdefault(name, self.remembered[name])
        if name in self.data:
            return self.take_in(name, self.data.column(name), copy=self.data.lender is None)
        found = self.scope.follow(name)
        if _is_data(found):
            return self.take_in(name, found)
        if name in R_CONSTANTS:
            return read_value(R_CONSTANTS[name], name)
        if function := found if callable(found) else base_function(name):
            return function
        raise self.not_found(name)

    def not_found(self, name: str) -> PylmError:
        """Return the error for a name that stands for no variable."""
        in_scope = (
            each for each, value in self.scope.items() if isinstance(value, np.ndarray | pd.Series | list)
        )
        hint = suggestion(name, self.data.names) or suggestion(name, in_scope)
        if not hint and self.data.names:
            hint = (
                f" The columns are {', '.join(self.data.names[:12])}{', ...' * (len(self.data.names) > 12)}."
            )
        where = (
            "the data or the caller's scope"
            if self.data.names
            else "the caller's scope, and there is no data="
        )
        return PylmError(f"object '{name}' not found: it is not a variable in {where}.{hint}")

    def take_in(self, name: str, thing: Any, copy: bool = True) -> Value:
        """Read one of the user's objects, and keep it among the inputs as `name`."""
        if type(thing) is not np.ndarray:
            if isinstance(thing, pd.Series | pd.DataFrame):
                self._check_pairing(name, thing.index)
                self.labels[name] = RowLabels(thing.index)
            elif (names := getattr(thing, "rownames", None) or getattr(thing, "names", None)) is not None:
                self.labels[name] = names
        value = read_value(thing, name, copy)
        if kinds.is_vector(value):
            self.inputs[name] = value
        return value

    def as_matrix(self, name: str, table: Any) -> Value:
        """Read a table of numbers, which is Python's matrix with column names, as the input `name`."""
        data = Data(table)
        columns = [(each, read_value(data.column(each), each, copy=False)) for each in data.names]
        for column, value in columns:
            if not isinstance(value, np.ndarray):
                raise PylmError(
                    f"invalid type (list) for variable '{name}': its column '{column}' is not numeric; "
                    "pass the table as data=, and name its columns in the formula"
                )
        return self.inputs.setdefault(name, bind_columns(list(columns)))

    def _check_pairing(self, name: str, index: pd.Index) -> None:
        if self.data.index is not None:
            self._series.setdefault(len(self.data.index), ("the data", self.data.index))
        other_name, other = self._series.setdefault(len(index), (f"'{name}'", index))
        if (
            index is not other
            and not index.equals(other)
            and index.isin(other).all()
            and other.isin(index).all()
        ):
            raise PylmError(
                f"'{name}' and {other_name} hold the same row labels in different orders, so it is unclear "
                "how their rows pair up. To pair by label, use .reindex(); by position, use .to_numpy()"
            )

    def function(self, name: str) -> RFunction | UserFunction:
        """Return the function called `name`. The user's own hide R's; imported ones do not."""
        if name in self.functions:
            return self.functions[name]
        own_name = name.rpartition("::")[2]
        found = self.scope.follow(own_name)
        if is_r_function(own_name) and not (own_name == name and self.scope.defines(found)):
            return RFunction(own_name)
        if not callable(found):
            raise PylmError(f'could not find function "{name}".{suggestion(name, r_function_names())}')
        return self.functions.setdefault(name, UserFunction(name, found))


def _is_data(found: Any) -> bool:
    return (
        found is not ABSENT and not isinstance(found, ModuleType) and (not callable(found) or is_table(found))
    )
