"""The Python variables that the user's line can see."""

import sys
from collections.abc import Iterator, Mapping
from types import FrameType
from typing import Any

from pylm.errors import PACKAGE_FOLDER

ABSENT: Any = object()
_COMPREHENSIONS = ("<listcomp>", "<dictcomp>", "<setcomp>", "<genexpr>")


def user_frame() -> FrameType:
    """Return the innermost frame outside pylm."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_code.co_filename.startswith(PACKAGE_FOLDER):
        frame = frame.f_back
    return frame


class Scope:
    """The variables of a frame. It lives for one call: nothing that outlasts the call may keep it."""

    __slots__ = ("_namespaces", "frame")

    def __init__(self, frame: FrameType | None) -> None:
        self.frame = frame
        self._namespaces: list[Mapping[str, Any]] | None = None

    @property
    def namespaces(self) -> list[Mapping[str, Any]]:
        """The locals, then the globals."""
        if self._namespaces is None:
            frame, self._namespaces = self.frame, []
            while frame is not None:
                self._namespaces.append(frame.f_locals)
                # A comprehension may run in a frame of its own, which hides the function's variables.
                frame = frame.f_back if frame.f_code.co_name in _COMPREHENSIONS else None
            if self.frame is not None:
                self._namespaces.append(self.frame.f_globals)
        return self._namespaces

    def get(self, name: str) -> Any:
        """Return a variable, or `ABSENT`."""
        for namespace in self.namespaces:
            if name in namespace:
                return namespace[name]
        return ABSENT

    def follow(self, name: str) -> Any:
        """Return what a name from R text stands for, or `ABSENT`.

        A dotted name is a path of public attributes (`np.log`), or else the variable that the
        porting rule makes of it (`my_data` for `my.data`).
        """
        if "." not in name:
            return self.get(name)
        root, *attributes = name.split(".")
        found = self.get(root)
        for attribute in attributes:
            is_public = found is not ABSENT and not attribute.startswith("_")
            found = getattr(found, attribute, ABSENT) if is_public else ABSENT
        return self.get(name.replace(".", "_")) if found is ABSENT else found

    def defines(self, function: object) -> bool:
        """Say whether the user wrote `function` in this module, rather than imported it."""
        return self.frame is not None and getattr(function, "__globals__", None) is self.frame.f_globals

    def items(self) -> Iterator[tuple[str, Any]]:
        """Yield the variables, less those that the REPL sets, such as `_`."""
        for namespace in self.namespaces:
            yield from (item for item in list(namespace.items()) if _is_users(item[0]))

    def names_of(self, value: object) -> Iterator[str]:
        """Yield the names of those variables that hold `value` itself."""
        for namespace in self.namespaces:
            yield from filter(_is_users, [name for name, held in list(namespace.items()) if held is value])


def _is_users(name: str) -> bool:
    return name.isidentifier() and not name.startswith("_")
