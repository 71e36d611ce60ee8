"""R's named list: the base of fits, summaries and other results with components."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

import numpy as np

from pylm.values.labels import UnknownName
from pylm.values.printable import Printable


class Lazy:
    """A component that `compute(record)` makes when it is first read. One `Lazy` can serve many records.

    >>> Record({"n": 3, "square": Lazy(lambda record: record.n**2)}).square
    9
    """

    __slots__ = ("compute",)

    def __init__(self, compute: Callable[[Any], Any]) -> None:
        self.compute = compute


def python_name(name: str) -> str:
    """The attribute for a component: R's name with an underscore for each dot, space or other sign.

    >>> python_name("r.squared"), python_name("Pr(>F)")
    ('r_squared', 'Pr_F')
    """
    return re.sub(r"\W+", "_", name).strip("_")


class Record(Printable):
    """Named components, read as R's `$` and `[[` read them: by name, unique abbreviation or position.

    A component is also an attribute, unless a method has its name. The mapping is kept, not copied, and
    its values may be `Lazy`. A subclass may instead override `keys` and `_component`.

    >>> fit = Record({"r.squared": 0.75, "sigma": 3.0})
    >>> fit["r.sq"], fit.r_squared, fit[1]
    (0.75, 0.75, 3.0)
    """

    _components: Mapping[str, Any] = {}

    def __init__(self, mapping: Mapping[str, Any]) -> None:
        self._components = mapping

    def keys(self) -> Collection[str]:
        """The names of the components, in order."""
        return self._components.keys()

    def items(self) -> list[tuple[str, Any]]:
        """The components with their names."""
        return [(name, self._component(name)) for name in self.keys()]

    def _component(self, name: str) -> Any:
        """The component with exactly this name."""
        value = self._components[name]
        if type(value) is not Lazy:
            return value
        computed = self.__dict__.setdefault("_computed", {})
        if name not in computed:
            computed[name] = value.compute(self)
        return computed[name]

    def _full_name(self, key: Any) -> str:
        """The name that `key` spells out, abbreviates or gives the position of."""
        names = self.keys()
        if isinstance(key, str):
            if key in names:
                return key
            matches = [name for name in names if key and name.startswith(key)]
            matches = matches or [name for name in names if python_name(name) == key]
            if len(matches) > 1:
                raise UnknownName(f"{key!r} is ambiguous: it abbreviates {', '.join(map(repr, matches))}")
            if not matches:
                raise UnknownName.among(key, list(names))
            return matches[0]
        if not isinstance(key, int | np.integer):
            raise TypeError(f"a component is chosen by a name or a position, not by {key!r}")
        if not -len(self) <= key < len(self):
            raise IndexError(f"subscript out of bounds: {key}, with {len(self)} components counted from 0")
        return list(names)[key]

    def _full_names(self, key: Any) -> list[str]:
        if isinstance(key, slice):
            return list(self.keys())[key]
        if np.asarray(key).dtype == bool:
            key = np.arange(len(self))[np.asarray(key)]
        return [self._full_name(one) for one in key]

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, slice | list | np.ndarray):
            return Record({name: self._component(name) for name in self._full_names(key)})
        return self._component(self._full_name(key))

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("_"):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {attribute!r}")
        names = self.keys()
        for name in (attribute, attribute.replace("_", ".")):
            if name in names:
                return self._component(name)
        for name in names:
            if python_name(name) == attribute:
                return self._component(name)
        # A property that failed with an AttributeError of its own fails again here, and shows the cause.
        return object.__getattribute__(self, attribute)

    def __contains__(self, name: object) -> bool:
        return name in self.keys()

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def __len__(self) -> int:
        return len(self.keys())

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *filter(str.isidentifier, map(python_name, self.keys()))})

    def _ipython_key_completions_(self) -> list[str]:
        return list(self.keys())

    def format(self, digits: int | None = None, *args: Any, **arguments: Any) -> str:
        """R's printed text of a list."""
        from pylm.values.display import format_list

        return format_list(self.items(), "", digits, **arguments)
