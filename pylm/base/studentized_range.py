"""The distribution of the studentized range, by the method of Copenhaver and Holland (1988).

R's help names that method, and keeping to its fixed panels gives R's printed digits. An adaptive integral,
such as scipy's, is far slower, and differs from R in places that `TukeyHSD` prints.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.polynomial import chebyshev, legendre, polynomial
from scipy import special

from pylm.base.laws import Law

_INNER_RULE, _OUTER_RULE = legendre.leggauss(12), legendre.leggauss(16)
_NORMAL_REACH = 8.0  # no normal variable is further out than this
_NEGLIGIBLE_LOG = -30.0
_ENDLESS_DF = 25_000
_PANEL_WIDTHS = ((100, 1.0), (800, 0.5), (5000, 0.25), (_ENDLESS_DF, 0.125))  # up to so many df
_MOST_PANELS = 50
_BLOCK = 64  # points at a time, so that their nodes stay in cache
_MANY_POINTS, _PIECE_WIDTH, _PIECE_NODES = 100, 0.25, 14
_SECANT_STEP, _MOST_SECANTS = 1e-4, 50
# The rational function of the first guess, after Odeh and Evans (1974).
_GUESS_TOP = (0.322232421088, -1.0, -0.342242088547, -0.204231210125, -0.453642210148e-4)
_GUESS_BOTTOM = (0.0993484626060, 0.588581570495, 0.531103462366, 0.103537752850, 0.38560700634e-2)


class StudentizedRange(Law):
    """The greatest of `ranges` ranges of `means` normal variables, over an estimate of their spread."""

    def __init__(self, means: Any, df: Any, ranges: Any) -> None:
        self.parameters = means, df, ranges
        self.valid = (means >= 2) & (means < np.inf) & (df >= 2) & (ranges >= 1) & (ranges < np.inf)

    def _for_each_law(self, compute: Callable[["_OneLaw", np.ndarray], Any], points: Any) -> np.ndarray:
        points, valid, *parameters = np.broadcast_arrays(points, self.valid, *self.parameters)
        places: dict[tuple[float, ...], list[int]] = {}
        for place in np.flatnonzero(valid & ~np.isnan(points)).tolist():
            places.setdefault(tuple(each.item(place) for each in parameters), []).append(place)
        result = np.full(points.shape, np.nan)
        for law, own in places.items():
            result.flat[own] = compute(_OneLaw(*law), points.flat[own])
        return result

    def tail(self, x: Any, lower: bool) -> Any:
        return self._for_each_law(_OneLaw.lower_areas if lower else _OneLaw.upper_areas, x)

    def quantile(self, p: Any, lower: bool) -> Any:
        return self._for_each_law(lambda law, ps: list(map(law.quantile, ps.tolist())), p if lower else 1 - p)

    def far_quantile(self, log_p: Any, lower: bool) -> Any:
        return 0.0 if lower else np.inf


class _OneLaw:
    """The distribution for one choice of valid parameters: that of the range, mixed over the spread."""

    def __init__(self, means: float, df: float, ranges: float) -> None:
        self.means, self.df, self.ranges = means, df, ranges
        self.spreads, self.weights = _spread_rule(df)

    def lower_areas(self, points: np.ndarray) -> np.ndarray:
        """Return the areas up to `points`."""
        return self._mixed(self._known, points)

    def upper_areas(self, points: np.ndarray) -> np.ndarray:
        """Return the areas beyond `points`. As differences from 1, they lose nothing by interpolation."""
        is_worthwhile = len(points) >= _MANY_POINTS and self.df <= _ENDLESS_DF
        return 1 - self._mixed(_interpolant(self._known) if is_worthwhile else self._known, points)

    def _mixed(self, known: Callable[[np.ndarray], np.ndarray], points: np.ndarray) -> np.ndarray:
        areas = (points > 0).astype(float)
        inside = np.flatnonzero((points > 0) & (points < np.inf))
        for start in range(0, len(inside), _BLOCK):
            block = inside[start : start + _BLOCK]
            widths = np.multiply.outer(points[block], self.spreads)
            areas[block] = known(widths.ravel()).reshape(widths.shape) @ self.weights
        return np.clip(areas, 0.0, 1.0)

    def _known(self, widths: np.ndarray) -> np.ndarray:
        """Return the chance that no range exceeds each of `widths`, where the spread is known to be 1."""
        areas = np.ones(len(widths))
        for nodes, weights, low, high in _RANGE_RULES:
            if len(own := np.flatnonzero((widths >= low) & (widths < high))):
                areas[own] = _range_areas(widths[own], self.means, nodes, weights)
        return np.minimum(areas**self.ranges, 1.0)

    def quantile(self, p: float) -> float:
        """Return the point with the lower tail area `p`, by secants that stop once they move by 0.0001."""
        if not 0 < p < 1:
            return 0.0 if p == 0 else math.inf if p == 1 else math.nan

        def excess(x: float) -> float:
            return float(self.lower_areas(np.array([x]))[0]) - p

        old = self._first_guess(p)
        at_old = excess(old)
        new = old - 1 if at_old > 0 and old > 1 else old + 1
        for _ in range(_MOST_SECANTS):
            at_new = excess(new)
            if at_new == at_old:
                break
            old, at_old, new = new, at_new, max(new - at_new * (new - old) / (at_new - at_old), 0.0)
            if abs(new - old) < _SECANT_STEP:
                if abs(at_old) < 1e-3 * min(p, 1 - p):
                    return new
                break
        return _bracketed_root(excess)

    def _first_guess(self, p: float) -> float:
        root = math.sqrt(-2 * math.log(0.5 - 0.5 * p))
        score = root + polynomial.polyval(root, _GUESS_TOP) / polynomial.polyval(root, _GUESS_BOTTOM)
        shortage = 1 / self.df if self.df < 120 else 0.0
        score += (score + score**3) * shortage / 4
        slope = 0.8832 - 0.2368 * score + (1.208 * score - 1.214) * shortage
        return float(score * (slope * math.log(self.means - 1) + 1.4142))


def _bracketed_root(excess: Callable[[float], float]) -> float:
    """Find the quantile where the secants stray, as they do far out in either tail."""
    from scipy.optimize import brentq

    top = next((top for top in 4.0 ** np.arange(1, 16) if excess(top) > 0), None)
    return math.nan if top is None else brentq(excess, 0.0, top, xtol=1e-12)


def _interpolant(known: Callable[[np.ndarray], np.ndarray]) -> Callable[[np.ndarray], np.ndarray]:
    """Return `known` as short Chebyshev series, which meet where its rule of integration changes."""
    count, nodes = round(2 * _NORMAL_REACH / _PIECE_WIDTH), chebyshev.chebpts1(_PIECE_NODES)
    samples = np.add.outer((nodes + 1) / 2, np.arange(count + 1)) * _PIECE_WIDTH
    shortfalls = 1 - known(samples.ravel()).reshape(samples.shape)
    series = np.linalg.solve(chebyshev.chebvander(nodes, _PIECE_NODES - 1), shortfalls)

    def evaluate(widths: np.ndarray) -> np.ndarray:
        parts, pieces = np.modf(np.minimum(widths / _PIECE_WIDTH, count))
        return 1 - chebyshev.chebval(2 * parts - 1, series[:, pieces.astype(np.intp)], tensor=False)

    return evaluate


def _spread_rule(df: float) -> tuple[np.ndarray, np.ndarray]:
    """Return nodes and weights for the spread. The variable of integration is twice its square."""
    if df > _ENDLESS_DF:
        return np.ones(1), np.ones(1)
    width, shape = next(width for most, width in _PANEL_WIDTHS if df <= most), df / 2
    nodes, weights = _OUTER_RULE
    doubled = np.add.outer(np.arange(1, 2 * _MOST_PANELS, 2), nodes) * width
    constant = shape * math.log(df) - df * math.log(2) - special.gammaln(shape) + math.log(width)
    logs = constant + (shape - 1) * np.log(doubled) - doubled * (df / 4)
    counts = logs >= _NEGLIGIBLE_LOG
    return np.sqrt(doubled[counts] / 2), (np.exp(logs) * weights)[counts]


def _panels(count: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the inner rule on `count` equal panels of the unit interval."""
    nodes, weights = _INNER_RULE
    return (np.arange(count)[:, None] + (nodes + 1) / 2).ravel() / count, np.tile(weights, count) / (
        2 * count
    )


_PAST_THREE = math.nextafter(3.0, 4.0)
_RANGE_RULES = ((*_panels(3), 0.0, _PAST_THREE), (*_panels(2), _PAST_THREE, 2 * _NORMAL_REACH))


def _range_areas(widths: np.ndarray, means: float, nodes: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return the distribution function of the range of standard normal variables (Hartley 1942).

    Either all lie within half the width of 0, or the furthest is beyond that, and the rest are near it.
    """
    halves = widths / 2
    lengths = _NORMAL_REACH - halves
    furthest = halves[:, None] + np.multiply.outer(lengths, nodes)
    near = special.ndtr(furthest) - special.ndtr(furthest - widths[:, None])
    logs = -0.5 * furthest * furthest
    densities = np.exp(logs + (means - 1) * np.log(near))
    densities[logs < _NEGLIGIBLE_LOG] = 0.0
    beyond = (densities @ weights) * lengths * (2 * means / math.sqrt(2 * math.pi))
    return (2 * special.ndtr(halves) - 1) ** means + beyond
