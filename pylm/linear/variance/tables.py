"""`model_tables`: the effects or the means of the terms of an `aov` fit."""

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from pylm.errors import PylmError, match_choice, suggestion, warn
from pylm.linear.variance.fit import VarianceModel, variance_model
from pylm.linear.variance.projections import cell_means, factor_terms
from pylm.models.model import method_of
from pylm.printing.matrices import format_matrix
from pylm.printing.numbers import format_numbers
from pylm.printing.rounding import zapsmall
from pylm.printing.vectors import format_vector
from pylm.settings import checked_digits
from pylm.values.labels import locate
from pylm.values.printable import Printable
from pylm.values.record import Record
from pylm.values.vector import Vector

_GRAND_MEAN = "Grand mean"


class CellTable(Printable):
    """An array with an axis for each factor. `table["a", "x"]` is a cell, and numpy takes the whole."""

    def __init__(self, values: np.ndarray, levels: Mapping[str, Sequence[str]]) -> None:
        self.values = values.reshape([len(each) for each in levels.values()], order="F")
        self.levels = levels

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.array(self.values, dtype=dtype)

    def __getitem__(self, key: Any) -> Any:
        keys = key if type(key) is tuple else (key,)
        if len(keys) != len(self.levels):
            raise PylmError(
                f"incorrect number of dimensions: give a level of each of {', '.join(self.levels)}"
            )
        return self.values[tuple(map(locate, self.levels.values(), keys))].copy()

    def to_pandas(self) -> pd.Series:
        """A Series with a level of its index for each factor."""
        index = pd.MultiIndex.from_product(list(self.levels.values()), names=list(self.levels))
        return pd.Series(self.values.flatten(), index if index.nlevels > 1 else index.get_level_values(0))

    def format(self, digits: int | None = None) -> str:
        """Return R's printed text: rounded at the place where the largest value keeps `digits`."""
        values = self.values.ravel()
        cells = np.array(format_numbers(zapsmall(values, checked_digits(digits))), dtype=object)
        cells = np.where(np.isnan(values), "  ", cells).reshape(self.values.shape)
        (title, levels), *others = self.levels.items()
        if not others:
            return f"{title}\n{format_vector(cells, levels, quote=False)}"
        (across, columns), *layers = others
        texts = []
        for backwards in itertools.product(*(range(len(each)) for _, each in layers[::-1])):
            text = format_matrix(cells.T[backwards].T, levels, columns, (title, across), quote=False)
            where = ", ".join(f"{name} = {each[i]}" for (name, each), i in zip(layers, backwards[::-1]))
            texts.append(f", , {where}\n\n{text}\n" if layers else text)
        return "\n".join(texts)

    def format_with(self, sizes: "CellTable", digits: int) -> str:
        """Return R's printed text for an unbalanced design, with the size of each cell under its value."""
        title, levels = next(iter(self.levels.items()))
        if self.values.ndim == 1:
            return format_matrix([self.values, sizes.values], ["", "rep"], levels, digits=digits)
        rows = [label for level in levels for label in (level, "rep")]
        values = np.array([self.values, sizes.values]).ravel(order="F")
        return CellTable(values, {**self.levels, title: rows}).format(digits)


class ModelTables(Record):
    """What `model_tables` returns: `tables`, the replications `n`, and perhaps the standard errors `se`."""

    def __init__(self, components: Mapping[str, Any], kind: str) -> None:
        super().__init__(components)
        self._kind = kind

    def format(self, digits: int | None = None, *args: Any, **arguments: Any) -> str:
        """Return R's printed text."""
        digits, sizes = 4 if digits is None else checked_digits(digits), self["n"]
        lines = [f"Tables of {self._kind}"]
        for name, table in self["tables"].items():
            if name == _GRAND_MEAN:
                lines += [name, format_vector([table], [""])]
            else:
                is_balanced = isinstance(sizes, Vector)
                lines += [
                    "",
                    f" {name} ",
                    table.format(digits) if is_balanced else table.format_with(sizes[name], digits),
                ]
        if "se" in self:
            errors = [error for _, error in self["se"].items()]
            cells = np.array([format_numbers(errors, digits), format_numbers(sizes)], dtype=object)
            lines += [
                "",
                "Standard errors " + ("for differences of means" if self._kind == "means" else "of effects"),
            ]
            lines.append(format_matrix(cells, ["", "replic."], sizes.names, quote=False, right=True))
        return "\n".join(lines)


@method_of(VarianceModel)
def model_tables(x: Any, type: str = "effects", se: bool = False, cterms: Any = None) -> ModelTables:
    """Tabulate the "effects" or the "means" of the terms `cterms`, or of all that are made of factors.

    With `se`, a balanced design gets the standard errors of an effect, or of a difference of two means.

    >>> from pylm import aov, model_tables
    >>> from pylm.datasets import PlantGrowth
    >>> model_tables(aov("weight ~ group", data=PlantGrowth), "means")["tables"]["group"]
    group
     ctrl  trt1  trt2
    5.032 4.661 5.526
    """
    fit, kind = variance_model(x, "model_tables"), match_choice("type", type, ("effects", "means"))
    terms = factor_terms(fit)
    asked = list(terms) if cterms is None else [str(label) for label in np.ravel(cterms)]
    if unknown := [label for label in asked if label not in terms]:
        raise PylmError(
            f"'cterms' argument must match terms in model object: '{unknown[0]}' is no term of factors."
            + suggestion(unknown[0], terms)
        )
    cells = {label: cell_means(fit, terms[label], with_margins=kind == "means") for label in asked}
    tables: dict[str, Any] = {}
    if kind == "means" and fit.frame.terms.has_intercept:
        tables[_GRAND_MEAN] = float(fit.triangle.effects[0, 0] / fit.triangle.r[0, 0])
    tables |= {label: CellTable(each.values, each.levels) for label, each in cells.items()}
    components: dict[str, Any] = {"tables": Record(tables)}
    if all(each.sizes.min() == each.sizes.max() for each in cells.values()):
        sizes = [each.sizes[0] for each in cells.values()]
        components["n"] = Vector(np.array(sizes), list(cells))
        if se:
            errors = [fit.scale() * math.sqrt((2 if kind == "means" else 1) / size) for size in sizes]
            components["se"] = Record(dict(zip(cells, errors)))
    else:
        components["n"] = Record({label: CellTable(each.sizes, each.levels) for label, each in cells.items()})
        if se:
            warn("the design is unbalanced, so no one standard error serves a term: see TukeyHSD() or vcov()")
    return ModelTables(components, kind)
