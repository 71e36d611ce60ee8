"""R's values in Python: named vectors and matrices, factors, lists and tables."""

from pylm.values.anova_table import printCoefmat
from pylm.values.display import rprint

__all__ = ["printCoefmat", "rprint"]
