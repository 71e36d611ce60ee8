"""Tell results apart by their components, since the folders that make some of them lie beside this one."""

from typing import Any

from pylm.errors import PylmError
from pylm.linear.model import LinearModel
from pylm.linear.multivariate import MultivariateModel
from pylm.models.model import Model
from pylm.values.anova_table import AnovaTable
from pylm.values.matrix import Matrix
from pylm.values.record import Record

_COMPONENTS = {
    "summary.lm": {"coefficients", "r.squared"},
    "summary.nls": {"coefficients", "sigma"},
    "htest": {"method", "p.value"},
    "durbinWatsonTest": {"r", "dw", "alternative"},
    "boot": {"t0", "t", "R"},
    "optim": {"par", "value", "counts", "convergence"},
}


def r_class(x: Any) -> str:
    """Return the class that R gives such a result, or else the name of its Python type."""
    if isinstance(x, LinearModel):
        return (
            "mlm"
            if isinstance(x, MultivariateModel)
            else "aov"
            if x.request.function.__name__ == "aov"
            else "lm"
        )
    if isinstance(x, Model):
        return "nls"
    if isinstance(x, AnovaTable):
        return "anova"
    if _has_columns(x, "Estimate", "Std. Error") and x.shape[1] == 4:
        return "coeftest"
    if isinstance(x, Record) and len(x):
        for name, components in _COMPONENTS.items():
            if components <= set(x.keys()):
                return name
        if all(_has_columns(part, "diff", "lwr", "upr", "p adj") for _, part in x.items()):
            return "TukeyHSD"
    return type(x).__name__


def _has_columns(x: Any, *names: str) -> bool:
    return isinstance(x, Matrix) and tuple(x.colnames or ())[: len(names)] == names


def chosen(function: str, methods: dict[str, Any], x: Any) -> Any:
    """Return the one of `methods` that serves `x`, or refuse."""
    if (kind := r_class(x)) not in methods:
        raise PylmError(
            f"No `{function}()` method for objects of class <{kind}>: it takes {', '.join(methods)}"
        )
    return methods[kind]
