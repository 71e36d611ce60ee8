"""The six diagnostic panels of a linear model.

R. D. Cook and S. Weisberg (1982), Residuals and Influence in Regression, sections 2.3 and 3.5.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from pylm.base.coding import as_labels
from pylm.errors import PylmError, warn
from pylm.linear.influence import Influence, cooks_distance, rstandard
from pylm.linear.model import LinearModel
from pylm.plots import quantiles
from pylm.plots.additions import abline, lines, text
from pylm.plots.frames import open_frame
from pylm.plots.legends import legend
from pylm.plots.marks import FONT_SIZE, PLAIN, draw
from pylm.plots.parameters import Style
from pylm.plots.smoothing import smooth_to_draw
from pylm.plots.ticks import pretty

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_STANDARDIZED, _COOK = "Standardized residuals", "Cook's distance"
_MOST_NAMED = 20


class Cases:
    """What is plotted of each row of positive weight. A row that `na_exclude` restores is NaN."""

    def __init__(self, fit: LinearModel, labels: Any) -> None:
        self.fit, influence = fit, Influence(fit)
        self.hats, self.labels = influence.shown(influence.hats)
        self.fitted, self.errors = (influence.shown(part[:, 0])[0] for part in (fit.means, fit.errors))
        self.scaled, self.cooks = (
            np.asarray(rstandard(fit, infl=influence)),
            np.asarray(cooks_distance(fit, infl=influence)),
        )
        self.has_constant_leverage = np.nanmax(self.hats) - np.nanmin(self.hats) <= 1e-10 * np.nanmax(
            self.hats
        )
        factors = fit["xlevels"] if self.has_constant_leverage and "xlevels" in fit else {}
        self.factors = {
            name: (levels, influence.shown(_codes(fit, name))[0]) for name, levels in factors.items()
        }
        if labels is not None:
            if len(labels := np.array(as_labels(labels), dtype=object)) == fit.frame.rows.count:
                labels = influence.shown(labels)[0]
            if len(labels) != len(self.hats):
                raise PylmError(f"'labels_id' has {len(labels)} labels for {len(self.hats)} rows")
            self.labels = labels


def _codes(fit: LinearModel, name: str) -> np.ndarray:
    """Number the levels of a factor that occur."""
    factor = fit.frame.variable(fit.frame.names.index(name))
    return np.unique(factor.codes, return_inverse=True)[1].astype(float)


@dataclass
class Panels:
    """The six panels, with the user's choices. `passes` is None for no smoother."""

    cases: Cases
    style: Style
    id_n: int
    cex_id: float
    has_qqline: bool
    cook_levels: np.ndarray
    cook_style: Style
    passes: int | None

    def drawable(self, chosen: list[int]) -> list[int]:
        """Return those of the `chosen` panels that exist for this fit, and warn of what is left out."""
        rows = self.cases
        if self.id_n < 0 or (self.cook_levels < 0).any():
            raise PylmError("'id_n' and 'cook_levels' must be 0 or more")
        if chosen != [1] and np.isnan(rows.scaled).all():
            raise PylmError(
                "the fit is exact, so it has no standardized residuals: only which=1 can be drawn"
            )
        if chosen != [1] and len(forced := np.flatnonzero(rows.hats == 1)):
            names = ", ".join(rows.labels[row] for row in forced[:_MOST_NAMED])
            warn(
                f"not plotting observations with leverage one: {names}{', ...' * (len(forced) > _MOST_NAMED)}"
            )
        if 5 in chosen and rows.has_constant_leverage and not rows.factors:
            message = f"hat values (leverages) are all = {np.nanmax(rows.hats):.7g}"
            message += " and there are no factor predictors; no plot no. 5"
            if chosen == [5]:
                raise PylmError(message)
            warn(message)
            chosen.remove(5)
        return chosen

    def draw(self, number: int, ax: "Axes") -> None:
        """Draw one panel."""
        fifth = self._levels if self.cases.has_constant_leverage else self._leverage
        panels = self._residuals, self._quantiles, self._spread, self._distances, fifth, self._odds
        panels[number - 1](ax)

    def _residuals(self, ax: "Axes") -> None:
        x, y = self.cases.fitted, self.cases.errors
        self._scatter(ax, x, y, np.abs(y), "Fitted values", "Residuals", ylim=self._roomy(y))
        abline(h=0, lty=3, col="gray", ax=ax)

    def _quantiles(self, ax: "Axes") -> None:
        y = self.cases.scaled
        x, ylim = quantiles.normal_scores(y), self._roomy(y, 0, 0.075)
        self._scatter(
            ax, x, y, np.abs(y), "Theoretical Quantiles", _STANDARDIZED, ylim=ylim, is_smoothed=False
        )
        if self.has_qqline:
            quantiles.qqline(y, lty=3, col="gray50", ax=ax)

    def _spread(self, ax: "Axes") -> None:
        y = np.sqrt(np.abs(self.cases.scaled))
        self._scatter(
            ax, self.cases.fitted, y, y, "Fitted values", f"√|{_STANDARDIZED}|", ylim=(0, np.nanmax(y))
        )

    def _distances(self, ax: "Axes") -> None:
        y = self.cases.cooks
        x, ylim = np.arange(1.0, len(y) + 1), (0, 1.075 * np.fmax.reduce(y))
        self._scatter(ax, x, y, y, "Obs. number", _COOK, ylim=ylim, type="h", is_smoothed=False)

    def _leverage(self, ax: "Axes") -> None:
        x, y = np.where(self.cases.hats < 1, self.cases.hats, np.nan), self.cases.scaled
        limits: Style = {"xlim": (0, np.nanmax(x)), "ylim": self._roomy(y)}
        self._scatter(ax, x, y, self.cases.cooks, "Leverage", _STANDARDIZED, **limits)
        abline(h=0, v=0, lty=3, col="gray", ax=ax)
        if not self.cook_levels.size:
            return
        # Cook's distance is r² h / (p (1 - h)), for a standardized residual r.
        hats = min(ax.get_xlim()[1], 0.999) * np.linspace(0.01, 1, 101) ** 2
        contours = np.sqrt(np.outer(self.cook_levels, self.cases.fit.triangle.rank * (1 - hats) / hats))
        for level, contour in zip(np.tile(self.cook_levels, 2), (*contours, *-contours)):
            lines(hats, contour, ax=ax, **self.cook_style)
            if min(ax.get_ylim()) < contour[-1] < max(ax.get_ylim()):
                _margin_note(ax, level, hats[-1], contour[-1], is_above=False)
        legend("bottomleft", [_COOK], text_col=self.cook_style["col"], bty="n", ax=ax, **self.cook_style)

    def _levels(self, ax: "Axes") -> None:
        x, y, count = np.zeros(len(self.cases.hats)), self.cases.scaled, 1.0
        for levels, codes in self.cases.factors.values():
            x, count = x * len(levels) + codes, count * len(levels)
        name, (levels, _) = next(iter(self.cases.factors.items()))
        limits: Style = {"xlim": (-0.5, count - 0.5), "ylim": self._roomy(y)}
        self._scatter(ax, x, y, np.abs(y), f"{name} :\nFactor Level Combinations", _STANDARDIZED, **limits)
        borders = np.linspace(0, count, len(levels) + 1) - 0.5
        ax.set_xticks((borders[:-1] + borders[1:]) / 2, levels, **PLAIN)
        abline(v=borders, lty="F4", col="gray", ax=ax)
        abline(h=0, lty=3, col="gray", ax=ax)

    def _odds(self, ax: "Axes") -> None:
        hats, y, rank = (
            np.where(self.cases.hats < 1, self.cases.hats, np.nan),
            self.cases.cooks,
            self.cases.fit.triangle.rank,
        )
        x = hats / (1 - hats)
        limits = {"xlim": (0, np.nanmax(x)), "ylim": (0, 1.025 * np.fmax.reduce(y))}
        self._scatter(ax, x, y, y, "Leverage hᵢᵢ", _COOK, not self.cases.has_constant_leverage, **limits)
        right, top = ax.get_xlim()[1], ax.get_ylim()[1]
        ticks = [hat for hat in pretty(np.nanmin(hats), np.nanmax(hats), 5) if hat <= right / (1 + right)]
        ax.set_xticks([hat / (1 - hat) for hat in ticks], [f"{hat:g}" for hat in ticks])
        sizes = np.abs(self.cases.scaled)
        for size in pretty(np.nanmin(sizes), np.nanmax(sizes), 5):
            slope = size**2 / rank
            end = top / slope if slope * right > top else right
            lines([0, end], [0, slope * end], lty=2, ax=ax)
            _margin_note(ax, size, end, slope * end, is_above=end < right)

    def _roomy(self, y: np.ndarray, below: float = 0.08, above: float = 0.08) -> tuple[float, float]:
        """Return limits that leave room for the labels."""
        low, high = np.nanmin(y), np.nanmax(y)
        room = (high - low) * (self.id_n > 0)
        return low - below * room, high + above * room

    def _scatter(
        self,
        ax: "Axes",
        x: np.ndarray,
        y: np.ndarray,
        sizes: np.ndarray,
        xlab: str,
        ylab: str,
        is_smoothed: bool = True,
        **defaults: Any,
    ) -> None:
        """Draw the points and their smooth, and label those of the greatest `sizes`."""
        defaults = {"ax": ax, "xlab": xlab, "ylab": ylab, "type": "p"} | defaults
        style = self.style | {name: value for name, value in defaults.items() if self.style[name] is None}
        draw(open_frame(x, y, style), x, y, style)
        shown = np.flatnonzero(np.isfinite(x) & np.isfinite(y))
        if is_smoothed and self.passes is not None:
            lines(*smooth_to_draw(x[shown], y[shown], self.passes), col=2, ax=ax)
        if self.id_n:
            extreme = _largest(sizes, shown, self.id_n)
            sides = 3 if style["type"] == "h" else np.where(x[extreme] > np.mean(ax.get_xlim()), 2, 4)
            labels = [self.cases.labels[row] for row in extreme]
            text(x[extreme], y[extreme], labels, pos=sides, offset=0.35, cex=self.cex_id, ax=ax)
            if style["type"] != "h":
                _keep_apart(list(ax.texts)[-len(extreme) :])


def _keep_apart(labels: list[Any]) -> None:
    """Move each label towards the middle height until it clears those before it."""
    placed: list[Any] = []
    for label in labels[:_MOST_NAMED]:
        step = label.get_size() / 2 * (1 if label.xy[1] < np.mean(label.axes.get_ylim()) else -1)
        while label.get_window_extent().count_overlaps(placed):
            label.xyann = label.xyann[0], label.xyann[1] + step
        placed.append(label.get_window_extent())


def _largest(sizes: np.ndarray, rows: np.ndarray, count: int) -> np.ndarray:
    """Return the `count` of `rows` that have the greatest sizes; of equals, the first."""
    if count < len(rows):
        rows = rows[sizes[rows] >= np.partition(sizes[rows], -count)[-count]]
    return rows[np.argsort(-sizes[rows], kind="stable")[:count]]


def _margin_note(ax: "Axes", level: float, x: float, y: float, is_above: bool) -> None:
    """Write a contour's level where it leaves the panel."""
    side: Any = (
        {"xytext": (-7, -2), "ha": "right", "va": "top"} if is_above else {"xytext": (3, 0), "va": "center"}
    )
    ax.annotate(
        f"{level:g}",
        (x, y),
        textcoords="offset points",
        annotation_clip=False,
        size=0.75 * FONT_SIZE,
        color="0.4",
        **side,
    )
