"""R's values in Python: named vectors and matrices, factors, lists and tables."""

from pylm.values.anova_table import printCoefmat
from pylm.values.dimensions import colnames, dim, names, ncol, nrow, rownames, setNames, unname
from pylm.values.display import rprint
from pylm.values.ends import head, tail

__all__ = [
    "colnames",
    "dim",
    "head",
    "names",
    "ncol",
    "nrow",
    "printCoefmat",
    "rownames",
    "rprint",
    "setNames",
    "tail",
    "unname",
]
