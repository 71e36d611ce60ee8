"""What the benchmark times: whole calls as a user types them, on a data frame `d`, in Python and in R."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tables import cars, enzyme, grouped, numeric, saturating


class Job(NamedTuple):
    name: str
    data: Callable
    python: str
    r: str
    goal: float = 1  # how many times as fast as R
    setup: tuple[str, str] = ("", "")  # not timed
    peers: tuple[tuple[str, str], ...] = ()


def predictors(width):
    return " + ".join(f"x{j + 1}" for j in range(width))


def linear(name, data, formula, goal, explicit=None, arguments=""):
    """`explicit` is the formula without a `.`, for the peers."""
    peers = (
        ("statsmodels", f"smf.ols({explicit!r}, d).fit().pvalues".replace("factor(", "C(")),
        ("fixest", f"summary(fixest::feols({explicit}, d))$coeftable"),
    )
    in_r = arguments.replace('"', "")
    python, r = f"summary(lm({formula!r}, d{arguments}))", f"summary(lm({formula}, d{in_r}))"
    return Job(name, data, python, r, goal, peers=peers if explicit else ())


def dense(rows, width, goal):
    return linear(
        f"lm {rows:,} x {width}", partial(numeric, rows, width), "y ~ .", goal, f"y ~ {predictors(width)}"
    )


def factors(held_as):
    formula = "y ~ x + factor(g) + factor(h) * z" if held_as == "integer" else "y ~ x + g + h * z"
    return linear(
        f"lm 500,000, factors as {held_as}", partial(grouped, 500_000, held_as), formula, 15, formula
    )


CURVE = "rate ~ Vm * conc/(K + conc)"
NLS = f"nls({CURVE!r}, d, {{'Vm': 200, 'K': 0.1}})", f"nls({CURVE}, d, list(Vm = 200, K = 0.1))"
CURVE_FIT = (
    "curve_fit(lambda x, v, k: v * x / (k + x), d['conc'].to_numpy(), d['rate'].to_numpy(), (200, 0.1))"
)


def nonlinear(name, data, goal):
    return Job(
        name, data, f"summary({NLS[0]})", f"summary({NLS[1]})", goal, peers=(("curve_fit", CURVE_FIT),)
    )


def fitted(formula):
    return f"m = lm({formula!r}, d)", f"m <- lm({formula}, d)"


HEADLINE = [
    linear("lm mtcars", cars, "mpg ~ wt + hp", 2, "mpg ~ wt + hp"),
    Job(
        "lm mtcars, interaction, printed",
        cars,
        "repr(summary(lm('mpg ~ wt * factor(cyl)', d)))",
        "print(summary(lm(mpg ~ wt * factor(cyl), d)))",
        2,
        peers=(("statsmodels", "str(smf.ols('mpg ~ wt * C(cyl)', d).fit().summary())"),),
    ),
    dense(10_000, 10, 6),
    dense(1_000_000, 20, 10),
    dense(20_000, 500, 8),
    *map(factors, ("category", "str", "integer")),
    nonlinear("nls 12", enzyme, 2),
    nonlinear("nls 1,000,000", partial(saturating, 1_000_000), 5),
    Job(
        "Boot 10,000, confint",
        cars,
        "confint(Boot(m, R=10000))",
        "confint(Boot(m, R = 10000))",
        50,
        fitted("mpg ~ wt"),
    ),
    Job(
        "step 10,000 x 10",
        partial(numeric, 10_000, 10),
        "step(m, trace=0)",
        "step(m, trace = 0)",
        10,
        fitted("y ~ ."),
    ),
]


def further(rows):
    data, model = partial(numeric, rows, 8), fitted("y ~ .")
    both = {
        "anova": "anova(m)",
        "drop1": "drop1(m, test='F')",
        "confint": "confint(m)",
        "predict, intervals": "predict(m, d, interval='prediction')",
        "hatvalues": "hatvalues(m)",
        "vcovHC": "vcovHC(m)",
    }
    return [
        *(Job(f"{name} {rows:,}", data, text, text, setup=model) for name, text in both.items()),
        Job(
            f"influence_measures {rows:,}",
            data,
            "influence_measures(m)",
            "influence.measures(m)",
            setup=model,
        ),
        Job(f"print residuals {rows:,}", data, "repr(residuals(m))", "print(residuals(m))", setup=model),
        linear(f"weights {rows:,}", data, "y ~ .", 1, arguments=', weights="x8"'),
        linear(f"subset {rows:,}", data, "y ~ .", 1, arguments=', subset="x1 > -1"'),
        linear(f"missing values {rows:,}", partial(numeric, rows, 8, 0.05), "y ~ .", 1),
        linear(f"poly and ns {rows:,}", data, "y ~ poly(x1, 3) + ns(x2, 4)", 1),
        linear(f"nearly collinear {rows:,}", data, "y ~ . + I(x8^2) + I(x8^3) + I(x8^4)", 1),
        Job(
            f"new formula {rows:,}",
            data,
            "summary(lm(f'y ~ x1 * x2 + log(x8 + {next(fresh)})', d))",
            "summary(lm(y ~ x1 * x2 + log(x8 + 1), d))",
            setup=("fresh = (k / 1e6 for k in range(10**9))", ""),
        ),
        Job(
            f"polars {rows:,}",
            data,
            "summary(lm('y ~ .', table))",
            "summary(lm(y ~ ., d))",
            setup=("table = pl.from_pandas(d)", ""),
        ),
        Job(
            f"confint of nls {rows:,}",
            partial(saturating, rows),
            "confint(m)",
            "suppressMessages(confint(m))",
            setup=(f"m = {NLS[0]}", f"m <- {NLS[1]}"),
        ),
    ]


JOBS = [*HEADLINE, *further(50), *further(200_000)]
