"""Profile t functions, and the confidence intervals that they give.

Bates and Watts (1988), Nonlinear Regression Analysis and Its Applications, section 6.1.2. The strides are
R's, so that the interpolated limits are too.
"""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from pylm.errors import PylmError
from pylm.minimize.objective import as_number
from pylm.models.generics import method
from pylm.models.intervals import checked_level, chosen_parameters, t_multiplier
from pylm.nonlinear.failures import stop_report
from pylm.nonlinear.solvers.control import gauss_newton_control
from pylm.nonlinear.solvers.outcome import Stop
from pylm.nonlinear.solvers.problem import Holding
from pylm.nonlinear.solvers.search import quiet_trials, search
from pylm.nonlinear.splines import interpolated
from pylm.printing.numbers import number_text
from pylm.printing.rounding import round_numbers
from pylm.values.matrix import Matrix
from pylm.values.missing import NA
from pylm.values.record import Record
from pylm.values.table import Table
from pylm.values.vector import Vector

if TYPE_CHECKING:
    from pylm.nonlinear.model import NonlinearModel

_LEAST_RISE = 0.1  # of tau in one stride; with less, the profile has levelled off
_FARTHEST = 10  # times the half-width that the linear approximation gives


def profile(fitted: Any, *args: Any, **arguments: Any) -> Any:
    """Profile a nonlinear fit: hold each parameter at a range of values, and refit the rest.

    `which` has names, or positions from 0. Each side takes at most `maxpts` strides of about `delta_t` in
    `tau`, the signed root of the F statistic, until that is significant at the level `alphamax`.

    >>> from pylm import nls, profile
    >>> from pylm.datasets import Puromycin
    >>> fit = nls("rate ~ Vm * conc/(K + conc)", Puromycin, {"Vm": 200, "K": 0.1})
    >>> profile(fit, "K", delta_t=2)["K"]["tau"].round(1)
    [1] -5.2 -2.2  0.0  1.6  3.2
    """
    return method(fitted, "profile")(*args, **arguments)


class Trace(Table):
    """The profile of one parameter. `["par.vals"]` is the matrix of all the parameters, as in R."""

    def __getitem__(self, key: Any) -> Any:
        if type(key) is str and key in ("par.vals", "par_vals"):
            return self.par_vals
        return super().__getitem__(key)

    @property
    def par_vals(self) -> Matrix:
        """The parameters at each value of tau."""
        names = [name for name in self.colnames if name.startswith("par.vals.")]
        values = np.array([self[name] for name in names]).T
        return Matrix(values, None, [name.removeprefix("par.vals.") for name in names])


class Profile(Record):
    """A table for each profiled parameter."""

    def __init__(self, fit: "NonlinearModel", traces: dict[str, Trace]) -> None:
        super().__init__(traces)
        self.original_fit = fit

    def confint(self, parm: Any = None, level: float = 0.95) -> Any:
        """Return the intervals of those among `parm` that were profiled. A limit out of reach is NA."""
        fit = self.original_fit
        names = list(self.keys()) if parm is None else chosen_parameters(parm, fit.labels)[1]
        curves = [(self[n]["tau"], self[n][f"par.vals.{n}"]) if n in self else None for n in names]
        return _intervals(fit, names, [each and tuple(map(np.asarray, each)) for each in curves], level)

    def format(self, digits: int | None = None, *args: Any, **arguments: Any) -> str:
        """R's printed text: the tables, then the fit and its summary as attributes."""
        attributes = {
            "original.fit": self.original_fit.format(),
            "summary": self.original_fit.summary().format(),
            "class": Vector(np.array(["profile.nls", "profile"], dtype=object)).format(),
        }
        tables = super().format(digits, *args, **arguments)
        return "\n".join([tables, *(f'attr(,"{name}")\n{text}' for name, text in attributes.items())])


def profile_nls(
    fitted: "NonlinearModel",
    which: Any = None,
    maxpts: int = 100,
    alphamax: float = 0.01,
    delta_t: float | None = None,
) -> Profile:
    """Return the profiles of the parameters `which`; see `profile`."""
    profiler, traces = _Profiler(fitted, maxpts, alphamax, delta_t), {}
    for position, name in zip(*chosen_parameters(which, fitted.labels)):
        if position >= 0:
            taus, points = profiler.trace(position)
            columns = {f"par.vals.{label}": column for label, column in zip(fitted.labels, points.T)}
            traces[name] = Trace({"tau": taus} | columns)
    return Profile(fitted, traces)


def confint_nls(object: "NonlinearModel", parm: Any = None, level: float = 0.95) -> Any:
    """Return intervals by profiling, for the coefficients `parm`: names, or positions from 0.

    A limit that the profile does not reach is NA. As in R, one coefficient gives a vector.

    >>> from pylm import nls
    >>> from pylm.datasets import Puromycin
    >>> nls("rate ~ Vm * conc/(K + conc)", Puromycin, {"Vm": 200, "K": 0.1}).confint("Vm").round(1)
     2.5% 97.5%
    172.7 211.0
    """
    if not 0 < (level := checked_level(level)) < 1:
        raise PylmError(f"'level' must lie strictly between 0 and 1 for profiling, not be {level:g}")
    profiler, curves = _Profiler(object, 100, (1 - level) / 4, None), list[Any]()
    positions, names = chosen_parameters(parm, object.labels)
    for position in positions:
        taus, points = profiler.trace(position) if position >= 0 else (None, None)
        curves.append(None if points is None else (taus, points[:, position]))
    return _intervals(object, names, curves, level)


def _intervals(fit: "NonlinearModel", names: list[str], curves: list[Any], level: float) -> Any:
    """Each curve is tau with the parameter's values, or None."""
    reach, ends = t_multiplier(level, fit.df_residual), np.full((len(names), 2), NA)
    for row, curve in enumerate(curves):
        if curve is not None and len(curve[0]) > 1:
            values, places = np.unique(curve[1], return_index=True)
            grid = np.linspace(values[0], values[-1], 3 * len(values))
            taus = interpolated(values, curve[0][places], grid)
            order = np.argsort(taus)
            ends[row] = np.interp((-reach, reach), taus[order], grid[order], NA, NA)
    tail = (1 - level) / 2
    heads = [f"{number_text(share)}%" for share in round_numbers([100 * tail, 100 * (1 - tail)], 1)]
    return Vector(ends[0], heads) if len(names) == 1 else Matrix(ends, names, heads)


class _Profiler:
    def __init__(self, fit: "NonlinearModel", maxpts: Any, alphamax: Any, stride: Any) -> None:
        self.fit, self.maxpts, self.sigma = fit, as_number(maxpts, "'maxpts'"), fit.sigma()
        if not 0 < (alphamax := as_number(alphamax, "'alphamax'")) < 1:
            raise PylmError(f"'alphamax' must lie between 0 and 1, not be {alphamax:g}")
        if not self.sigma > 0:
            raise PylmError(
                "cannot profile a fit that has no residual variance: it needs more, and noisy, rows"
            )
        if fit.problem.curve.parts:
            fit.replay.check_functions()
        self.cutoff, self.errors = t_multiplier(1 - alphamax, fit.df_residual), fit.standard_errors()
        self.stride = self.cutoff / 5 if stride is None else as_number(stride, "'delta_t'")
        if not (0 < self.stride < math.inf and self.maxpts >= 1):
            raise PylmError("'delta_t' must be positive and finite, and 'maxpts' 1 or more")

    def trace(self, position: int) -> tuple[np.ndarray, np.ndarray]:
        """Return increasing values of tau, and the parameters at each."""
        with quiet_trials(bool(self.fit.problem.curve.parts)):
            below, above = (list(self._side(position, sign)) for sign in (-1, 1))
        taus, points = zip(*reversed(below), (0.0, self.fit.estimates), *above)
        return np.array(taus), np.array(points)

    def _side(self, position: int, sign: int) -> Iterator[tuple[float, np.ndarray]]:
        fit, bounds, error = self.fit, self.fit.problem.bounds, self.errors[position]
        centre, least = fit.estimates[position], fit.outcome.tangent.length / self.sigma
        tau, last, point, count = 0.0, fit.estimates, fit.estimates.copy(), 0
        point[position] += sign * self.stride * error
        while count < self.maxpts and abs(tau) <= self.cutoff:
            inside = point if bounds is None else point.clip(*bounds)
            is_lost = not 0 < abs(inside[position] - centre) <= _FARTHEST * self.cutoff * error
            if is_lost or (count and inside[position] != point[position]):
                return
            best, length = self._refitted(inside, position)
            rise = (length / self.sigma - least) * (length / self.sigma + least)
            if not rise >= 0 or (change := abs(sign * math.sqrt(rise) - tau)) < _LEAST_RISE:
                return
            tau, count = sign * math.sqrt(rise), count + 1
            yield tau, best
            point, last = best + (best - last) * (self.stride / change), best

    def _refitted(self, point: np.ndarray, position: int) -> tuple[np.ndarray, float]:
        """Return the best point with the same value at `position`, and the length of its residuals."""
        fit = self.fit
        if len(point) == 1:
            return point, fit.problem.tangent(point).length
        problem = Holding(fit.problem, point, position)
        algorithm = "default" if fit.algorithm == "plinear" else fit.algorithm
        outcome = search(problem, point[problem.free], algorithm, {**fit.settings, **_SILENT, "diag": None})
        control = gauss_newton_control(fit.settings)
        is_usable = outcome.stop not in (Stop.NOT_FINITE, Stop.SINGULAR_START) and control.warnOnly
        if outcome.is_converged or is_usable:
            return problem.completed(outcome.tangent.point), outcome.tangent.length
        if algorithm != "default":  # the profile ends here, and a limit beyond it is NA
            return point, math.nan
        raise PylmError(
            f"{stop_report(outcome, algorithm, control)[1]}: the refit with {fit.labels[position]} held at "
            f"{point[position]:.4g} failed. Profile a fit by nlsLM(), or use confint_default()"
        )


_SILENT = {"printEval": False, "nprint": 0}
