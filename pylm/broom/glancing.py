"""`glance`: one row for a whole model."""

from typing import Any

import numpy as np
import pandas as pd

from pylm.broom.recognising import chosen
from pylm.broom.tables import tidy_anova, tidy_durbin_watson, tidy_test
from pylm.linear.summaries import summary_lm
from pylm.models.model import method_of
from pylm.values.matrix import Matrix
from pylm.values.record import Record

Row = dict[str, Any]


@method_of(Record, Matrix)
def glance(x: Any) -> pd.DataFrame:
    """Return a DataFrame of one row that sums up a model, a summary, a comparison or a test.

    >>> from pylm import glance, lm
    >>> from pylm.datasets import cars
    >>> glance(lm("dist ~ speed", data=cars))[["r.squared", "sigma", "AIC", "nobs"]].round(3)
       r.squared  sigma      AIC  nobs
    0      0.651  15.38  419.157    50
    """
    methods = {
        "lm": lambda: _row(_explained(x.summary()) | _likelihood(x) | _sizes(x)),
        "aov": lambda: _row(_likelihood(x) | {"nobs": x.nobs(), "r.squared": summary_lm(x).r_squared}),
        "nls": lambda: _row({"sigma": x.sigma()} | _convergence(x["convInfo"]) | _likelihood(x) | _sizes(x)),
        "summary.lm": lambda: _row(_explained(x) | _sizes(x.fit)),
        "optim": lambda: _row(_effort(x)),
        "anova": lambda: _largest(tidy_anova(x)),
        "htest": lambda: tidy_test(x),
        "durbinWatsonTest": lambda: tidy_durbin_watson(x),
    }
    return chosen("glance", methods, x)()


def _row(cells: Row) -> pd.DataFrame:
    return pd.DataFrame([cells])


def _explained(summary: Any) -> Row:
    shares = {"r.squared": summary.r_squared, "adj.r.squared": summary.adj_r_squared, "sigma": summary.sigma}
    df = summary.df_model if summary.df_model > 0 else np.nan
    return shares | {"statistic": summary.f_value, "p.value": summary.f_pvalue, "df": df}


def _likelihood(model: Any) -> Row:
    return {
        "logLik": float(model.logLik()),
        "AIC": model.AIC(),
        "BIC": model.BIC(),
        "deviance": model.deviance(),
    }


def _sizes(model: Any) -> Row:
    return {"df.residual": model.df_residual, "nobs": model.nobs()}


def _convergence(report: Any) -> Row:
    return {"isConv": report["isConv"], "finTol": getattr(report, "finTol", np.nan)}


def _effort(minimum: Any) -> Row:
    counts = dict(zip(("function.count", "gradient.count"), np.asarray(minimum["counts"], dtype=float)))
    return {"value": minimum["value"], **counts, "convergence": minimum["convergence"]}


def _largest(models: pd.DataFrame) -> pd.DataFrame:
    """Describe the largest of the models compared. As in broom, a table of terms gives nothing."""
    if not {"rss", "df.residual"} <= set(models):
        return pd.DataFrame()
    largest = models.loc[models["df.residual"].idxmin()]
    return _row({"deviance": largest["rss"], "df.residual": largest["df.residual"]})
