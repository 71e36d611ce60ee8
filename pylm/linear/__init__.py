"""Linear models: `lm` and its methods."""

from pylm.linear.fit import lm
from pylm.linear.influence import cooks_distance, hatvalues, rstandard, rstudent
from pylm.linear.prediction import predict_lm
from pylm.linear.summaries import summary_lm

__all__ = ["cooks_distance", "hatvalues", "lm", "predict_lm", "rstandard", "rstudent", "summary_lm"]
