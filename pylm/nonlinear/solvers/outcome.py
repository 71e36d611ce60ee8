"""How a search ended."""

from enum import Enum, auto
from typing import NamedTuple

from pylm.nonlinear.solvers.tangent import Tangent


class Stop(Enum):
    """Why it ended."""

    SMALL_OFFSET = auto()  # no step would lower the sum of squares by much
    SMALL_STEP = auto()
    ORTHOGONAL = auto()
    EXACT_FIT = auto()
    ROUNDING = auto()  # what could still be gained is lost in the error of the model's values
    NOT_FINITE = auto()
    SINGULAR_START = auto()
    SINGULAR = auto()
    NO_DESCENT = auto()
    ITERATIONS = auto()
    EVALUATIONS = auto()


CONVERGED = (Stop.SMALL_OFFSET, Stop.SMALL_STEP, Stop.ORTHOGONAL, Stop.EXACT_FIT, Stop.ROUNDING)


class Outcome(NamedTuple):
    tangent: Tangent  # at the last point
    stop: Stop
    iterations: int
    evaluations: int
    offset: float
    step_factor: float = 1.0

    @property
    def is_converged(self) -> bool:
        """Whether the last point passed a test of convergence."""
        return self.stop in CONVERGED
