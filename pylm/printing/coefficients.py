"""Tables of estimates and tests with significance stars: R's `printCoefmat`."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from pylm.errors import PylmError
from pylm.printing.matrices import format_text_columns
from pylm.printing.notation import nonfinite_text
from pylm.printing.numbers import EPSILON, format_number, format_numbers, format_pvalues
from pylm.printing.rounding import round_each, zapsmall
from pylm.printing.text import pad, sQuote, strwrap
from pylm.settings import current, shown_digits

STAR_LIMITS = (0.001, 0.01, 0.05, 0.1)
STARS = ("***", "**", "*", ".", " ")
LEGEND_OPENING = "---\nSignif. codes:  "

Column = list[float]
Positions = Sequence[int]


def format_coefmat(
    values: Any,
    rownames: Sequence[str] | None,
    colnames: Sequence[str] | None,
    digits: int | None = None,
    signif_stars: bool | None = None,
    signif_legend: bool | None = None,
    dig_tst: int | None = None,
    cs_ind: Positions | None = None,
    tst_ind: Positions | None = None,
    zap_ind: Positions = (),
    P_values: bool | None = None,
    has_Pvalue: bool | None = None,
    eps_Pvalue: float = EPSILON,
    na_print: str = "NA",
    quote: bool = False,
    right: bool = True,
    **arguments: Any,
) -> str:
    """The text that R's `printCoefmat` prints, less the final newline. Columns count from 0.

    `cs_ind` are the columns of estimates and standard errors, which share their decimals, `tst_ind` those of
    test statistics, and `zap_ind` those in which negligible numbers become 0. Give `()` for none.

    >>> print(format_coefmat([[1.5, 0.5, 3, 0.02]], ["x"], ["Estimate", "SE", "t", "Pr(>|t|)"]))
      Estimate  SE t Pr(>|t|)
    x      1.5 0.5 3     0.02 *
    ---
    Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
    """
    columns = np.asarray(values, dtype=np.float64).T.tolist()
    if has_Pvalue is None:
        has_Pvalue = len(columns) >= 4 and colnames is not None and colnames[-1][:3] in ("Pr(", "p-v")
    if P_values and not has_Pvalue:
        raise PylmError("'P.values' is TRUE, but 'has.Pvalue' is not")
    if has_Pvalue and not (current.show_coef_Pvalues if P_values is None else P_values):
        columns, has_Pvalue = columns[:-1], False
    cells = coefficient_cells(
        columns, has_Pvalue, digits, dig_tst, cs_ind, tst_ind, zap_ind, eps_Pvalue, na_print
    )
    labels = None if colnames is None else list(colnames[: len(columns)])
    is_starred = has_Pvalue and (current.show_signif_stars if signif_stars is None else signif_stars)
    is_starred = is_starred and any(p < STAR_LIMITS[-1] for p in columns[-1])
    if is_starred:
        cells.append(pad(significance_stars(columns[-1])))
        labels = labels and [*labels, ""]
    text = format_text_columns(cells, rownames, labels, quote=quote, right=right, **arguments)
    return f"{text}\n{significance_legend()}" if is_starred and signif_legend in (None, True) else text


def coefficient_cells(
    columns: list[Column],
    has_Pvalue: bool,
    digits: int | None = None,
    dig_tst: int | None = None,
    cs_ind: Positions | None = None,
    tst_ind: Positions | None = None,
    zap_ind: Positions = (),
    eps_Pvalue: float = EPSILON,
    na_print: str = "NA",
) -> list[list[str]]:
    """The columns of a coefficient table as text. The arguments are those of `format_coefmat`.

    >>> coefficient_cells([[1.23412], [0.5], [2.46824]], False, digits=3)
    [['1.23'], ['0.50'], ['2.47']]
    """
    digits = shown_digits(digits, 2)
    dig_tst = max(1, min(5, digits - 1)) if dig_tst is None else dig_tst
    n_plain = len(columns) - has_Pvalue
    n_estimates = n_plain - (1 if tst_ind is None else len(tst_ind))
    tests = [n_estimates] if tst_ind is None else tst_ind
    estimates = range(n_estimates) if cs_ind is None else cs_ind
    if len(estimates) > n_estimates or not all(0 <= j < len(columns) for j in (*estimates, *tests, *zap_ind)):
        raise PylmError(f"wrong k / cs.ind: the columns named do not fit a table of {len(columns)}")
    columns = [zapsmall(column, digits) if j in zap_ind else column for j, column in enumerate(columns)]
    cells: dict[int, list[str]] = {}
    _write_together(cells, columns, estimates, None, digits)
    _write_together(cells, columns, tests, dig_tst, digits)
    for j in range(n_plain):
        if j not in cells:
            cells[j] = format_numbers(columns[j], digits)
    _restore_small_numbers(cells, columns, [j for j in range(n_plain) if j not in tests], digits)
    if has_Pvalue:
        cells[n_plain] = format_pvalues(columns[-1], dig_tst, eps_Pvalue)
    return [
        [text if x == x else nonfinite_text(x, na_print) for x, text in zip(column, cells[j])]
        for j, column in enumerate(columns)
    ]


def _write_together(
    cells: dict[int, list[str]], columns: list[Column], chosen: Positions, decimals: int | None, digits: int
) -> None:
    """Write some columns in one notation, rounded by default so that the smallest keeps `digits`."""
    numbers = [x for j in chosen for x in columns[j]]
    if decimals is None:
        sizes = [abs(x) for x in numbers if x - x == 0]
        if not sizes:
            cells.update({j: [""] * len(columns[j]) for j in chosen})
            return
        decimals = max(1, digits - 1 - math.floor(math.log10(min(filter(None, sizes), default=1))))
    texts = format_numbers(round_each(numbers, decimals), digits)
    for place, j in enumerate(chosen):
        cells[j] = texts[place * len(columns[j]) : (place + 1) * len(columns[j])]


def _restore_small_numbers(
    cells: dict[int, list[str]], columns: list[Column], chosen: Positions, digits: int
) -> None:
    """Write afresh any number that is not zero but has come to look it."""
    lost = [
        (j, i)
        for j in chosen
        for i, (x, text) in enumerate(zip(columns[j], cells[j]))
        if -1 < x < 1 and x and not float(text)
    ]
    if lost:
        for (j, i), text in zip(lost, format_numbers([columns[j][i] for j, i in lost], max(1, digits - 1))):
            cells[j][i] = text


def significance_stars(p_values: Sequence[float]) -> list[str]:
    """The stars for each p-value; nothing for a missing one.

    >>> significance_stars([0.001, 0.07, float("nan")])
    ['***', '.', '']
    """
    if any(p < 0 or p > 1 for p in p_values):
        raise PylmError("'x' must be between 0 and 1: the last column does not hold p-values")
    return [STARS[bisect_left(STAR_LIMITS, p)] if p == p else "" for p in p_values]


def legend_text(limits: Sequence[float], symbols: Sequence[str]) -> str:
    """The key to symbols that stand for the ranges between 0, `limits` and 1.

    >>> legend_text([0.5], ["-", "+"])
    '0 ‘-’ 0.5 ‘+’ 1'
    """
    bounds = [format_number(bound) for bound in (0, *limits, 1)]
    return " ".join([*(f"{bound} {sQuote(symbol)}" for bound, symbol in zip(bounds, symbols)), bounds[-1]])


def significance_legend() -> str:
    """The two or more lines under a table with stars.

    >>> print(significance_legend())
    ---
    Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
    """
    return _legend(current.width, current.scipen, current.useFancyQuotes, current.digits)


@lru_cache(maxsize=8)
def _legend(width: int, *other_options: object) -> str:
    key = legend_text(STAR_LIMITS, STARS)
    pieces = strwrap(key, width - 2, prefix="  ") if width < len(key) else [key]
    # R fills the lines by bytes, and allows for the extra bytes of the curly quotes.
    room = width + 4 + max(len(piece.encode()) - len(piece) for piece in pieces)
    text, used = LEGEND_OPENING, len(LEGEND_OPENING)
    for piece in pieces:
        if used + len(piece.encode()) > room:
            text, used = text + "\n", 0
        text, used = text + piece, used + len(piece.encode())
    return text
