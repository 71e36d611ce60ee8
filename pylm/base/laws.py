"""The mathematics of the normal, t, F and chi-squared distributions, on arrays of valid parameters.

Each law has a log density, a tail area, the log of a tail area too small for a float, and a quantile.
"""

from typing import Any

import numpy as np
from scipy import special

from pylm.base.far_tails import log_beta_tail, log_gamma_tail, positive_root
from pylm.errors import PylmError

LOG_SQRT_2PI = 0.9189385332046728
LOG_SMALLEST_AREA = -650.0
# Past this many degrees of freedom R takes the quantiles of F from its chi-squared limit.
MANY_DEGREES = 4e5
# Past this noncentrality scipy's series take minutes, or lose their digits.
MOST_NONCENTRAL = {"nct": 300, "ncx2": 1e6, "ncf": 1e6}


def anywhere(condition: Any) -> bool:
    """Say whether any element is true; for one or a few, this is much quicker than numpy's `any`."""
    return bool(np.count_nonzero(condition) if condition.ndim else condition)


class Law:
    """A continuous distribution on the positive numbers, or with `signed` on all numbers."""

    signed = False
    valid: Any  # where the parameters are allowed

    def log_density(self, x: Any) -> Any:
        raise NotImplementedError

    def tail(self, x: Any, lower: bool) -> Any:
        raise NotImplementedError

    def quantile(self, p: Any, lower: bool) -> Any:
        raise NotImplementedError

    def log_far_tail(self, x: Any, lower: bool) -> Any:
        return np.log(self.tail(x, lower))

    def log_tail(self, x: Any, lower: bool) -> Any:
        area = self.tail(x, lower)
        result = np.where(area < 0.5, np.log(area), np.log1p(-self.tail(x, not lower)))
        far = result < LOG_SMALLEST_AREA
        if anywhere(far):
            refined = self.log_far_tail(x, lower)
            result = np.where(far & np.isfinite(refined), refined, result)
        return result

    def quantile_of_log(self, log_p: Any, lower: bool) -> Any:
        near_one = self.quantile(-np.expm1(log_p), not lower)
        result = np.where(log_p < -0.7, self.quantile(np.exp(log_p), lower), near_one)
        far = (log_p < LOG_SMALLEST_AREA) & (log_p > -np.inf)
        return np.where(far, self.far_quantile(log_p, lower), result) if anywhere(far) else result

    def far_quantile(self, log_p: Any, lower: bool) -> Any:
        sign = -1.0 if self.signed and lower else 1.0
        rising = lower and not self.signed
        return sign * positive_root(
            lambda x: (self.log_tail(sign * x, lower) < log_p) == rising, np.shape(self.tail(log_p, lower))
        )


class Normal(Law):
    """The normal distribution; with no spread, all its mass is at the mean."""

    signed = True

    def __init__(self, mean: Any, sd: Any) -> None:
        self.mean, self.sd = mean, sd
        self.valid = sd >= 0

    def _score(self, x: Any, lower: bool) -> Any:
        score = (x - self.mean) / self.sd
        if anywhere(np.isnan(score)):
            beyond = np.where(x < self.mean, -np.inf, np.inf)
            score = np.where(np.isnan(score) & ~np.isnan(x - self.mean), beyond, score)
        return score if lower else -score

    def log_density(self, x: Any) -> Any:
        score = self._score(x, True)
        at_point = np.where(x == self.mean, np.inf, -np.inf)
        return np.where(self.sd == 0, at_point, -(0.5 * score * score + (LOG_SQRT_2PI + np.log(self.sd))))

    def tail(self, x: Any, lower: bool) -> Any:
        return special.ndtr(self._score(x, lower))

    def log_tail(self, x: Any, lower: bool) -> Any:
        return special.log_ndtr(self._score(x, lower))

    def _value(self, score: Any, lower: bool) -> Any:
        score = score if lower else -score
        return np.where(np.isinf(score), score, self.mean + self.sd * score)

    def quantile(self, p: Any, lower: bool) -> Any:
        return self._value(special.ndtri(p), lower)

    def quantile_of_log(self, log_p: Any, lower: bool) -> Any:
        return self._value(special.ndtri_exp(log_p), lower)


class StudentT(Law):
    """Student's t distribution."""

    signed = True

    def __init__(self, df: Any) -> None:
        self.df = np.minimum(df, 1e100)  # as good as infinite, and safe to compute with
        self.valid = df > 0

    def _log_ratio(self, x: Any) -> Any:
        return 2 * np.log(np.abs(x)) - np.log(self.df)

    def log_density(self, x: Any) -> Any:
        df = self.df
        spread = np.where(np.abs(x) < 1e150, np.log1p(x * x / df), self._log_ratio(x))
        return np.log(special.poch(df / 2, 0.5) / np.sqrt(df * np.pi)) - (df + 1) / 2 * spread

    def tail(self, x: Any, lower: bool) -> Any:
        x = x if lower else -x
        area = special.stdtr(self.df, x)
        overflows = (x < -1e150) & (x > -np.inf)
        return np.where(overflows, np.exp(self.log_far_tail(x, True)), area) if anywhere(overflows) else area

    def log_far_tail(self, x: Any, lower: bool) -> Any:
        by_beta = log_beta_tail(-self._log_ratio(x), self.df / 2, 0.5) - np.log(2)
        return np.where(self.df > 1e15, special.log_ndtr(-np.abs(x)), by_beta)

    def quantile(self, p: Any, lower: bool) -> Any:
        small = np.minimum(p, 1 - p)
        size = np.abs(special.stdtrit(self.df, small))
        # scipy's inverse loses its way where the square of the answer nears overflow.
        doubtful = (small < 1e-100) | (size > 1e50)
        if anywhere(doubtful):
            found = self.far_quantile(np.log(small), False)
            size = np.where(small == 0, np.inf, np.where(doubtful, found, size))
        return np.where(p == 0.5, 0.0, np.where((p < 0.5) == lower, -size, size))


class ChiSquared(Law):
    """The chi-squared distribution."""

    def __init__(self, df: Any) -> None:
        self.shape = df / 2
        self.valid = df >= 0

    def log_density(self, x: Any) -> Any:
        shape = self.shape
        inside = special.xlogy(shape - 1, x / 2) - x / 2 - special.gammaln(shape) - np.log(2)
        inside = np.where((x == 0) & (shape == 0), np.inf, inside)
        return np.where((x < 0) | (x == np.inf) | (shape == np.inf), -np.inf, inside)

    def tail(self, x: Any, lower: bool) -> Any:
        area = (special.gammainc if lower else special.gammaincc)(self.shape, x / 2)
        return np.where(x <= 0, float(not lower), area)

    def log_far_tail(self, x: Any, lower: bool) -> Any:
        return log_gamma_tail(x / 2, self.shape, lower)

    def quantile(self, p: Any, lower: bool) -> Any:
        value = 2 * (special.gammaincinv if lower else special.gammainccinv)(self.shape, p)
        is_endless = (p == float(lower)) | ((self.shape == np.inf) & (p != float(not lower)))
        return np.where(is_endless, np.inf, np.where(self.shape == 0, 0.0, value))


class FisherF(Law):
    """The F distribution; with infinite degrees of freedom it is a scaled chi-squared or its inverse."""

    def __init__(self, df1: Any, df2: Any) -> None:
        self.df1, self.df2 = df1, df2
        self.valid = (df1 > 0) & (df2 > 0)

    def _with_limits(self, result: Any, over_infinite: Any, infinite_over: Any, many: float = 1e15) -> Any:
        """Replace `result` by the values of the two callables, where either df is as good as infinite."""
        df1, df2 = self.df1, self.df2
        if not anywhere((df1 > many) | (df2 > many)):
            return result
        result = np.where((df2 > many) & (df1 <= df2), over_infinite(ChiSquared(df1)), result)
        return np.where((df1 > many) & (df1 > df2), infinite_over(ChiSquared(df2)), result)

    def log_density(self, x: Any) -> Any:
        df1, df2 = self.df1, self.df2
        a, b, ratio = df1 / 2, df2 / 2, df1 / df2
        inside = self._with_limits(
            special.xlogy(a - 1, x * ratio)
            - (a + b) * np.log1p(x * ratio)
            + np.log(ratio)
            - special.betaln(a, b),
            lambda limit: limit.log_density(x * df1) + np.log(df1),
            lambda limit: np.where(x == 0, -np.inf, limit.log_density(df2 / x) + np.log(df2) - 2 * np.log(x)),
        )
        return np.where((x < 0) | (x == np.inf), -np.inf, inside)

    def tail(self, x: Any, lower: bool) -> Any:
        df1, df2, x = self.df1, self.df2, np.maximum(x, 0)
        area = self._with_limits(
            (special.fdtr if lower else special.fdtrc)(df1, df2, x),
            lambda limit: np.where(
                df1 == np.inf, np.heaviside(x - 1 if lower else 1 - x, 0.5), limit.tail(x * df1, lower)
            ),
            lambda limit: limit.tail(df2 / x, not lower),
        )
        return np.where(x == np.inf, float(lower), area)

    def log_far_tail(self, x: Any, lower: bool) -> Any:
        df1, df2 = self.df1, self.df2
        log_odds = np.log(x) + np.log(df1 / df2)
        return self._with_limits(
            log_beta_tail(log_odds, df1 / 2, df2 / 2)
            if lower
            else log_beta_tail(-log_odds, df2 / 2, df1 / 2),
            lambda limit: limit.log_far_tail(x * df1, lower),
            lambda limit: limit.log_far_tail(df2 / x, not lower),
        )

    def quantile(self, p: Any, lower: bool) -> Any:
        df1, df2 = self.df1, self.df2
        inverses = (special.betaincinv, special.betainccinv)
        share = inverses[not lower](df1 / 2, df2 / 2, p)
        rest = np.array(1 - share)
        if anywhere(near_one := rest < 1e-3):  # where the subtraction has lost digits
            a, b, area = (np.broadcast_to(each, rest.shape)[near_one] for each in (df2 / 2, df1 / 2, p))
            rest[near_one] = inverses[lower](a, b, area)
        return self._with_limits(
            share / rest * (df2 / df1),
            lambda limit: np.where(df1 == np.inf, 1.0, limit.quantile(p, lower) / df1),
            lambda limit: df2 / limit.quantile(p, not lower),
            MANY_DEGREES,
        )


class Noncentral(Law):
    """A noncentral t, F or chi-squared distribution, by its name in scipy.stats."""

    def __init__(self, name: str, *parameters: Any) -> None:
        from scipy import stats

        *degrees, ncp = parameters
        self.signed = name == "nct"
        most = MOST_NONCENTRAL[name]
        if anywhere(np.abs(ncp) > most):
            raise PylmError(f"'ncp' is limited to {most:g} in size: use a normal approximation beyond that")
        self.family = getattr(stats, name)
        # scipy wants degrees of freedom that are positive and finite; these bounds change no printed digit.
        # Its noncentral t ends the process on degrees so few that 1 absorbs them.
        least = 1e-12 if self.signed else 1e-300
        self.parameters = (*(np.clip(df, least, 1e12) for df in degrees), ncp)
        fewest = np.minimum(degrees[0], degrees[-1])
        self.valid = (fewest >= 0 if name == "ncx2" else fewest > 0) & (self.signed | (ncp >= 0))

    def log_density(self, x: Any) -> Any:
        return np.where(np.isinf(x), -np.inf, np.log(self.family.pdf(x, *self.parameters)))

    def tail(self, x: Any, lower: bool) -> Any:
        return (self.family.cdf if lower else self.family.sf)(x, *self.parameters)

    def quantile(self, p: Any, lower: bool) -> Any:
        return (self.family.ppf if lower else self.family.isf)(p, *self.parameters)
