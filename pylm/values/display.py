"""R's printed text of any value, Python's own included."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

import numpy as np
import pandas as pd

from pylm.errors import PylmError
from pylm.printing.cells import omission, print_style
from pylm.printing.frames import format_frame
from pylm.printing.matrices import format_array
from pylm.printing.text import backquote
from pylm.settings import checked_digits, options
from pylm.values.conversion import (
    as_matrix,
    as_vector,
    atomic_array,
    column_array,
    from_other_library,
    is_scalar,
)
from pylm.values.labels import RowLabels, index_text, label_text
from pylm.values.named_array import NamedArray
from pylm.values.printable import Printable
from pylm.values.record import Record

R_INTEGER_LIMIT = 2**31 - 1
DEEPEST_LIST = 60


def rprint(x: Any, digits: int | None = None, **arguments: Any) -> None:
    """Print `x` as R's `print` would: a result, number, string, list, dict, array, Series or data frame.

    A list or dict of single values of one kind is R's vector, and any other is R's list. Further arguments
    are those of R's method for `x`, such as `quote`, `na_print`, `row_names` or `signif_stars`.

    >>> rprint([0.5, 2 / 3], digits=3)
    [1] 0.500 0.667
    >>> rprint({"n": 3, "kind": "lm"})
    $n
    [1] 3
    <BLANKLINE>
    $kind
    [1] "lm"
    <BLANKLINE>
    """
    print(format_value(x, None if digits is None else checked_digits(digits), **arguments))


def format_value(x: Any, digits: int | None = None, tag: str = "", **arguments: Any) -> str:
    """The text that `rprint` prints. `tag` is the path to `x` inside a list, such as "$a[[2]]".

    >>> format_value(True)
    '[1] TRUE'
    """
    if x is None:
        return "NULL"
    if isinstance(x, Record) and type(x).format is Record.format:
        return format_list(x.items(), tag, digits, **arguments)
    if isinstance(x, Printable):
        return _format_result(x, digits, tag, arguments)
    x = from_other_library(x)
    if isinstance(x, pd.DataFrame):
        columns = [column_array(column) for _, column in x.items()]
        shared = {} if tag else arguments
        return format_frame(index_text(x.columns), columns, RowLabels(x.index), digits, **shared)
    if isinstance(x, Mapping):
        if _is_atomic(x.values()) and not isinstance(x, options):
            return _python_vector(x).format(digits, **arguments)
        return format_list([(label_text(key), value) for key, value in x.items()], tag, digits, **arguments)
    if is_scalar(x):
        return _python_vector([x]).format(digits, **arguments)
    if isinstance(x, Sequence | Set) and not isinstance(x, bytes):
        if _is_atomic(x, mixed=True):
            return _python_vector(list(x)).format(digits, **arguments)
        return format_list([(None, item) for item in x], tag, digits, **arguments)
    if not hasattr(x, "__array__"):
        return str(x)
    if np.ndim(x) > 2:
        return format_array(atomic_array(x), digits=digits, **arguments)
    return (as_matrix(x) if np.ndim(x) == 2 else as_vector(x)).format(digits, **arguments)


def _format_result(x: Printable, digits: int | None, tag: str, arguments: dict[str, Any]) -> str:
    """A result's own text. Inside a list, only vectors and matrices take the list's layout arguments."""
    if isinstance(x, NamedArray) and x.attrs:
        bare = x.like(x)
        bare.attrs = None
        return with_attributes(bare.format(digits, **arguments), x.attrs, digits, tag, **arguments)
    if tag and not isinstance(x, NamedArray):
        arguments = {}
    return x.format(**arguments) if digits is None else x.format(digits=digits, **arguments)


def _is_atomic(items: Iterable[Any], mixed: bool = False) -> bool:
    """Whether these are the elements of a vector. Only if `mixed` may text stand beside numbers."""
    samples = list({type(item): item for item in items}.values())
    present = [item for item in samples if item is not None]
    if not samples or not all(map(is_scalar, present)):
        return False
    return mixed or len({isinstance(item, str) for item in present if not pd.isna(item)}) < 2


def _python_vector(items: Any) -> Any:
    """Python's values as R's vector. Whole numbers too large for R's integers are doubles."""
    vector = as_vector(items)
    if vector.dtype.kind == "i" and max(vector.max(), -vector.min()) > R_INTEGER_LIMIT:
        return vector.astype(np.float64)
    return vector


def format_list(
    items: Sequence[tuple[str | None, Any]], tag: str = "", digits: int | None = None, **arguments: Any
) -> str:
    """R's printed text of a list of (name, value) pairs, which lies at `tag` inside other lists.

    >>> format_list([("a", 1), (None, None)])
    '$a\\n[1] 1\\n\\n[[2]]\\nNULL\\n'
    """
    limit = print_style(digits, **arguments).limit
    if not items:
        return "list()"
    if tag.count("$") + tag.count("[[") > DEEPEST_LIST:
        raise PylmError("this list is nested too deeply to print: does it contain itself?")
    shown = len(items) if len(items) <= limit + 1 else limit
    parts = []
    for position, (name, value) in enumerate(items[:shown], start=1):
        path = f"{tag}${backquote(name)}" if name else f"{tag}[[{position}]]"
        parts.append(f"{path}\n{format_value(value, digits, path, **arguments)}\n")
    if shown < len(items):
        parts.append(omission(f"{len(items) - shown} entries"))
    return "\n".join(parts)


def with_attributes(
    text: str, attrs: Mapping[str, Any] | None, digits: int | None = None, tag: str = "", **arguments: Any
) -> str:
    """Follow the `text` of a value with its attributes. One that is a dict is a list, as `contrasts` is.

    >>> print(with_attributes("[1] 1", {"label": "Residuals"}))
    [1] 1
    attr(,"label")
    [1] "Residuals"
    """
    for name, value in (attrs or {}).items():
        path = f'attr(,"{name}")'
        shown = Record(value) if isinstance(value, Mapping) else value
        text += f"\n{path}\n{format_value(shown, digits, path, **arguments)}"
    return text
