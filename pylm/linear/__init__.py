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
from pylm.linear.selection.aliases import alias
from pylm.linear.selection.single_terms import add1, drop1, extractAIC
from pylm.linear.selection.stepping import step, stepAIC
from pylm.linear.summaries import summary_lm
from pylm.linear.variance.fit import aov
from pylm.linear.variance.summaries import summary_aov
from pylm.linear.variance.tables import model_tables
from pylm.linear.variance.tukey import TukeyHSD

__all__ = [
    "TukeyHSD",
    "add1",
    "alias",
    "aov",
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
    "model_tables",
    "predict_lm",
    "rstandard",
    "rstudent",
    "step",
    "stepAIC",
    "summary_aov",
    "summary_lm",
]
