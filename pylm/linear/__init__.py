"""Linear models: `lm` and its methods."""

from pylm.linear.fit import lm
from pylm.linear.influence import (
    cooks_distance,
    covratio,
    dfbeta,
    dfbetas,
    dffits,
    hatvalues,
    influence,
    influence_measures,
    lm_influence,
    rstandard,
    rstudent,
)
from pylm.linear.prediction import predict_lm
from pylm.linear.selection.single_terms import add1, drop1, extractAIC
from pylm.linear.selection.stepping import step, stepAIC
from pylm.linear.summaries import summary_lm

__all__ = [
    "add1",
    "cooks_distance",
    "covratio",
    "dfbeta",
    "dfbetas",
    "dffits",
    "drop1",
    "extractAIC",
    "hatvalues",
    "influence",
    "influence_measures",
    "lm",
    "lm_influence",
    "predict_lm",
    "rstandard",
    "rstudent",
    "step",
    "stepAIC",
    "summary_lm",
]
