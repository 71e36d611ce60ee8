"""Tell results apart: by class, or by components for those made in the folders beside this one."""

from typing import Any

from pylm.errors import PylmError
from pylm.linear.model import LinearModel
from pylm.linear.multivariate import MultivariateModel
from pylm.linear.summaries import LinearSummary
from pylm.linear.variance.fit import VarianceModel
from pylm.linear.variance.summaries import VarianceSummary
from pylm.linear.variance.tukey import TukeyComparisons
from pylm.models.wald import T_COLUMNS, Z_COLUMNS
from pylm.nonlinear.model import NonlinearModel
from pylm.nonlinear.summaries import NonlinearSummary
from pylm.values.anova_table import AnovaTable
from pylm.values.matrix import Matrix
from pylm.values.record import Record

# A class comes before its bases.
_CLASSES = {
    MultivariateModel: "mlm",
    VarianceModel: "aov",
    LinearModel: "lm",
    NonlinearModel: "nls",
    LinearSummary: "summary.lm",
    VarianceSummary: "summary.aov",
    NonlinearSummary: "summary.nls",
    AnovaTable: "anova",
    TukeyComparisons: "TukeyHSD",
}
_COMPONENTS = {
    "htest": {"method", "p.value"},
    "durbinWatsonTest": {"r", "dw", "alternative"},
    "boot": {"t0", "t", "R"},
    "optim": {"par", "value", "counts", "convergence"},
}


def r_class(x: Any) -> str:
    """Return the class that R gives such a result, or else the name of its Python type."""
    for kind, name in _CLASSES.items():
        if isinstance(x, kind):
            return name
    if isinstance(x, Matrix) and tuple(x.colnames or ()) in (tuple(T_COLUMNS), tuple(Z_COLUMNS)):
        return "coeftest"
    if isinstance(x, Record):
        for name, components in _COMPONENTS.items():
            if components <= set(x.keys()):
                return name
    return type(x).__name__


def chosen(function: str, methods: dict[str, Any], x: Any) -> Any:
    """Return the one of `methods` that serves `x`, or refuse."""
    if (kind := r_class(x)) not in methods:
        raise PylmError(
            f"No `{function}()` method for objects of class <{kind}>: it takes {', '.join(methods)}"
        )
    return methods[kind]
