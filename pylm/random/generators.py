"""R's generators. Each leaves the stream where R's leaves it.

`n` is the number of draws, or a vector with that length. Parameters are recycled. One draw is a plain
number and more are a Vector. Invalid parameters give NaN (NA for counts) and a warning.
"""

import math
from typing import Any

import numpy as np

from pylm.errors import PylmError, warn
from pylm.random import families
from pylm.random.arguments import draw_count, generate, parameter
from pylm.values.missing import undefined_as_nan
from pylm.values.vector import Vector


def runif(n: Any, min: Any = 0, max: Any = 1) -> Any:
    """Draw from the uniform distribution between `min` and `max`.

    >>> from pylm import set_seed
    >>> set_seed(1)
    >>> runif(3)
    [1] 0.2655087 0.3721239 0.5728534
    """
    return generate(families.UNIFORM, n, min, max)


def rnorm(n: Any, mean: Any = 0, sd: Any = 1) -> Any:
    """Draw from the normal distribution. Parameters are recycled; one draw is a plain float.

    >>> from pylm import set_seed
    >>> set_seed(123)
    >>> rnorm(3, mean=[0, 10, 100])
    [1]  -0.5604756   9.7698225 101.5587083
    >>> round(rnorm(1), 4)
    0.0705
    """
    return generate(families.NORMAL, n, mean, sd)


def rlnorm(n: Any, meanlog: Any = 0, sdlog: Any = 1) -> Any:
    """Draw numbers whose logarithms are normal, with mean `meanlog` and standard deviation `sdlog`.

    >>> from pylm import set_seed
    >>> set_seed(1)
    >>> rlnorm(3)
    [1] 0.5344838 1.2015872 0.4336018
    """
    return generate(families.LOG_NORMAL, n, meanlog, sdlog)


def rexp(n: Any, rate: Any = 1) -> Any:
    """Draw from the exponential distribution with mean `1 / rate`.

    >>> from pylm import set_seed
    >>> set_seed(1)
    >>> rexp(3)
    [1] 0.7551818 1.1816428 0.1457067
    """
    return generate(families.EXPONENTIAL, n, _scale_from(rate))


def rgamma(n: Any, shape: Any, rate: Any = None, scale: Any = None) -> Any:
    """Draw from the gamma distribution. Give its `rate` (1 by default) or its `scale`, which is `1 / rate`.

    >>> from pylm import set_seed
    >>> set_seed(1)
    >>> rgamma(2, shape=1, rate=2)
    [1] 0.07757068 0.94120080
    """
    if scale is None:
        scale = 1 if rate is None else _scale_from(rate)
    elif rate is not None:
        rates, scales = np.atleast_1d(parameter(rate, "rate"), parameter(scale, "scale"))
        if rates.shape != scales.shape or not np.all(abs(rates * scales - 1) < 1e-15):
            raise PylmError("specify 'rate' or 'scale' but not both")
        warn("specify 'rate' or 'scale' but not both")
    return generate(families.GAMMA, n, shape, scale)


def rchisq(n: Any, df: Any, ncp: Any = None) -> Any:
    """Draw from the chi-squared distribution, which is non-central if `ncp` is given.

    >>> from pylm import set_seed
    >>> set_seed(1)
    >>> rchisq(3, df=4)
    [1] 1.661730 7.141513 6.926341
    """
    if ncp is None:
        return generate(families.CHI_SQUARED, n, df)
    return generate(families.NONCENTRAL_CHI_SQUARED, n, df, ncp)


def rt(n: Any, df: Any, ncp: Any = None) -> Any:
    """Draw from Student's t distribution, which is non-central if `ncp` is given.

    >>> from pylm import set_seed
    >>> set_seed(1)
    >>> rt(2, df=5)
    [1] -0.6576941 -0.5973472
    """
    if ncp is None:
        return generate(families.STUDENT, n, df)
    numerator = rnorm(n, ncp)
    return _quotient(numerator, np.sqrt(_per_df(rchisq(n, df), df, n)))


def rf(n: Any, df1: Any, df2: Any, ncp: Any = None) -> Any:
    """Draw from the F distribution, which is non-central if `ncp` is given.

    >>> from pylm import set_seed
    >>> set_seed(1)
    >>> rf(2, 3, 10)
    [1] 0.2025231 1.6457134
    """
    if ncp is None:
        return generate(families.FISHER, n, df1, df2)
    numerator = _per_df(rchisq(n, df1, ncp), df1, n)
    return _quotient(numerator, _per_df(rchisq(n, df2), df2, n))


def rbinom(n: Any, size: Any, prob: Any) -> Any:
    """Draw the number of successes in `size` trials that each succeed with probability `prob`.

    >>> from pylm import set_seed
    >>> set_seed(1)
    >>> rbinom(5, 10, 0.3)
    [1] 2 2 3 5 2
    """
    return generate(families.BINOMIAL, n, size, prob)


def rpois(n: Any, lambda_: Any) -> Any:
    """Draw from the Poisson distribution with mean `lambda_`.

    >>> from pylm import set_seed
    >>> set_seed(1)
    >>> rpois(5, 3)
    [1] 2 2 3 5 2
    """
    return generate(families.POISSON, n, lambda_)


def _scale_from(rate: Any) -> Any:
    rate = parameter(rate, "rate")
    if not isinstance(rate, np.ndarray):
        return 1 / rate if rate else math.inf
    with np.errstate(all="ignore"):
        return 1 / rate


def _per_df(chi_squares: Any, df: Any, n: Any) -> Any:
    return _quotient(chi_squares, np.resize(parameter(df, "df"), draw_count(n)))


def _quotient(numerator: Any, denominator: Any) -> Any:
    with np.errstate(all="ignore"):
        values = undefined_as_nan(np.atleast_1d(np.divide(numerator, denominator)))
    return values.item() if len(values) == 1 else Vector(values)
