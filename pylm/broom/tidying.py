"""`tidy`: a row for each term of a model, a table or a test."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from pylm.broom.recognising import chosen
from pylm.broom.tables import tidy_anova, tidy_durbin_watson, tidy_test, tidy_tukey
from pylm.errors import PylmError
from pylm.linear.multivariate import MultivariateModel
from pylm.models.intervals import wald_intervals
from pylm.models.model import method_of
from pylm.values.matrix import Matrix
from pylm.values.record import Record

_TESTS = ("estimate", "std.error", "statistic", "p.value")
_LIMITS = ("conf.low", "conf.high")


@method_of(Record, Matrix)
def tidy(
    x: Any,
    conf_int: bool = False,
    conf_level: float = 0.95,
    exponentiate: bool = False,
    *,
    intercept: bool = False,
    conf_method: str = "perc",
) -> pd.DataFrame:
    """Return a DataFrame with a row for each coefficient, term or comparison, or one row for a test.

    `conf_int` adds limits for coefficients, at `conf_level`; a test or `TukeyHSD` keeps its own.
    `exponentiate` applies to estimates and limits, `intercept` to `aov`, and `conf_method` to `Boot`.

    >>> from pylm import lm, tidy
    >>> from pylm.datasets import cars
    >>> tidy(lm("dist ~ speed", data=cars), conf_int=True).round(2)
              term  estimate  std.error  statistic  p.value  conf.low  conf.high
    0  (Intercept)    -17.58       6.76      -2.60     0.01    -31.17      -3.99
    1        speed      3.93       0.42       9.46     0.00      3.10       4.77
    """
    level = conf_level if conf_int else None
    methods = {
        "lm": lambda: _from_summary(x.summary(), level, complete=True),
        "mlm": lambda: _by_response(MultivariateModel.summary(x), lambda one: _from_summary(one, level)),
        "aov": lambda: tidy_anova(x.summary(intercept=intercept)[0]),
        "nls": lambda: _coefficients(x.summary().coef(), x.confint(level=level) if conf_int else None),
        "summary.lm": lambda: _from_summary(x, level),
        "summary.aov": lambda: _by_response(x, tidy_anova) if len(x) > 1 else tidy_anova(x[0]),
        "summary.nls": lambda: _from_summary(x, level),
        "coeftest": lambda: _coefficients(x, _own_limits(x, level)),
        "boot": lambda: _replicates(x, x.confint(level=level, type=conf_method) if conf_int else None),
        "optim": lambda: _parameters(x),
        "anova": lambda: tidy_anova(x),
        "htest": lambda: tidy_test(x),
        "durbinWatsonTest": lambda: tidy_durbin_watson(x),
        "TukeyHSD": lambda: tidy_tukey(x),
    }
    table = chosen("tidy", methods, x)()
    if exponentiate:
        with np.errstate(over="ignore"):
            for name in table.columns.intersection(["estimate", *_LIMITS]):
                table[name] = np.exp(table[name])
    return table


def _terms(names: Any, columns: dict[str, Any], limits: Any) -> pd.DataFrame:
    if limits is not None:
        columns |= zip(_LIMITS, np.reshape(np.asarray(limits), (-1, 2)).T)
    return pd.DataFrame({"term": pd.array(list(names or ()), dtype=str), **columns})


def _coefficients(tests: Matrix, limits: Any) -> pd.DataFrame:
    return _terms(tests.rownames, dict(zip(_TESTS, np.asarray(tests).T)), limits)


def _from_summary(summary: Any, level: float | None, complete: bool = False) -> pd.DataFrame:
    tests = summary.coef(complete=True) if complete else summary["coefficients"]
    if level is None:
        return _coefficients(tests, None)
    estimates, errors = np.asarray(tests).T[:2]
    return _coefficients(
        tests, wald_intervals(estimates, errors, tests.rownames or (), summary["df"][1], None, level)
    )


def _by_response(summaries: Any, tidy_one: Callable[[Any], pd.DataFrame]) -> pd.DataFrame:
    tables = {name.strip().removeprefix("Response "): tidy_one(one) for name, one in summaries.items()}
    return pd.concat(tables, names=["response"]).reset_index("response").reset_index(drop=True)


def _own_limits(tests: Any, level: float | None) -> Any:
    if level is not None and not hasattr(tests, "confint"):
        raise PylmError(
            "a bare table of coefficients has no degrees of freedom for 'conf_int': tidy the model"
        )
    return None if level is None else tests.confint(level=level)


def _replicates(boot: Any, limits: Any) -> pd.DataFrame:
    table = boot.summary()
    columns = {"statistic": "original", "bias": "bootBias", "std.error": "bootSE"}
    return _terms(table.rownames, {name: np.asarray(table[own]) for name, own in columns.items()}, limits)


def _parameters(minimum: Any) -> pd.DataFrame:
    values = np.atleast_1d(np.asarray(minimum["par"]))
    names = getattr(minimum["par"], "names", None) or [f"parameter{i + 1}" for i in range(len(values))]
    table = pd.DataFrame({"parameter": list(names), "value": values})
    if "hessian" in minimum:
        try:
            variances = np.linalg.inv(np.asarray(minimum["hessian"])).diagonal()
        except np.linalg.LinAlgError:
            raise PylmError(
                "the Hessian is singular, so there are no standard errors: leave out hessian=True"
            ) from None
        table["std.error"] = np.sqrt(np.where(variances < 0, np.nan, variances))
    return table
