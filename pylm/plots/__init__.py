"""R's base graphics, as a thin layer over matplotlib, which is imported on first use."""

from pylm.plots.additions import abline, lines, matlines, points, polygon, segments, text, title
from pylm.plots.boxes import boxplot
from pylm.plots.colours import rgb
from pylm.plots.densities import density, densityPlot
from pylm.plots.device import par
from pylm.plots.files import dev_off, pdf, png
from pylm.plots.generic import hist, plot
from pylm.plots.legends import legend
from pylm.plots.quantiles import qqline, qqnorm
from pylm.plots.scatter import curve, pairs
from pylm.plots.smoothing import lowess

__all__ = [
    "abline",
    "boxplot",
    "curve",
    "density",
    "densityPlot",
    "dev_off",
    "hist",
    "legend",
    "lines",
    "lowess",
    "matlines",
    "pairs",
    "par",
    "pdf",
    "plot",
    "png",
    "points",
    "polygon",
    "qqline",
    "qqnorm",
    "rgb",
    "segments",
    "text",
    "title",
]
