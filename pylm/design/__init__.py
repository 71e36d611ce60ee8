"""From a formula and data to a model frame and the columns of a model matrix."""

from pylm.design.missing import na_exclude, na_fail, na_omit, na_pass
from pylm.language.formula import as_formula, reformulate

__all__ = ["as_formula", "na_exclude", "na_fail", "na_omit", "na_pass", "reformulate"]
