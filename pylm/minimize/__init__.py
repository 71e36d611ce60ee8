"""R's optimisers, which take R's path to the minimum: `optim`, `optimize` and `nlm`."""

from pylm.minimize.brent import optimise, optimize
from pylm.minimize.general import optim, optimHess
from pylm.minimize.newton_type import nlm

__all__ = ["nlm", "optim", "optimHess", "optimise", "optimize"]
