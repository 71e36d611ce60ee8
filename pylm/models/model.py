"""What every fitted model has."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, ClassVar, TypeVar

import numpy as np

from pylm.design.frame import ModelFrame
from pylm.design.terms import update_formula
from pylm.language.formula import Formula
from pylm.models import criteria, intervals, refitting
from pylm.models.request import Request
from pylm.values.matrix import Matrix
from pylm.values.record import Record
from pylm.values.table import Table
from pylm.values.vector import Vector

Function = TypeVar("Function", bound=Callable[..., Any])


class Result(Record):
    """A record whose components are made each time they are read, so that no reader can change it.

    `makers` has a function for each component, in R's order. `absent` names those that this result lacks.
    """

    makers: ClassVar[Mapping[str, Callable[[Any], Any]]] = {}

    def absent(self) -> Collection[str]:
        """Return the names in `makers` that are not components of this result."""
        return ()

    def keys(self) -> Collection[str]:
        """The names of the components, in order."""
        absent = self.absent()
        return [name for name in self.makers if name not in absent]

    def _component(self, name: str) -> Any:
        return self.makers[name](self)

    def __getitem__(self, key: Any) -> Any:
        """As in R, a component that only some such results have is None in the others."""
        if type(key) is str and key in self.makers:
            if key not in self.absent():
                return self._component(key)
            if not any(name.startswith(key) for name in self.keys()):
                return None
        return super().__getitem__(key)

    def __getattr__(self, attribute: str) -> Any:
        name = attribute.replace("_", ".")
        if name in self.makers:
            return None if name in self.absent() else self._component(name)
        return super().__getattr__(attribute)


class Model(Result):
    """A fit, which never changes once made.

    A subclass writes the methods `coef`, `vcov`, `residuals`, `fitted`, `predict`, `deviance`, `logLik`,
    `summary`, `anova` and `format`, and sets `df_residual`.
    """

    df_residual: int

    def __init__(self, request: Request, frame: ModelFrame, source: Any) -> None:
        self.request = request
        self.frame = frame
        self.source = source  # the user's own table, from which `update` takes further columns

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"source": None}

    def check_data(self) -> None:
        """Refuse if the frame borrows the user's memory, and that has changed."""

    def formula(self) -> Formula:
        """Return the formula, with any `.` written out."""
        return self.request.arguments["formula"]

    def updated_formula(self, new: Formula) -> Formula:
        """Return `new`, with each `.` standing for that side of the formula."""
        return update_formula(self.formula(), new)

    def nobs(self) -> int:
        """Return the number of rows in the fit, less those of weight 0."""
        weights = self.frame.weights
        return self.frame.rows.count if weights is None else int(np.count_nonzero(weights))

    def padded_weights(self) -> Vector | None:
        """Return R's `weights(model)`: None for an unweighted fit."""
        weights = self.frame.weights
        return None if weights is None else Vector(np.asarray(self.frame.rows.named(weights, pad=True)))

    def resid(self, *args: Any, **arguments: Any) -> Any:
        """Return `residuals`, under its shorter name."""
        return self.residuals(*args, **arguments)

    def model_frame(self) -> Table:
        """Return the variables of the model, on the rows that it uses."""
        self.check_data()
        return self.frame.table()

    def confint_default(self, parm: Any = None, level: float = 0.95) -> Matrix:
        """Return confidence intervals from the normal distribution."""
        covariance = self.vcov()
        errors = np.sqrt(np.asarray(covariance).diagonal())
        estimates = np.asarray(self.coef()).ravel(order="F")
        return intervals.wald_intervals(estimates, errors, covariance.rownames or (), np.inf, parm, level)

    AIC = criteria.AIC
    BIC = criteria.BIC
    update = refitting.update


def method_of(*classes: type) -> Callable[[Function], Function]:
    """Make a function whose first argument is a model into a method too, from a layer above the model's."""

    def attach(function: Function) -> Function:
        for each in classes:
            setattr(each, function.__name__, function)
        return function

    return attach
