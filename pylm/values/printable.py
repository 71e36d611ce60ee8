"""The base of every result: R's text as its repr, at the console and in a notebook."""

from typing import Any


class Printable:
    """A result that prints as it does in R. A subclass writes `format`.

    >>> class Answer(Printable):
    ...     def format(self, digits=None):
    ...         return "[1] 42"
    >>> Answer()
    [1] 42
    """

    __slots__ = ()

    def format(self, *args: Any, **kwargs: Any) -> str:
        """R's printed text, less its final newline. The arguments are those of R's `print` method."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return self.format()

    def __str__(self) -> str:
        return self.format()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Give IPython the text alone, which every front end shows in fixed width."""
        printer.text(repr(self))
