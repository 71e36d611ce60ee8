"""`set_seed`: where the stream starts, and how it is turned into indices."""

from typing import Any

from pylm.errors import PylmError, match_choice, warn
from pylm.random.arguments import parameter
from pylm.random.indices import LARGEST_INTEGER
from pylm.random.stream import stream


def set_seed(
    seed: Any, kind: str | None = None, normal_kind: str | None = None, sample_kind: str | None = None
) -> None:
    """Start the stream where R's `set.seed(seed)` starts it; `None` starts it unpredictably.

    `sample_kind="Rounding"` makes `sample` draw as R did before 3.6.0, until `"Rejection"` or `"default"`
    is asked for. `kind` and `normal_kind` can only name R's defaults. numpy's generators are not affected.

    >>> from pylm import sample
    >>> set_seed(42)
    >>> sample(10)
     [1]  1  5 10  8  2  4  6  9  7  3
    """
    if kind is not None:
        match_choice("kind", kind, ("Mersenne-Twister", "default"))
    if normal_kind is not None:
        match_choice("normal_kind", normal_kind, ("Inversion", "default"))
    if seed is not None:
        seed = parameter(seed, "seed")
        if not isinstance(seed, int | float) or not abs(seed) < LARGEST_INTEGER + 1:
            raise PylmError(
                f"supplied seed is not a valid integer: give one number between -{LARGEST_INTEGER} "
                f"and {LARGEST_INTEGER}"
            )
    if sample_kind is not None:
        choice = match_choice("sample_kind", sample_kind, ("Rounding", "Rejection", "default"))
        stream.rounding = choice == "Rounding"
    stream.seed(None if seed is None else int(seed))
    if sample_kind is not None and stream.rounding:
        warn("non-uniform 'Rounding' sampler used")
