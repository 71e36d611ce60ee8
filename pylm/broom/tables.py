"""Tidy forms of tests and of tables of tests."""

import re
from typing import Any

import numpy as np
import pandas as pd

from pylm.files.names import make_names
from pylm.values.anova_table import AnovaTable

_ANOVA_COLUMNS = {
    "df": ("Df",),
    "df.residual": ("Res.Df",),
    "sumsq": ("Sum Sq", "Sum of Sq"),
    "meansq": ("Mean Sq",),
    "rss": ("RSS",),
    "statistic": ("F", "F value", "Chisq"),
    "p.value": ("Pr(>F)", "Pr(>Chi)", "Pr(>Chisq)"),
}
_RENAMED = {own: name for name, spellings in _ANOVA_COLUMNS.items() for own in spellings}


def tidy_anova(table: AnovaTable) -> pd.DataFrame:
    """Return a row for each term or model. A column that broom has no name for gets a syntactic one."""
    names = [_RENAMED.get(own, name) for own, name in zip(table.colnames, make_names(table.colnames))]
    columns = dict(zip(names, (np.asarray(column) for _, column in table.items())))
    heading = "\n".join(table.heading)
    if heading.startswith("\nLinear hypothesis"):
        return _restrictions(table, columns)
    # A long formula goes on over indented lines.
    models = re.findall(r"^Model +\d+: (.*(?:\n {4}.*)*)", heading, re.MULTILINE)
    labels = models if len(models) == len(table.rownames) else table.rownames
    return pd.DataFrame({"term": [re.sub(r" *\n +", " ", label).strip() for label in labels], **columns})


def _restrictions(table: Any, columns: dict[str, np.ndarray]) -> pd.DataFrame:
    """Return each restriction with the joint test. As in broom, `estimate` is left side less right."""
    sides = [line.rpartition("=") for line in table.heading[1 : 1 + len(table.value)]]
    return pd.DataFrame(
        {
            "term": [" ".join((left or right).split()) for left, _, right in sides],
            "null.value": pd.to_numeric([right.replace(" ", "") for *_, right in sides], errors="coerce")
            * 1.0,
            "estimate": np.asarray(table.value)[:, 0],
            "std.error": np.sqrt(np.asarray(table.vcov).diagonal()),
        }
        | {name: columns[name][-1] for name in ("statistic", "p.value", *columns)}
    )


def tidy_test(test: Any) -> pd.DataFrame:
    """Return one row for a hypothesis test."""
    parts = {name: part for name, part in test.items() if part is not None}
    estimates, parameters = (np.ravel(parts.get(name, ())).tolist() for name in ("estimate", "parameter"))
    row: dict[str, Any] = {}
    if len(estimates) == 1:
        row["estimate"] = estimates[0]
    elif "Two Sample t-test" in parts["method"]:
        row["estimate"] = estimates[0] - estimates[1]
    if len(estimates) > 1:
        row |= {f"estimate{number}": estimate for number, estimate in enumerate(estimates, 1)}
    if len(parameters) > 1:
        names = [name.replace("denom", "den") for name in make_names(parts["parameter"].names)]
        row |= zip(names, parameters)
    row |= {name: np.asarray(parts[name]).item() for name in ("statistic", "p.value") if name in parts}
    if len(parameters) == 1:
        row["parameter"] = parameters[0]
    row |= zip(("conf.low", "conf.high"), np.ravel(parts.get("conf.int", ())).tolist())
    row |= {name: parts[name].strip() for name in ("method", "alternative") if name in parts}
    return pd.DataFrame([row])


def tidy_durbin_watson(test: Any) -> pd.DataFrame:
    """Return a row for each lag of car's `durbinWatsonTest`."""
    names = {"statistic": "dw", "p.value": "p", "autocorrelation": "r"}
    columns = {name: np.ravel(np.asarray(test[own])) for name, own in names.items() if own in test}
    return pd.DataFrame(columns | {"method": "Durbin-Watson Test", "alternative": test["alternative"]})


def tidy_tukey(comparisons: Any) -> pd.DataFrame:
    """Return a row for each pair of levels of each term."""
    names = ("estimate", "conf.low", "conf.high", "adj.p.value")
    tables = [
        pd.DataFrame(
            {"term": term, "contrast": list(pairs.rownames), "null.value": 0.0}
            | dict(zip(names, np.asarray(pairs).T))
        )
        for term, pairs in comparisons.items()
    ]
    return pd.concat(tables, ignore_index=True)
