"""The summary of an `aov` fit: a table of sequential F tests for each response."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from pylm.linear.analysis import effects_by_term, f_tests
from pylm.linear.checks import linear_model
from pylm.linear.model import LinearModel
from pylm.linear.variance.projections import term_name
from pylm.linear.variance.splitting import split_terms
from pylm.printing.text import pad, widest
from pylm.settings import shown_digits
from pylm.values.anova_table import AnovaTable
from pylm.values.export import Exportable, TextTable, stacked
from pylm.values.record import Record


class PaddedTable(AnovaTable):
    """A table whose row names end in spaces, as R's do here. A row is found with or without them."""

    def __getitem__(self, key: Any) -> Any:
        if type(key) is tuple and len(key) == 2:
            padded = {name.rstrip(): name for name in self.rownames}
            if isinstance(rows := key[0], str):
                key = padded.get(rows, rows), key[1]
            elif isinstance(rows, list):
                key = [padded.get(row, row) for row in rows], key[1]
        return super().__getitem__(key)

    def to_pandas(self) -> pd.DataFrame:
        """A DataFrame of a copy of the columns, whose index has no padding."""
        return super().to_pandas().rename(index=str.strip)


class VarianceSummary(Record, Exportable):
    """A table for each response: `summary(fit)[0]` is the first, or only, one."""

    def __init__(self, tables: Mapping[str, PaddedTable], note: str) -> None:
        super().__init__(tables)
        self._note = note

    def format(
        self,
        digits: int | None = None,
        symbolic_cor: bool = False,
        signif_stars: bool | None = None,
        **arguments: Any,
    ) -> str:
        """Return R's printed text. Further arguments are those of `printCoefmat`."""
        if len(self) == 1:
            lines = [self[0].format(shown_digits(digits), signif_stars, **arguments)]
        else:
            lines = [
                f"{name} :\n{table.format(digits, signif_stars, **arguments)}\n"
                for name, table in self.items()
            ]
        return "\n".join(lines + [self._note] * bool(self._note))

    def to_pandas(self) -> pd.DataFrame:
        """The table as a DataFrame; for several responses, one under the other."""
        tables = {name.removeprefix(" Response "): table.to_pandas() for name, table in self.items()}
        return pd.concat(tables) if len(tables) > 1 else tables.popitem()[1]

    def _export_table(self, digits: int | None) -> TextTable:
        if len(self) == 1:
            return self[0]._export_table(shown_digits(digits))
        return stacked(
            {name.removeprefix(" Response "): one._export_table(digits) for name, one in self.items()}
        )


def summary_aov(
    object: LinearModel,
    intercept: bool = False,
    split: Mapping[str, Mapping[str, Any]] | None = None,
    expand_split: bool = True,
    keep_zero_df: bool = True,
) -> VarianceSummary:
    """Test each term after those before it. `summary_lm` gives the coefficients instead.

    `split` names parts of terms by the numbers, from 1, of their contrasts: `{"dose": {"linear": 1}}`. With
    `expand_split` their interactions are split too. A wholly aliased part has a row if `keep_zero_df`.

    >>> from pylm import lm, summary_aov
    >>> summary_aov(lm("y ~ g", {"y": [1, 3, 4, 7], "g": ["a", "a", "b", "b"]}))
                Df Sum Sq Mean Sq F value Pr(>F)
    g            1  12.25   12.25   3.769  0.192
    Residuals    2   6.50    3.25
    """
    fit = linear_model(object, "summary_aov")
    parts = {} if split is None else split_terms(fit, split, expand_split)
    assign, kept = fit.design.plan.assign, fit.triangle.kept
    rows: list[tuple[str, np.ndarray]] = []
    for term, effects in effects_by_term(fit).items():
        rows.append((label := term_name(fit, term), effects))
        for name, mask in parts.get(term, {}).items():
            own = effects[mask[kept[assign[kept] == term] - np.searchsorted(assign, term)]]
            rows += [(f"  {label}: {name}", own)] * bool(len(own) or keep_zero_df)
    has_residuals = fit.df_residual > 0
    labels = [label for label, _ in rows] + ["Residuals"] * has_residuals
    first = int(labels[:1] == ["(Intercept)"] and not intercept)
    labels, tables = pad(labels[first:], widest(labels)), {}
    for j, name in enumerate(_table_names(fit)):
        columns = f_tests(fit, [effects for _, effects in rows[first:]], j)
        if not has_residuals:
            columns = {name: column[:-1] for name, column in list(columns.items())[:3]}
        tables[name] = PaddedTable(columns, labels)
    return VarianceSummary(tables, fit.frame.rows.deletion_note())


def _table_names(fit: LinearModel) -> list[str]:
    if (count := fit.errors.shape[1]) == 1:
        return [""]
    names: list[str] = []
    for j, given in enumerate(fit.response_names or [""] * count):
        name = f" Response {given or j + 1}"
        names.append(name + f".{j}" * (name in names))
    return names
