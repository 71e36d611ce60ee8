"""Compare nonlinear models by their extra sums of squares (Bates and Watts 1988, section 3.10)."""

from typing import TYPE_CHECKING, Any

import numpy as np
from scipy import special

from pylm.errors import PylmError
from pylm.language.deparse import deparse
from pylm.models.comparison import comparable
from pylm.models.model import Model
from pylm.values.anova_table import AnovaTable
from pylm.values.missing import NA, undefined_as_nan

if TYPE_CHECKING:
    from pylm.nonlinear.model import NonlinearModel


def anova_nls(object: "NonlinearModel", *others: Any, test: str | None = None) -> AnovaTable:
    """Test each model against the one before it, by F whatever `test` says. Later ones may be linear.

    >>> from pylm import lm, nls
    >>> from pylm.datasets import Puromycin
    >>> curve = nls("rate ~ Vm * conc/(K + conc)", Puromycin, {"Vm": 200, "K": 0.1})
    >>> curve.anova(lm("rate ~ factor(conc)", Puromycin))["Res.Df"]
    [1] 21 17
    """
    models = comparable((object, *others), Model, "nls()")
    if len(models) == 1:
        raise PylmError(
            'anova is only defined for sequences of "nls" objects: pass a second fit to compare with'
        )
    df = np.array([float(model.df_residual) for model in models])
    squares = np.array([model.deviance() for model in models])
    df_change, change = -np.diff(df), -np.diff(squares)
    larger = np.arange(len(df_change)) + (df_change > 0)  # of each pair, the model with more parameters
    with np.errstate(all="ignore"):
        f_values = undefined_as_nan(change / df_change / (squares[larger] / df[larger]))
    p_values = undefined_as_nan(special.fdtrc(np.abs(df_change), df[larger], np.maximum(f_values, 0)))
    tie = df_change == 0
    change[tie], f_values[tie], p_values[tie] = 0, NA, NA
    pairs = {"Df": df_change + 0.0, "Sum Sq": change, "F value": f_values, "Pr(>F)": p_values}
    columns = {"Res.Df": df, "Res.Sum Sq": squares} | {
        name: np.append(NA, each) for name, each in pairs.items()
    }
    width = len(str(len(models)))
    lines = (f"Model {place:{width}}: {deparse(m.formula().expr)}" for place, m in enumerate(models, start=1))
    return AnovaTable(columns, None, ["Analysis of Variance Table\n", "\n".join(lines)])
