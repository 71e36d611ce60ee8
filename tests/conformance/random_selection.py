"""Write random cases of selection, aov and influence: python -m tests.conformance.random_selection COUNT SEED

They keep clear of the inputs on which docs/selection.md says that R is wrong.
"""

import random
import sys

from tests.conformance.random_formulas import pick

DATA = """set.seed({seed})
n <- {rows}
d <- data.frame(x = round(rnorm(n, 2), 3), z = round(rnorm(n), 4), pos = round(rexp(n) + 0.2, 3),
  u = round(runif(n), 4), count = rpois(n, 3), flag = runif(n) > 0.5,
  a = gl(2, 1, n, c("ctl", "trt")), b = gl(3, 2, n, c("low", "mid", "high")), c = gl(2, 6, n),
  txt = sample(c("north", "South", "east"), n, TRUE), grade = ordered(sample(3, n, TRUE)))
d$twin <- d$x - 2 * d$z; d$top <- factor(d$b == "high")
d$y <- signif((9 + d$z + 0.4 * as.integer(d$b) + 0.5 * d$x * (d$a == "trt") + rnorm(n)) * {scale}, 7)
for (column in c({holes})) d[[column]][sample(n, 2)] <- NA
d <- d[{kept}, ]
"""
VARIABLES = "x; z; x; z; pos; u; twin; log(pos); I(x^2); poly(u, 2); a; b; a; b; c; txt; grade; flag; top"
GROUPS = "a; b; c; a; b; txt; grade; top; factor(flag)"
WITH_MARGINS = ("{} + {}",) * 7 + ("{} * {}",) * 3
ANY_SHAPE = (*WITH_MARGINS, "{}:{}", "{}/{}")
ARGUMENTS = """subset = pos > 0.4; weights = pos; weights = count; na.action = na.exclude;
na.action = na.exclude; offset = u; contrasts = list(b = "contr.helmert")"""
SELECTION = """drop1(m); drop1(m, test = "F"); drop1(m, ~ ., test = "Chisq"); drop1(m, scale = 2, k = 3);
extractAIC(m, k = 3); add1(m, ~ . + {more}, test = "F"); add1(m, ~ .^2 + {more}, test = "Chisq"); step(m);
step(m, ~ . + {more}); step(m, ~ .^2, trace = 0)$anova; stepAIC(m, ~ . + {more}, k = 4)$anova; alias(m);
step(m, list(upper = ~ . + {more}), direction = "forward", steps = 2);
step(m, ~ . + {more}, scale = 1.5)$anova"""
INFLUENCE = """hatvalues(m); rstandard(m); rstudent(m); cooks.distance(m); dffits(m); covratio(m); dfbeta(m);
dfbetas(m); lm.influence(m); influence.measures(m); s <- summary(influence.measures(m));
rstandard(m, type = "predictive")"""
VARIANCE = """coef(m); confint(m); anova(m); summary(m, intercept = TRUE); drop1(m, test = "F"); alias(m);
step(m, trace = 0); summary(m)[[1]]; summary.lm(m); update(m, . ~ . + c)"""
MEANS = """TukeyHSD(m); TukeyHSD(m); TukeyHSD(m, ordered = TRUE, conf.level = 0.9); model.tables(m);
model.tables(m, "means")"""


def right_side(rng, size, variables, shapes=WITH_MARGINS):
    if size == 1:
        return pick(rng, variables)
    left = rng.randint(1, size - 1)
    parts = [right_side(rng, part, variables, shapes) for part in (left, size - left)]
    return rng.choice(shapes).format(*parts)


def case(rng, name):
    kind = rng.choice(("selection", "selection", "influence", "variance"))
    data = DATA.format(
        seed=rng.randrange(10**6),
        rows=24 if kind == "influence" else rng.choice((36, 60)),
        scale=rng.choice((1, 1, 1e-3, 1e4)),
        holes=", ".join(f'"{column}"' for column in ("y", "z", "b") if rng.random() < 0.15),
        kept=rng.choice(("", "-sample(n, 5)")),
    )
    has_groups_only = kind == "variance" and rng.random() < 0.7
    size = rng.randint(1, 6 if kind == "selection" else 3)
    arguments = dict(pick(rng, ARGUMENTS).split(" = ", 1) for _ in range(rng.choice((0, 0, 1, 2))))
    if arguments.get("weights") == "count" and (kind != "influence" or "na.action" in arguments):
        arguments["weights"] = "count + 1"
    if kind == "selection":
        right = right_side(rng, size, VARIABLES)
    elif kind == "influence":  # with factors alone, exact zeros would print as rounding error
        right = f"I(z * u) + {right_side(rng, size, VARIABLES)}"
    else:
        right = right_side(rng, size, GROUPS if has_groups_only else VARIABLES, ANY_SHAPE)
    right += " - 1" * (kind != "selection" and rng.random() < 0.1)
    listed = "".join(f", {key} = {value}" for key, value in arguments.items())
    if kind == "variance":
        steps = [f"m <- aov(y ~ {right}, data = d{listed})", "m", "summary(m)", pick(rng, VARIANCE)]
        # R's means ignore the weights in their standard errors.
        steps += [pick(rng, MEANS) for _ in range(2 * (has_groups_only and "weights" not in arguments))]
    else:
        follow_ups, more = SELECTION if kind == "selection" else INFLUENCE, right_side(rng, 3, VARIABLES)
        steps = [f"m <- lm(y ~ {right}, data = d{listed})"]
        steps += [pick(rng, follow_ups).format(more=more) for _ in range(3)]
    return "\n".join([f"#> case {kind}-{name}", data + "#> run", *dict.fromkeys(steps), ""])


if __name__ == "__main__":
    count, seed = map(int, sys.argv[1:])
    generator = random.Random(seed)
    print("\n".join(case(generator, f"{seed}-{number}") for number in range(count)), end="")
