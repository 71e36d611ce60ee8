"""A model's estimates with their covariance, its own or one that the user supplies; and Wald's statistic."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.linalg import lapack

from pylm.base.inputs import dimnames_of, numbers_or_none
from pylm.errors import PylmError, warn
from pylm.inference.regression.fits import listed
from pylm.linalg.triangle import householder
from pylm.linear.model import LinearModel
from pylm.values.missing import NA, NAN

_SMALLEST_PIVOT = 1e-7


class Estimates(NamedTuple):
    """Coefficients, which are NA where aliased, and their `covariance`, or else a `root` S of it: V = SS'."""

    values: np.ndarray
    names: Sequence[str]
    covariance: np.ndarray | None
    root: np.ndarray | None = None

    def errors(self) -> np.ndarray:
        """Return the standard errors."""
        if self.covariance is None:
            errors = np.hypot.reduce(np.asarray(self.root), axis=1, initial=0.0)
        else:
            variances = self.covariance.diagonal()
            if (variances < 0).any():
                warn("NaNs produced: the covariance matrix has a negative variance")
            errors = np.sqrt(np.where(variances < 0, NAN, variances))
        return np.where(np.isnan(self.values), NA, errors)

    def matrix(self) -> np.ndarray:
        """Return the covariance matrix."""
        with np.errstate(over="ignore"):
            return (
                np.inner(root := np.asarray(self.root), root) if self.covariance is None else self.covariance
            )

    def part(self, places: Any) -> "Estimates":
        """Return the coefficients at `places`."""
        names = [self.names[place] for place in places]
        if self.covariance is None:
            return Estimates(self.values[places], names, None, np.asarray(self.root)[places])
        return Estimates(self.values[places], names, self.covariance[places][:, places])

    def estimable(self) -> "Estimates":
        """Return the coefficients that are not aliased."""
        is_aliased = np.isnan(self.values)
        return self.part(np.flatnonzero(~is_aliased)) if is_aliased.any() else self

    def aliased(self) -> list[str]:
        """Return the names of the aliased coefficients."""
        return [name for name, value in zip(self.names, self.values.tolist()) if value != value]

    def combined(self, matrix: np.ndarray, targets: np.ndarray) -> "Estimates":
        """Return the estimates of `matrix` times the coefficients, less `targets`."""
        values, names = matrix @ self.values - targets, [""] * len(matrix)
        if self.covariance is None:
            return Estimates(values, names, None, matrix @ self.root)
        return Estimates(values, names, matrix @ self.covariance @ matrix.T)

    def whitened(self) -> np.ndarray:
        """Return each estimate's part that is uncorrelated with those before it, in standard errors.

        The sum of the squares is Wald's statistic. That of the last few tests them given the others.
        """
        if self.covariance is None:
            factor = householder(np.asarray(self.root).T)[0][: len(self.values)]
        elif np.isnan(self.covariance).any():
            return np.full(self.values.shape, NAN)
        else:
            factor, failure = lapack.dpotrf(self.covariance)
            if (
                failure
                or not (factor.diagonal() ** 2 > _SMALLEST_PIVOT**2 * self.covariance.diagonal()).all()
            ):
                raise PylmError(
                    "system is computationally singular: the covariance matrix of the tested coefficients "
                    "is not positive definite; test fewer of them, or use another covariance"
                )
        return lapack.dtrtrs(factor, self.values, 0, True)[0]

    def wald_statistic(self) -> float:
        """Return the chi-squared statistic for all the coefficients being 0."""
        scores = self.whitened()
        return float(scores @ scores)


def estimates_of(model: Any, vcov: Any = None, may_lack: bool = False, **arguments: Any) -> Estimates:
    """Return the coefficients of `model`. `vcov` is a matrix, or a function of the model and `arguments`.

    Those that a supplied matrix does not name are left out: only aliased ones, unless it `may_lack` others.
    """
    if arguments and not callable(vcov):
        raise TypeError(f"unexpected keyword argument '{next(iter(arguments))}': 'vcov_' is not a function")
    coefficients = model.coef()
    values = np.asarray(coefficients).ravel(order="F")
    names = (model.vcov().rownames if coefficients.ndim == 2 else coefficients.names) or ()
    if vcov is not None:
        return _supplied(values, names, vcov(model, **arguments) if callable(vcov) else vcov, may_lack)
    if isinstance(model, LinearModel) and coefficients.ndim == 1:
        return Estimates(values, names, None, model.triangle.padded(model.inverse * model.scale()))
    return Estimates(values, names, np.asarray(model.vcov()))


def _supplied(values: np.ndarray, names: Sequence[str], given: Any, may_lack: bool) -> Estimates:
    matrix = numbers_or_none(given)
    if matrix is None or matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise PylmError("'vcov.' must be a square matrix, or a function of the model such as vcovHC")
    labels = list(dimnames_of(given)[1] or ())
    estimable = np.flatnonzero(values == values).tolist()
    for places in (list(range(len(names))), estimable):
        own = [names[place] for place in places]
        if len(matrix) == len(places) and (labels == own or all(map(str.isdigit, labels))):
            return Estimates(values[places], own, matrix)
    position = {label: place for place, label in enumerate(labels)}
    places = [place for place, name in enumerate(names) if name in position]
    lacking = [names[place] for place in estimable if names[place] not in position]
    if not places or (lacking and not may_lack):
        raise PylmError(
            f"non-conformable arguments: the {len(matrix)} x {len(matrix)} covariance matrix does not cover "
            f"the coefficients {listed(lacking)}; make it from this model"
        )
    rows = [position[names[place]] for place in places]
    return Estimates(values[places], [names[place] for place in places], matrix[np.ix_(rows, rows)])


def either_vcov(vcov_: Any, vcov: Any) -> Any:
    """Return R's argument `vcov.`, which scripts mostly abbreviate to `vcov`."""
    if vcov_ is not None and vcov is not None:
        raise TypeError("'vcov' and 'vcov_' are the same argument: give one of them")
    return vcov if vcov_ is None else vcov_
