"""Tables as Markdown, LaTeX and HTML, with R's digits and with the user's text kept as text."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from pylm.printing.text import escape

LATEX_ESCAPES = str.maketrans(
    {sign: "\\" + sign for sign in "&%$#_{}"}
    | {sign: rf"\text{word}{{}}" for sign, word in zip("<>|\\", ("less", "greater", "bar", "backslash"))}
    | {"^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "`": r"\textasciigrave{}"}
    # After the \\ that ends a row, a bare [ or * would be read as its argument.
    | {"[": "{[}", "]": "{]}", "*": "{*}"}
)
MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]|~$^@]")
MARKDOWN_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


class TextTable(NamedTuple):
    """A table whose cells are already written. `numeric` tells which columns are set flush right."""

    colnames: Sequence[str]
    columns: Sequence[Sequence[str]]
    rownames: Sequence[str] | None
    numeric: Sequence[bool]


class Exportable:
    """A result that has a table to export. A subclass writes `_export_table`.

    >>> from pylm.values.matrix import Matrix
    >>> print(Matrix([[1.5, 20]], ["a|b"], ["x", "y"]).to_markdown())
    |      |   x |   y |
    |:-----|----:|----:|
    | a\\|b | 1.5 |  20 |
    """

    __slots__ = ()

    def _export_table(self, digits: int | None) -> TextTable:
        """The cells as R prints them."""
        raise NotImplementedError

    def to_markdown(self, digits: int | None = None) -> str:
        """The table as Markdown, in the style with pipes."""
        return _tabulate(self._export_table(digits), "pipe", _markdown_text)

    def to_latex(self, digits: int | None = None, booktabs: bool = False) -> str:
        """The table as a LaTeX `tabular`, ruled with \\hline or for the booktabs package."""
        text = _tabulate(self._export_table(digits), "latex_raw", _latex_text)
        for rule in (r"\toprule", r"\midrule", r"\bottomrule") if booktabs else ():
            text = text.replace(r"\hline", rule, 1)
        return text

    def to_html(self, digits: int | None = None) -> str:
        """The table as an HTML `<table>`."""
        return _tabulate(self._export_table(digits), "html", str)  # tabulate escapes HTML itself


def stacked(tables: Mapping[str, TextTable]) -> TextTable:
    """Put tables one under the other, each row after its table's name. Some may lack the column of stars."""
    widest = max(tables.values(), key=lambda table: len(table.colnames))
    columns: list[list[str]] = [[] for _ in widest.colnames]
    rownames: list[str] = []
    for name, table in tables.items():
        rownames += [f"{name}: {row.strip()}" for row in table.rownames or ()]
        for column, cells in zip(columns, [*table.columns, [""] * len(table.rownames or ())]):
            column += cells
    return TextTable(widest.colnames, columns, rownames, widest.numeric)


def _latex_text(cell: str) -> str:
    return re.sub("-(?=-)", "-{}", cell.translate(LATEX_ESCAPES))  # two hyphens would merge into a dash


def _markdown_text(cell: str) -> str:
    return MARKDOWN_SIGNS.sub(r"\\\g<0>", cell).translate(MARKDOWN_ENTITIES)


def _tabulate(table: TextTable, style: str, protect: Callable[[str], str]) -> str:
    from tabulate import tabulate

    def cell(text: object) -> str:
        line = " ".join(str(text).strip().splitlines())
        return protect(line if line.isprintable() else escape(line))

    headers, columns = list(table.colnames), list(table.columns)
    alignments = ["right" if numeric else "left" for numeric in table.numeric]
    if table.rownames is not None:
        headers, columns, alignments = ["", *headers], [table.rownames, *columns], ["left", *alignments]
    rows = [list(map(cell, row)) for row in zip(*columns)]
    aligned = alignments if rows else None
    return tabulate(rows, list(map(cell, headers)), style, disable_numparse=True, colalign=aligned)
