"""Linear models: `lm` and its methods."""

from pylm.linear.fit import lm
from pylm.linear.prediction import predict_lm
from pylm.linear.summaries import summary_lm

__all__ = ["lm", "predict_lm", "summary_lm"]
