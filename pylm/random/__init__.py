"""R's default random stream: the same seed gives the same numbers."""

from pylm.random.generators import rbinom, rchisq, rexp, rf, rgamma, rlnorm, rnorm, rpois, rt, runif
from pylm.random.sampling import sample, sample_int
from pylm.random.seeding import set_seed

__all__ = [
    "rbinom",
    "rchisq",
    "rexp",
    "rf",
    "rgamma",
    "rlnorm",
    "rnorm",
    "rpois",
    "rt",
    "runif",
    "sample",
    "sample_int",
    "set_seed",
]
