"""Standard normal and exponential deviates as pure functions of a run of uniforms."""

import math
from collections.abc import Sequence

import numpy as np

from pylm.random.elementwise import polynomial

# Wichura (1988), "Algorithm AS 241: The percentage points of the normal distribution", Applied
# Statistics 37, 477-484. Each pair is a numerator and a denominator, highest power first.
# scipy's `ndtri` differs from it in the last bits, and simulated data should be R's to the bit.
# fmt: off
_CENTRE = (
    (2509.0809287301226727, 33430.575583588128105, 67265.770927008700853, 45921.953931549871457,
     13731.693765509461125, 1971.5909503065514427, 133.14166789178437745, 3.387132872796366608),
    (5226.495278852854561, 28729.085735721942674, 39307.89580009271061, 21213.794301586595867,
     5394.1960214247511077, 687.1870074920579083, 42.313330701600911252, 1.0),
)
_TAIL = (
    (7.7454501427834140764e-4, 0.0227238449892691845833, 0.24178072517745061177, 1.27045825245236838258,
     3.64784832476320460504, 5.7694972214606914055, 4.6303378461565452959, 1.42343711074968357734),
    (1.05075007164441684324e-9, 5.475938084995344946e-4, 0.0151986665636164571966, 0.14810397642748007459,
     0.68976733498510000455, 1.6763848301838038494, 2.05319162663775882187, 1.0),
)
_FAR_TAIL = (
    (2.01033439929228813265e-7, 2.71155556874348757815e-5, 0.0012426609473880784386,
     0.026532189526576123093, 0.29656057182850489123, 1.7848265399172913358, 5.4637849111641143699,
     6.6579046435011037772),
    (2.04426310338993978564e-15, 1.4215117583164458887e-7, 1.8463183175100546818e-5,
     7.868691311456132591e-4, 0.0148753612908506148525, 0.13692988092273580531, 0.59983220655588793769, 1.0),
)
# fmt: on

_LOG_2 = math.log(2)
# Multiples of log 2 by repeated addition, which rounds as R's do.
_LOG_2_MULTIPLES = np.cumsum([0.0] + [_LOG_2] * 34)
# Partial sums of exp(log 2) - 1.
_LOG_2_SERIES = np.cumsum([_LOG_2**k / math.factorial(k) for k in range(1, 16)])

LONGEST_EXPONENTIAL = len(_LOG_2_SERIES) + 2
"""The most uniforms that one exponential deviate can use."""


def normals_from(coarse: np.ndarray, fine: np.ndarray) -> np.ndarray:
    """Normal deviates by inversion. One uniform gives the first 27 bits of a probability, one the rest."""
    probability = coarse * 2.0**27
    np.floor(probability, out=probability)
    probability += fine
    probability *= 2.0**-27
    centred = probability - 0.5
    square = 0.180625 - centred * centred
    deviates = polynomial(_CENTRE[0], square)
    deviates *= centred
    tails = (np.abs(centred) > 0.425).nonzero()[0]
    deviates /= polynomial(_CENTRE[1], square)
    deviates[tails] = np.copysign(_tail_quantiles(probability[tails]), centred[tails])
    return deviates


def _tail_quantiles(probability: np.ndarray) -> np.ndarray:
    depth = np.sqrt(-np.log(np.minimum(probability, 1 - probability)))
    quantiles = _ratio(_TAIL, depth - 1.6)
    far = depth > 5
    if far.any():
        quantiles[far] = _ratio(_FAR_TAIL, depth[far] - 5)
    return quantiles


def _ratio(polynomials: tuple[Sequence[float], Sequence[float]], x: np.ndarray) -> np.ndarray:
    return polynomial(polynomials[0], x) / polynomial(polynomials[1], x)


def exponentials_from(uniforms: np.ndarray, starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The exponential deviate that begins at each of `starts`, and the position after its last uniform.

    Algorithm SA of Ahrens and Dieter (1972), "Computer methods for sampling from the exponential and
    normal distributions", Communications of the ACM 15, 873-882. An end beyond `len(uniforms)` marks a
    deviate that needs more uniforms than there are.
    """
    first = uniforms.take(starts, mode="clip")
    # Doubling until 1 is passed is reading off the exponent; the nudge keeps 1 itself from passing.
    zeros = -np.frexp(first * (1 - 2.0**-53))[1]
    fraction = np.ldexp(first, zeros + 1) - 1
    ends = starts + 1
    going = (fraction > _LOG_2).nonzero()[0]
    level, position = fraction[going], ends[going]
    smallest = uniforms.take(position, mode="clip")
    # Beyond log 2, the fraction only decides of how many further uniforms the minimum is taken.
    for bound in (*_LOG_2_SERIES[1:], 1.0):
        position += 1
        np.minimum(smallest, uniforms.take(position, mode="clip"), out=smallest)
        fraction[going] = smallest * _LOG_2
        ends[going] = position + 1
        more = (level > bound).nonzero()[0]
        if not len(more):
            break
        going, level, position, smallest = going[more], level[more], position[more], smallest[more]
    fraction += _LOG_2_MULTIPLES.take(zeros)
    return fraction, ends
