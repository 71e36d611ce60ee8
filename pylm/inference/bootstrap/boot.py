"""`Boot`: resample a model's cases or residuals, and collect a statistic of each refit."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pylm.base.coding import as_factor, as_labels
from pylm.base.inputs import as_count, as_numbers, names_of
from pylm.base.limits import check_length
from pylm.errors import PylmError, match_choice
from pylm.inference.bootstrap.least_squares import linear_coefficients
from pylm.inference.bootstrap.progress import Progress
from pylm.inference.bootstrap.resamples import Resamples
from pylm.inference.bootstrap.result import Bootstrap
from pylm.inference.bootstrap.schemes import Cases, Residuals, Scheme
from pylm.language.deparse import deparse_lines
from pylm.language.parser import parse
from pylm.models.generics import coef, coefficients
from pylm.models.model import Model
from pylm.values.matrix import Matrix
from pylm.values.missing import NA
from pylm.values.vector import Vector

_SCHEMES = {"case": Cases, "residual": Residuals}


def Boot(
    object: Any,
    f: Callable[[Any], Any] = coef,
    labels: Any = None,
    R: int = 999,
    method: str = "case",
    ncores: int = 1,
    *,
    strata: Any = None,
) -> Bootstrap:
    """Bootstrap the statistic `f` of an `lm` or `nls` fit, with `R` resamples of its cases or its residuals.

    `f` takes a fit and returns a number, a vector, or a list or dict of them. `strata` has a group for each
    row, and keeps each group's size. A resample that lowers the rank, or on which `nls` fails, gives NA.
    `ncores` changes nothing. The result has `summary`, `confint` and `vcov`, and the replicates in `t`.

    >>> from pylm import Boot, confint, lm, set_seed
    >>> from pylm.datasets import mtcars
    >>> set_seed(123)
    >>> confint(Boot(lm("mpg ~ wt", data=mtcars), R=2000))
    Bootstrap bca confidence intervals
    <BLANKLINE>
                    2.5 %    97.5 %
    (Intercept) 32.464128 42.011842
    wt          -6.707469 -3.828689
    """
    count = _checked_count(object, f, R)
    scheme = _SCHEMES[match_choice("method", method, tuple(_SCHEMES))](object)
    groups = None if strata is None else _strata_codes(strata, scheme.size)
    # An `f` that draws random numbers is called as often as in R, so that the stream stays R's.
    width = len(_numbers(_statistic(f(object))))
    names = names_of(_statistic(f(object))) if labels is None else as_labels(labels)
    check_length(count * width, "the matrix of replicates")
    check_length(count * scheme.size, "the table of resampled rows")
    resamples = Resamples(scheme.size, count, groups)
    estimates = _statistic(f(object))
    replicates = _replicates(scheme, f, resamples, width)
    if not scheme.is_linear and (fitted := np.count_nonzero(~np.isnan(replicates[:, 0]))) < count:
        print(f"\n Number of bootstraps was {fitted} out of {count} attempted ")
    if names is None or len(names) != width:
        names = [f"V{column + 1}" for column in range(width)]
    return Bootstrap(estimates, Matrix(replicates, None, names), resamples, _call(scheme.is_linear, strata))


def _checked_count(model: Any, f: Any, R: Any) -> int:
    if not isinstance(model, Model):
        raise PylmError(
            f"no applicable method for 'Boot' applied to an object of class \"{type(model).__name__}\": "
            "pass a fitted model, as from lm() or nls()"
        )
    if not callable(f):
        raise PylmError(f"'f' must be a function of a fit, such as coef, not {f!r:.40}")
    if omitted := len(model.frame.rows.omitted):
        raise PylmError(
            f"Boot does not allow missing values, and the fit left out {omitted} of its rows: "
            "fit the model to the complete rows, as with data=d.dropna()"
        )
    if (count := as_count(R, "R")) < 1:
        raise PylmError(f"'R' must be 1 or more, not {count}")
    return count


def _strata_codes(strata: Any, size: int) -> np.ndarray:
    codes = as_factor(strata).codes
    if len(codes) != size or (codes < 0).any():
        raise PylmError(f"'strata' must give a group, not NA, for each of the {size} rows of the fit")
    return np.unique(codes, return_inverse=True)[1]


def _statistic(value: Any) -> Any:
    """What `f` returned, with the parts of a list joined as R's `c` joins them."""
    if isinstance(value, float | Vector | Matrix):
        return value
    if not isinstance(value, list | tuple):
        return Vector(_numbers(value), names_of(value))
    parts = [_numbers(part) for part in value]
    names = [name for part, numbers in zip(value, parts) for name in names_of(part) or [""] * len(numbers)]
    return Vector(np.concatenate([np.empty(0), *parts]), names if any(names) else None)


def _numbers(value: Any) -> np.ndarray:
    numbers = as_numbers(value, "the value of f").ravel(order="F")
    if not numbers.size:
        raise PylmError("'f' returns no numbers: it must return the statistic")
    return numbers


def _replicates(scheme: Scheme, f: Callable[[Any], Any], resamples: Resamples, width: int) -> np.ndarray:
    model, table = scheme.model, np.full((resamples.count, width), NA)
    is_batched = (f is coef or f is coefficients) and scheme.is_linear and model.errors.shape[1] == 1
    with Progress(resamples.count) as progress:
        if is_batched:
            columns = np.flatnonzero(~np.isnan(np.asarray(model.coef())))
            for span, batch in linear_coefficients(scheme, resamples):
                table[span, columns] = batch
                progress.advance(len(batch))
            return table
        for span, batch in resamples.batches():
            for place, rows in enumerate(batch, span.start):
                if (fit := scheme.refit(rows)) is not None:
                    table[place] = _of_length(_statistic(f(fit)), width)
                progress.advance(1)
    return table


def _of_length(value: Any, width: int) -> np.ndarray:
    numbers = _numbers(value)
    if len(numbers) != width:
        raise PylmError(
            f"number of items to replace is not a multiple of replacement length: 'f' gives {width} numbers "
            f"for the fit and {len(numbers)} for a resample; it must always give as many"
        )
    return numbers


def _call(is_linear: bool, strata: Any) -> str:
    """The call that R prints, which is not the user's own."""
    data = "dd" if is_linear else "data.frame(update(object, model = TRUE)$model)"
    within = "" if strata is None else "strata = ..1, "
    rest = ".fn = f, parallel = p_type, ncpus = ncores, cl = cl2"
    call = parse(f"boot::boot(data = {data}, statistic = boot.f, R = R, {within}{rest})")
    return "\n".join(deparse_lines(call))
