"""The functions that R text can call: R's own, and the user's.

Each is called with the names and the values of its arguments, and each pickles.
"""

import pickle
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from pylm import base
from pylm.base.cut import cut_breaks
from pylm.errors import PylmError, warn
from pylm.language import kinds
from pylm.language.builtins import BUILTINS, VARIADIC
from pylm.language.calling import Names, match_arguments, match_own_arguments, split_arguments
from pylm.language.kinds import Text, Value
from pylm.language.mathematics import ELEMENTWISE
from pylm.language.operators import recycle
from pylm.language.reading import is_table, read_value
from pylm.values.factor import Factor
from pylm.values.matrix import Matrix

# These give each distinct value of their first argument one level.
FACTOR_MAKERS = frozenset(
    ("factor", "as.factor", "ordered", "as.ordered", "relevel", "reorder", "droplevels", "addNA", "C")
)
_LEARNED_ATTRIBUTES = {
    "poly": {"coefs": "coefs"},
    "polym": {"coefs": "coefs"},
    "ns": {"knots": "knots", "Boundary_knots": "Boundary.knots"},
    "bs": {"knots": "knots", "Boundary_knots": "Boundary.knots"},
    "scale": {"center": "scaled:center", "scale": "scaled:scale"},
}
CONTRAST_WORDS = ("treatment", "sum", "helmert", "poly", "SAS")


class Coded(Factor):
    """A factor that brings its own contrasts: the name of a function, or a matrix."""

    contrast: Any
    is_partial: bool  # whether fewer contrasts than the levels allow were asked for


def _with_contrast(object: Any, contr: Any = None, how_many: Any = None, **arguments: Any) -> Factor:
    """R's `C`. Alone, it is `factor`, as in Python's formula libraries."""
    factor = base.as_factor(object)
    if contr is None and how_many is None and not arguments:
        return factor
    contr = contr if contr is not None else "poly" if factor.ordered else "treatment"
    if is_table(contr):
        contr = base.as_matrix(contr)
    if isinstance(contr, str) and contr in CONTRAST_WORDS:
        contr = f"contr.{contr}"
    if arguments or how_many is not None:
        maker = base_function(contr) if isinstance(contr, str) else contr
        contr = maker(list(factor.levels), **arguments) if callable(maker) else contr
        contr = contr if how_many is None else contr[:, : int(how_many)]
    coded = Coded(factor.codes, factor.levels, factor.ordered)
    coded.contrast, coded.is_partial = contr, how_many is not None
    return coded


def base_function(name: str) -> Callable[..., Any] | None:
    """Return the public function of `pylm.base` that R calls `name`."""
    spelled = name.replace(".", "_")
    return _with_contrast if name == "C" else getattr(base, spelled) if spelled in base.__all__ else None


def is_r_function(name: str) -> bool:
    """Say whether pylm has R's function `name`."""
    return name in ELEMENTWISE or name in BUILTINS or name in VARIADIC or base_function(name) is not None


def r_function_names() -> list[str]:
    """Return the names of all of R's functions that R text can call."""
    return [*ELEMENTWISE, *BUILTINS, *VARIADIC, "C", *(name.replace("_", ".") for name in base.__all__)]


class RFunction:
    """One of R's functions. `learned` overrides arguments with what it learned from the training rows."""

    def __init__(self, name: str, learned: dict[str, Any] | None = None) -> None:
        self.name = name
        self.learned = learned or {}

    def __call__(self, names: Names, values: Sequence[Value]) -> Value:
        name = self.name
        try:
            if name in VARIADIC:
                return VARIADIC[name](list(zip(names, values)))
            if name in ELEMENTWISE:
                return self._elementwise(ELEMENTWISE[name], names, values)
            if name in BUILTINS:
                args, kwargs = split_arguments(match_own_arguments(BUILTINS[name], name, names), values)
                return BUILTINS[name](*args, **kwargs)
            return self._from_base(names, values)
        except PylmError:
            raise
        except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError) as fault:
            given = ", ".join(map(kinds.kind_name, values))
            raise PylmError(f"invalid arguments to {name}(), which got: {given}") from fault

    def _elementwise(self, function: Callable[..., Any], names: Names, values: Sequence[Value]) -> Value:
        keywords = match_own_arguments(function, self.name, names)
        arrays = recycle(*(kinds.numbers(value, f"mathematical function '{self.name}'") for value in values))
        args, kwargs = split_arguments(keywords, arrays)
        result = function(*args, **kwargs)
        undefined = np.isnan(result)
        if undefined.any() and (undefined & ~np.isnan(sum(arrays))).any():
            warn(f"NaNs produced by {self.name}()")
        return kinds.shaped_like(result, *values)

    def _bind(self, names: Names, values: Sequence[Value]) -> tuple[Any, list[Any], dict[str, Any]]:
        function: Any = base_function(self.name)
        keeps_factors = self.name in FACTOR_MAKERS or self.name == "interaction"
        exported = [
            kinds.factor_of(value)
            if keeps_factors and isinstance(value, Text) and (not place or len(value) > 1000)
            else _exported(value, as_scalar=place > 0)
            for place, value in enumerate(values)
        ]
        return function, *split_arguments(match_own_arguments(function, self.name, names), exported)

    def _from_base(self, names: Names, values: Sequence[Value]) -> Value:
        function, args, kwargs = self._bind(names, values)
        if self.learned and not self.name.startswith("poly"):
            kwargs = dict(zip(function.__code__.co_varnames, args)) | kwargs
            args = []
        result = function(*args, **kwargs | self.learned)
        is_ready = isinstance(result, Factor) or (isinstance(result, Matrix) and result.dtype.kind == "f")
        return result if is_ready else read_value(result, self.name, copy=False)

    def trained(self, names: Names, values: Sequence[Value], result: Value) -> "RFunction":
        """Return the function that treats new rows as this call treated the training rows."""
        if self.name == "cut":
            _, args, kwargs = self._bind(names, values)
            given = dict(zip(("x", "breaks"), args)) | kwargs
            return RFunction("cut", {"breaks": cut_breaks(given["x"], given["breaks"])})
        if self.name not in _LEARNED_ATTRIBUTES:
            return self
        attributes = result.attrs or {}
        learned = {
            key: attributes.get(attribute) for key, attribute in _LEARNED_ATTRIBUTES[self.name].items()
        }
        # One row of several variables would pass for a variable and a degree.
        name = (
            "polym"
            if self.name == "poly" and "." in result.colnames[0] and values[0].ndim == 1
            else self.name
        )
        return RFunction(name, {key: value for key, value in learned.items() if value is not None})


def _exported(value: Value, as_scalar: bool) -> Any:
    exported = kinds.to_python(value)
    if (
        as_scalar
        and isinstance(exported, np.ndarray)
        and exported.shape == (1,)
        and exported.dtype.kind != "M"
    ):
        return exported.item()
    return exported


class UserFunction:
    """A Python function from the caller's scope. Its exceptions come through unchanged."""

    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        self.name = name
        self.function = function

    def __call__(self, names: Names, values: Sequence[Value]) -> Value:
        keywords = match_arguments(self.function, self.name, names) if any(names) else names
        args, kwargs = split_arguments(keywords, [_handed_over(value) for value in values])
        return read_value(self.function(*args, **kwargs), f"{self.name}()")

    def __reduce__(self) -> tuple[Any, ...]:
        import cloudpickle  # pickle alone refuses lambdas and local functions

        return _restored, (self.name, cloudpickle.dumps(self.function))


def _restored(name: str, pickled: bytes) -> UserFunction:
    return UserFunction(name, pickle.loads(pickled))


def _handed_over(value: Value) -> Any:
    """Return a copy that the user's function may change: a scalar, an array or a Categorical."""
    if isinstance(value, Factor) and not isinstance(value, Text):
        return value.to_categorical()
    exported = _exported(value, as_scalar=True)
    if isinstance(exported, np.ndarray):
        return np.array(exported, dtype=np.float64 if exported.dtype.kind in "fiu" else None)
    return exported.copy() if isinstance(exported, pd.DataFrame) else exported
