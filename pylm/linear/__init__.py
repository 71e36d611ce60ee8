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
    lm_influence,
    rstandard,
    rstudent,
)
from pylm.linear.influence_table import influence_measures
from pylm.linear.prediction import predict_lm
from pylm.linear.summaries import summary_lm

__all__ = [
    "cooks_distance",
    "covratio",
    "dfbeta",
    "dfbetas",
    "dffits",
    "hatvalues",
    "influence",
    "influence_measures",
    "lm",
    "lm_influence",
    "predict_lm",
    "rstandard",
    "rstudent",
    "summary_lm",
]
