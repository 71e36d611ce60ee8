"""Tests of association between paired samples."""

import math
from typing import Any

import numpy as np
from scipy import special

from pylm.base.covariance import METHODS, cor
from pylm.base.ordering import tie_sizes
from pylm.errors import PylmError, match_choice, warn
from pylm.inference.classical.rank_laws import kendall_tail, spearman_tail
from pylm.inference.classical.result import HypothesisTest, confidence_interval
from pylm.inference.classical.samples import complete_pairs, formula_call, given_samples, paired_samples
from pylm.inference.classical.sides import checked_alternative, checked_level, limits, p_value
from pylm.values.missing import NA

# For each method: its title, and the names of the estimate and of the value tested.
WORDS = {
    "pearson": ("Pearson's product-moment correlation", "cor", "correlation"),
    "kendall": ("Kendall's rank correlation tau", "tau", "tau"),
    "spearman": ("Spearman's rank correlation rho", "rho", "rho"),
}
# The numbers of pairs up to which a p-value is exact: by default for Kendall's test, and at most.
KENDALL_EXACT, KENDALL_MOST, SPEARMAN_MOST = 49, 500, 1290

# A statistic by name, and the chances of one at most and at least as far towards positive association.
Evidence = tuple[dict[str, float], float, float]


def cor_test(
    x: Any = None,
    y: Any = None,
    alternative: str = "two.sided",
    method: str = "pearson",
    exact: bool | None = None,
    conf_level: float = 0.95,
    continuity: bool = False,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
) -> HypothesisTest:
    """Test whether two vectors, or the variables of "~ x + y", are correlated; incomplete pairs are dropped.

    `method` is "pearson", "kendall" or "spearman". The last two have `exact` p-values if nothing ties, and
    otherwise large-sample ones, with a correction if `continuity`.

    >>> from pylm import cor_test
    >>> round(cor_test([1, 2, 3, 4, 5], [1, 3, 2, 5, 4], method="kendall").p_value, 4)
    0.2333
    """
    alternative, method = checked_alternative(alternative), match_choice("method", method, METHODS)
    call = formula_call(x, y, formula, data, subset)
    samples = given_samples("cor_test", x, y) if call is None else paired_samples(call)
    if samples.y is None:
        raise PylmError('argument "y" is missing: give two vectors, or a formula "~ x + y"')
    x, y = complete_pairs(samples.x, samples.y)
    n, is_pearson = len(x), method == "pearson"
    if n < 2 + is_pearson:
        raise PylmError(f"not enough finite observations: there are {n} complete pairs")
    r = cor(x, y, method=method)
    if is_pearson:
        statistic, below, above = _by_t(r, n)
    else:
        statistic, below, above = (_kendall if method == "kendall" else _spearman)(r, x, y, exact, continuity)
    title, estimated, tested = WORDS[method]
    components = {
        "statistic": statistic,
        "parameter": {"df": n - 2} if is_pearson else None,
        "p.value": p_value(alternative, below, above) if r == r else NA,
        "estimate": {estimated: r},
        "null.value": {tested: 0.0},
        "alternative": alternative,
        "method": title,
        "data.name": samples.name,
    }
    if is_pearson and n > 3:
        components["conf.int"] = _fisher_interval(r, n, alternative, checked_level(conf_level))
    return HypothesisTest(components)


def _by_t(r: float, n: int) -> Evidence:
    t = math.copysign(math.inf, r) if abs(r) >= 1 else r * math.sqrt((n - 2) / (1 - r * r))
    return {"t": t}, special.stdtr(n - 2, t), special.stdtr(n - 2, -t)


def _fisher_interval(r: float, n: int, alternative: str, level: float) -> Any:
    def limit_at(p: float) -> float:
        return np.tanh(np.arctanh(r) + special.ndtri(p) / math.sqrt(n - 3)) if 0 < p < 1 else 2 * p - 1

    with np.errstate(all="ignore"):
        return confidence_interval(*limits(alternative, level, limit_at), level)


def _can_be_exact(is_wanted: bool, *sizes: np.ndarray) -> bool:
    if is_wanted and any(each.max() > 1 for each in sizes):
        warn("Cannot compute exact p-value with ties")
        return False
    return is_wanted


def _spearman(r: float, x: np.ndarray, y: np.ndarray, exact: bool | None, continuity: bool) -> Evidence:
    if r != r:
        return {"S": NA}, NA, NA
    n = len(x)
    expected = (n**3 - n) / 6
    s = expected * (1 - r)
    if _can_be_exact(exact is None or bool(exact), tie_sizes(x), tie_sizes(y)) and n <= SPEARMAN_MOST:
        whole = round(s)
        return {"S": s}, spearman_tail(whole, n, lower=False), spearman_tail(whole, n, lower=True)
    return {"S": s}, *_by_t(1 - s / (expected + bool(continuity)), n)[1:]


def _kendall(r: float, x: np.ndarray, y: np.ndarray, exact: bool | None, continuity: bool) -> Evidence:
    if r != r:
        return {"T": NA}, NA, NA
    n, sizes = len(x), (tie_sizes(x).astype(float), tie_sizes(y).astype(float))
    if _can_be_exact(n <= KENDALL_EXACT if exact is None else bool(exact), *sizes):
        if n > KENDALL_MOST:
            raise PylmError(f"an exact p-value is limited to {KENDALL_MOST} pairs: pass exact=False")
        concordant = round((r + 1) * n * (n - 1) / 4)
        return {"T": float(concordant)}, kendall_tail(concordant, n, True), kendall_tail(concordant, n, False)
    # The variance of the score with ties is from Kendall (1970, Rank Correlation Methods, chapter 4).
    pairs, triples = n * (n - 1), n * (n - 1) * (n - 2)
    untied_pairs = [pairs - float(t @ (t - 1)) for t in sizes]
    untied_triples = [triples - float(t @ ((t - 1) * (t - 2))) for t in sizes]
    spread = math.prod(untied_pairs) / (2 * pairs) + (
        math.prod(untied_triples) / (9 * triples) if n > 2 else 0
    )
    score = round(r * math.sqrt(math.prod(untied_pairs)) / 2)
    z = (score - bool(continuity) * int(np.sign(score))) / math.sqrt(spread)
    return {"z": z}, special.ndtr(z), special.ndtr(-z)
