"""A progress bar for long runs, where somebody is watching."""

import sys
import time
from typing import Any, Self

PATIENCE = 1.0
"""Seconds that pass before a bar appears."""


class Progress:
    """Counts replicates. The bar goes to standard error, and only if that is a terminal or a notebook's."""

    def __init__(self, total: int) -> None:
        self._total, self._done = total, 0
        self._due = time.monotonic() + PATIENCE if _is_watched() else float("inf")
        self._bar: Any = None

    def advance(self, count: int) -> None:
        """Note that `count` more replicates are done."""
        self._done += count
        if self._bar is not None:
            self._bar.update(count)
        elif time.monotonic() >= self._due and self._done < self._total:
            from tqdm import tqdm

            self._bar = tqdm(
                desc="Boot",
                total=self._total,
                initial=self._done,
                unit=" replicates",
                leave=False,
                file=sys.stderr,
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar is not None:
            self._bar.close()


def _is_watched() -> bool:
    stream = sys.stderr
    in_notebook = type(stream).__module__.startswith("ipykernel")
    return in_notebook or (hasattr(stream, "isatty") and stream.isatty())
