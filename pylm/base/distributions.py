"""Densities, tail areas and quantiles of the normal, t, F and chi-squared distributions.

The arguments are recycled to the longest, whose names the result keeps.
"""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from pylm.base.inputs import as_numbers, shaped_like
from pylm.base.laws import ChiSquared, FisherF, Law, Noncentral, Normal, StudentT, anywhere
from pylm.base.studentized_range import StudentizedRange
from pylm.errors import warn
from pylm.values.missing import NA, NAN


def _elementwise(compute: Callable[[Law, Any], Any], law_of: Callable[..., Law], arguments: tuple) -> Any:
    if arguments[-1] is None and law_of is not Normal:  # no noncentrality
        arguments = arguments[:-1]
    arrays = [
        np.float64(x) if isinstance(x, float | int) else as_numbers(x, "each argument") for x in arguments
    ]
    sizes = [array.size for array in arrays]
    longest = sizes.index(max(sizes) if min(sizes) else 0)
    shape = arrays[longest].shape
    if not sizes[longest]:
        return shaped_like(arguments[longest], np.empty(shape))
    point, *parameters = (_recycled(array, shape) for array in arrays)
    with np.errstate(all="ignore"):
        law = law_of(*parameters)
        result = compute(law, point)
        if anywhere(~law.valid | np.isnan(result + point)):
            result = _with_gaps(np.where(law.valid, result, NAN), [point, *parameters])
    return shaped_like(arguments[longest], result) if shape else float(result)


def _recycled(array: Any, shape: tuple[int, ...]) -> Any:
    if array.shape in ((), shape):
        return array
    return np.resize(array.ravel(order="F"), shape[::-1]).T


def _with_gaps(result: np.ndarray, arguments: list[Any]) -> np.ndarray:
    """Make the result NA where an argument is, and warn of any other NaN."""
    missing = functools.reduce(np.logical_or, map(np.isnan, arguments))
    if (np.isnan(result) & ~missing).any():
        warn("NaNs produced")
    return np.where(missing, NA, np.where(np.isnan(result), NAN, result))


def _density(law_of: Callable[..., Law], *arguments: Any, log: bool) -> Any:
    return _elementwise(
        lambda law, x: law.log_density(x) if log else np.exp(law.log_density(x)), law_of, arguments
    )


def _area(law_of: Callable[..., Law], *arguments: Any, lower: bool, log: bool) -> Any:
    return _elementwise(lambda law, x: (law.log_tail if log else law.tail)(x, bool(lower)), law_of, arguments)


def _quantile(law_of: Callable[..., Law], *arguments: Any, lower: bool, log: bool) -> Any:
    def compute(law: Law, p: Any) -> Any:
        if log:
            return np.where(p <= 0, law.quantile_of_log(p, bool(lower)), NAN)
        return np.where((p >= 0) & (p <= 1), law.quantile(p, bool(lower)), NAN)

    return _elementwise(compute, law_of, arguments)


def _student(df: Any, ncp: Any = None) -> Law:
    return Noncentral("nct", df, ncp) if ncp is not None and anywhere(ncp != 0) else StudentT(df)


def _fisher(df1: Any, df2: Any, ncp: Any = None) -> Law:
    return Noncentral("ncf", df1, df2, ncp) if ncp is not None and anywhere(ncp != 0) else FisherF(df1, df2)


def _chi_squared(df: Any, ncp: Any = None) -> Law:
    return Noncentral("ncx2", df, ncp) if ncp is not None and anywhere(ncp != 0) else ChiSquared(df)


def dnorm(x: Any, mean: Any = 0, sd: Any = 1, log: bool = False) -> Any:
    """Return the density of the normal distribution at `x`.

    >>> from pylm import dnorm
    >>> round(dnorm(0), 7)
    0.3989423
    """
    return _density(Normal, x, mean, sd, log=log)


def pnorm(q: Any, mean: Any = 0, sd: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """Return the area under the normal distribution below `q`, or above it.

    >>> from pylm import pnorm
    >>> round(pnorm(1.96), 7)
    0.9750021
    """
    return _area(Normal, q, mean, sd, lower=lower_tail, log=log_p)


def qnorm(p: Any, mean: Any = 0, sd: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """Return the quantile of the normal distribution with the area `p` below it, or above it.

    >>> from pylm import qnorm
    >>> round(qnorm(0.975), 7)
    1.959964
    """
    return _quantile(Normal, p, mean, sd, lower=lower_tail, log=log_p)


def dt(x: Any, df: Any, ncp: Any = None, log: bool = False) -> Any:
    """Return the density of Student's t distribution at `x`.

    >>> from pylm import dt
    >>> round(dt(0, 1), 7)
    0.3183099
    """
    return _density(_student, x, df, ncp, log=log)


def pt(q: Any, df: Any, ncp: Any = None, lower_tail: bool = True, log_p: bool = False) -> Any:
    """Return the area under Student's t distribution below `q`, or above it.

    >>> from pylm import pt
    >>> round(pt(2, 10, lower_tail=False), 7)
    0.036694
    """
    return _area(_student, q, df, ncp, lower=lower_tail, log=log_p)


def qt(p: Any, df: Any, ncp: Any = None, lower_tail: bool = True, log_p: bool = False) -> Any:
    """Return the quantile of Student's t distribution with the area `p` below it, or above it.

    >>> from pylm import qt
    >>> round(qt(0.975, 10), 7)
    2.2281389
    """
    return _quantile(_student, p, df, ncp, lower=lower_tail, log=log_p)


def df(x: Any, df1: Any, df2: Any, ncp: Any = None, log: bool = False) -> Any:
    """Return the density of the F distribution at `x`.

    >>> from pylm import df
    >>> round(df(1, 2, 2), 7)
    0.25
    """
    return _density(_fisher, x, df1, df2, ncp, log=log)


def pf(q: Any, df1: Any, df2: Any, ncp: Any = None, lower_tail: bool = True, log_p: bool = False) -> Any:
    """Return the area under the F distribution below `q`, or above it.

    >>> from pylm import pf
    >>> round(pf(4, 2, 2, lower_tail=False), 7)
    0.2
    """
    return _area(_fisher, q, df1, df2, ncp, lower=lower_tail, log=log_p)


def qf(p: Any, df1: Any, df2: Any, ncp: Any = None, lower_tail: bool = True, log_p: bool = False) -> Any:
    """Return the quantile of the F distribution with the area `p` below it, or above it.

    >>> from pylm import qf
    >>> round(qf(0.95, 2, 2), 7)
    19.0
    """
    return _quantile(_fisher, p, df1, df2, ncp, lower=lower_tail, log=log_p)


def dchisq(x: Any, df: Any, ncp: Any = 0, log: bool = False) -> Any:
    """Return the density of the chi-squared distribution at `x`.

    >>> from pylm import dchisq
    >>> round(dchisq(2, 2), 7)
    0.1839397
    """
    return _density(_chi_squared, x, df, ncp, log=log)


def pchisq(q: Any, df: Any, ncp: Any = 0, lower_tail: bool = True, log_p: bool = False) -> Any:
    """Return the area under the chi-squared distribution below `q`, or above it.

    >>> from pylm import pchisq
    >>> round(pchisq(2, 2), 7)
    0.6321206
    """
    return _area(_chi_squared, q, df, ncp, lower=lower_tail, log=log_p)


def qchisq(p: Any, df: Any, ncp: Any = 0, lower_tail: bool = True, log_p: bool = False) -> Any:
    """Return the quantile of the chi-squared distribution with the area `p` below it, or above it.

    >>> from pylm import qchisq
    >>> round(qchisq(0.95, 1), 7)
    3.8414588
    """
    return _quantile(_chi_squared, p, df, ncp, lower=lower_tail, log=log_p)


def ptukey(
    q: Any, nmeans: Any, df: Any, nranges: Any = 1, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """Return the area up to `q` of the range of `nmeans` normal means over their estimated standard error.

    With `nranges`, it is the greatest of so many ranges. As in R, about eight decimals are right.

    >>> from pylm import ptukey
    >>> round(ptukey(3.5, 3, 12), 7)
    0.9300045
    """
    return _area(StudentizedRange, q, nmeans, df, nranges, lower=lower_tail, log=log_p)


def qtukey(
    p: Any, nmeans: Any, df: Any, nranges: Any = 1, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """Return the quantiles of the studentized range.

    >>> from pylm import qtukey
    >>> round(qtukey(0.95, 3, 12), 6)
    3.772929
    """
    return _quantile(StudentizedRange, p, nmeans, df, nranges, lower=lower_tail, log=log_p)
