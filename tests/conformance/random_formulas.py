"""Write cases of random formulas, for `record.py`: python tests/conformance/random_formulas.py COUNT SEED."""

import random
import sys

DATA = """set.seed({seed})
n <- {rows}
d <- data.frame(x = signif(rnorm(n, 2) * {unit}, 6), z = round(rnorm(n), 4),
  w.kg = round(runif(n, 40, 90), 2), pos = round(rexp(n) + 0.2, 3), count = rpois(n, 3),
  k = sample(c(2, 4, 10), n, TRUE), flag = runif(n) > 0.5,
  f = factor(sample(c("low", "mid", "high"), n, TRUE), c("low", "mid", "high")),
  g = gl(2, 1, n, c("ctl", "trt")), txt = sample(c("north", "South", "east", "b 2"), n, TRUE),
  grade = ordered(sample(3, n, TRUE)))
d$`dose mg` <- round(runif(n, 1, 9), 3)
d$y <- signif((20 + d$z + as.integer(d$f) + d$flag + rnorm(n, sd = {noise})) * {scale}, 7)
for (column in c({holes})) d[[column]][sample(5:n, 2)] <- NA
new <- d[1:4, ]
"""
NUMBERS = """x; z; w.kg; pos; count; `dose mg`; log(pos); log(w.kg, 2); log1p(count); sqrt(pos); exp(z/3);
abs(z); I(x^2); I(z * pos); I(1/pos); I(-z^2 + count %% 2); I(count %/% 2); sin(2 * pi * z); pmin(z, 0.5);
pmax(z, -pos); ifelse(flag, z, pos); ifelse(txt == "east", 1, pos); as.numeric(flag); round(w.kg);
floor(pos * 3); tanh(z); I((z > 0) * z); I(pos^0.5); I(pos^-1); sign(z); log10(w.kg); I(z + 1e5); atan(z);
I(w.kg/100L)"""
MATRICES = """scale(x); scale(w.kg, scale = FALSE); poly(x, 2); poly(w.kg, degree = 3);
poly(pos, 2, raw = TRUE); ns(z, 2); ns(w.kg, df = 3); ns(z, knots = c(-0.3, 0.4)); bs(w.kg, df = 4);
bs(z, degree = 1, knots = 0); cbind(z, pos); cbind(a = z^3, log(pos)); poly(x, w.kg, degree = 2)"""
FACTORS = """f; g; txt; flag; grade; f; g; factor(k); as.factor(k); ordered(k); relevel(f, "mid"); I(z > 0);
I(f == "low" | flag); I(!flag & z < 1); cut(w.kg, c(0, 60, 75, 100)); interaction(g, flag); I(k %in% c(2, 4));
factor(k, levels = c(10, 4, 2)); factor(g, labels = c("no", "yes")); ifelse(z > 0, "up", "down"); C(f, sum);
C(txt2, helmert); (count > 2); I(grade >= "2"); cut(z, c(-Inf, 0, Inf), labels = c("neg", "pos"))"""
RESPONSES = "y; y; y; y; log(y); sqrt(y); I(y * 100); y - z; 1/y; y^2; scale(y)"
ARGUMENTS = """subset = pos > 0.5; subset = f != "mid"; subset = -(5:9); subset = flag | z > -1;
weights = pos; weights = 1/w.kg; weights = count; na.action = na.exclude; offset = z/2;
contrasts = list(f = "contr.sum"); contrasts = list(g = contr.helmert, f = "contr.SAS")"""
FOLLOW_UPS = """confint(m, level = 0.9); head(residuals(m)); head(fitted(m)); predict(m, new); logLik(m);
BIC(m); predict(m, new, interval = "confidence"); predict(m, new, se.fit = TRUE);
predict(m, new, type = "terms"); formula(update(m, . ~ . + count - z)); update(m, . ~ . - x + pos);
names(m); m$xlevels; m$assign; m$contrasts; head(model.matrix(m), 2); summary(m)$fstatistic;
head(predict(m, interval = "conf"), 3); sqrt(diag(vcov(m)))"""
SHAPES = ("{} + {}",) * 6 + ("{} * {}", "{} * {}", "{}:{}", "{}/{}", "{} %in% {}", "({} + {})^2", "{} - {}")


def pick(rng, choices):
    return rng.choice(choices.split(";")).strip()


def right_side(rng, size):
    if size == 1:
        return pick(rng, rng.choices((NUMBERS, FACTORS, MATRICES), (5, 5, 1))[0]).replace(
            "txt2", "factor(txt)"
        )
    left = rng.randint(1, size - 1)
    parts = [right_side(rng, part) for part in (left, size - left)]
    return rng.choice(SHAPES).format(*(f"({part})" if rng.random() < 0.2 else part for part in parts))


def case(rng, name):
    holes = ", ".join(f'"{column}"' for column in ("y", "z", "f", "txt", "flag") if rng.random() < 0.15)
    data = DATA.format(
        seed=rng.randrange(10**6),
        rows=rng.choice((40, 80, 120)),
        unit=rng.choice((1, 1, 0.01, 300)),
        noise=rng.choice((1, 0.05)),
        scale=rng.choice((1, 1, 1e-4, 1e5)),
        holes=holes,
    )
    right = right_side(rng, rng.choice((1, 2, 2, 3, 3, 4, 4, 5)))
    right = rng.choices(("{}", "{} - 1", "0 + {}", "{} + offset(pos)", ". - txt + {}"), (12, 1, 1, 1, 1))[
        0
    ].format(right)
    arguments = dict(pick(rng, ARGUMENTS).split(" = ", 1) for _ in range(rng.choice((0, 0, 1, 1, 2))))
    listed = "".join(f", {key} = {value}" for key, value in arguments.items())
    steps = ["m", "summary(m)", "anova(m)", *dict.fromkeys(pick(rng, FOLLOW_UPS) for _ in range(3))]
    if "(count > 2)" in right:  # R's update drops these parentheses, and fits another model
        steps = [step for step in steps if "update" not in step]
    fit = f"m <- lm({pick(rng, RESPONSES)} ~ {right}, data = d{listed})"
    return "\n".join([f"#> case {name}", data + "#> run", fit, *steps, ""])


if __name__ == "__main__":
    count, seed = map(int, sys.argv[1:])
    generator = random.Random(seed)
    print("\n".join(case(generator, f"{number:03}") for number in range(count)))
