"""For each distribution: which parameters call for a draw, what the others give, and how to draw."""

from math import inf, nan
from typing import Any

import numpy as np

from pylm.random.arguments import Family
from pylm.random.binomial import binomial
from pylm.random.elementwise import value_if
from pylm.random.gamma import Fisher, Student, standard_gamma
from pylm.random.poisson import poisson
from pylm.random.rejection import ChainSampler, Trace, draws
from pylm.random.standard import exponentials_from
from pylm.random.stream import stream


class Exponential(ChainSampler):
    """The exponential distribution with mean 1."""

    __slots__ = ()
    uniforms_per_draw = 1.8
    fewest_in_bulk = 200

    def one(self) -> float:
        return stream.exponential()

    def trace(self, uniforms: np.ndarray) -> Trace:
        values, ends = exponentials_from(uniforms, np.arange(len(uniforms)))
        return ends, values.take


def _positive(x: Any) -> Any:
    return (x > 0) & (x < inf)


def _rescaled(standard: Any, scale: Any, location: Any = 0) -> Any:
    """`location + scale * standard`, in place, and at no cost for the standard distribution."""
    if isinstance(scale, np.ndarray) or scale != 1:
        standard *= scale
    if isinstance(location, np.ndarray) or location != 0:
        standard += location
    return standard


def _uniform(count: int, low: Any, high: Any) -> Any:
    if count == 1:
        return low + (high - low) * stream.uniform()
    return _rescaled(stream.uniforms(count), high - low, low)


def _normal(count: int, mean: Any, sd: Any) -> Any:
    return mean + sd * stream.normal() if count == 1 else _rescaled(stream.normals(count), sd, mean)


def _exponential(count: int, scale: Any) -> Any:
    return scale * stream.exponential() if count == 1 else _rescaled(Exponential().many(count), scale)


def _gamma(count: int, shape: Any, scale: Any) -> Any:
    return _rescaled(draws(standard_gamma, count, shape), scale)


def _gamma_limit(shape: Any, scale: Any) -> Any:
    known = ~np.isnan(shape) & ~np.isnan(scale)
    return np.select(
        [known & ((shape == 0) | (scale == 0)), known & (shape > 0) & (scale > 0)], [0, inf], nan
    )


def _noncentral_chi_squared(count: int, df: Any, ncp: Any) -> Any:
    """A central variable plus one with twice a Poisson number of degrees of freedom, drawn first."""

    def one(df: float, ncp: float) -> float:
        shapes = (poisson(1, ncp / 2) if ncp else 0, df / 2)
        return sum(2 * standard_gamma(shape).one() if 0 < shape < inf else shape for shape in shapes)

    with np.errstate(all="ignore"):
        values = np.array(
            list(map(one, *(np.broadcast_to(each, count).tolist() for each in (df, ncp)))), float
        )
    return values.item() if count == 1 else values


def _binomial_limit(size: Any, prob: Any) -> Any:
    return value_if(_whole(size) & (prob >= 0) & (prob <= 1), size * prob)


def _whole(x: Any) -> Any:
    return (x >= 0) & (x % 1 == 0)


UNIFORM = Family(
    ("min", "max"),
    lambda low, high: (low > -inf) & (low < high) & (high < inf),
    lambda low, high: value_if((low == high) & (abs(low) < inf), low),
    _uniform,
)
NORMAL = Family(
    ("mean", "sd"),
    lambda mean, sd: (sd > 0) & (sd < inf) & (abs(mean) < inf),
    lambda mean, sd: value_if((sd >= 0) & (sd < inf), mean),
    _normal,
)
LOG_NORMAL = Family(
    ("meanlog", "sdlog"),
    NORMAL.is_random,
    lambda mean, sd: np.exp(NORMAL.otherwise(mean, sd)),
    np.errstate(all="ignore")(lambda count, mean, sd: np.exp(_normal(count, mean, sd))),
)
EXPONENTIAL = Family(("rate",), _positive, lambda scale: value_if(scale == 0, 0), _exponential)
GAMMA = Family(
    ("shape", "scale"), lambda shape, scale: _positive(shape) & _positive(scale), _gamma_limit, _gamma
)
CHI_SQUARED = Family(
    ("df",), _positive, lambda df: value_if(df == 0, 0), lambda count, df: _gamma(count, df / 2, 2)
)
NONCENTRAL_CHI_SQUARED = Family(
    ("df", "ncp"),
    lambda df, ncp: (df >= 0) & (ncp >= 0) & (ncp < inf),
    lambda df, ncp: nan,
    _noncentral_chi_squared,
)
STUDENT = Family(("df",), lambda df: df > 0, lambda df: nan, lambda count, df: draws(Student, count, df))
FISHER = Family(
    ("df1", "df2"),
    lambda df1, df2: (df1 > 0) & (df2 > 0),
    lambda df1, df2: nan,
    lambda count, df1, df2: draws(Fisher, count, df1, df2),
)
BINOMIAL = Family(
    ("size", "prob"),
    lambda size, prob: _whole(size) & (size > 0) & (prob > 0) & (prob < 1),
    _binomial_limit,
    binomial,
    whole=True,
)
POISSON = Family(("lambda_",), _positive, lambda mean: value_if(mean == 0, 0), poisson, whole=True)
