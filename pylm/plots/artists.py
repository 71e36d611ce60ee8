"""Subclasses of matplotlib's. This module imports matplotlib, so import it only where it is used."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import allow_rasterization
from matplotlib.lines import Line2D
from matplotlib.ticker import AutoLocator

from pylm.plots.ticks import axis_ticks

_FAR = 2**20  # pixels: further out than any picture reaches


class RoundTicks(AutoLocator):
    """Puts the ticks where R does, after a zoom too."""

    def tick_values(self, vmin: float, vmax: float) -> Any:
        """Return the ticks between two limits."""
        return axis_ticks(min(vmin, vmax), max(vmin, vmax))


class Crowd(Line2D):
    """Very many equal, opaque symbols. It holds them all, and renders one for each pixel that has any."""

    @allow_rasterization
    def draw(self, renderer: Any) -> None:
        """Render the symbols that no other hides."""
        if not self.get_visible():
            return
        points = np.asarray(self.get_xydata())
        across, up = np.floor(self.get_transform().transform(points) + 0.5).clip(-_FAR, _FAR).T
        is_hidden = pd.Index(across * 4 * _FAR + up).duplicated()
        seen = Line2D(*points[~is_hidden].T)
        seen.update_from(self)
        seen.draw(renderer)
