# Writes streams.tsv: for each call, R's first and last draws, a checksum and the next uniform.
# Run it from this folder. The calls are valid in both languages, given the helpers of test_streams.py.
ramp <- function(from, to, n) from + (to - from) * (0:(n - 1)) / n
rounds <- function(times, calls) {
  calls <- parse(text = calls)
  unlist(lapply(seq_len(times), function(round) lapply(calls, eval)))
}
long <- function(name, ...) sprintf("%s(100000, %s)", name, c(...))
each <- function(name, ...) sprintf("%s(3000, %s)", name, c(...))

indices <- c(
  sprintf("sample(%s, 100000, TRUE)", c(1, 2, 32, 33, 32768, 32769, 65537, 2147483647, 2147483649, 4e15)),
  sprintf("sample(%s)", c(2, 513, 4096, 4097, 100000)),
  sprintf("sample(%s, 100000)", c(131073, 10000000, 10000001, 5e9)),
  "sample(4000, 10)", "sample(70000, 7)", "sample(3000000, 300)", "sample(5000000000, 1)",
  "sample_int(3000, 1500, useHash = TRUE)", "sample_int(20000000, 50, useHash = FALSE)",
  sprintf("sample(%d, 100000, TRUE, ramp(1, 3, %d))", c(5, 200, 201, 40000), c(5, 200, 201, 40000)),
  "sample(300, 100000, TRUE, rep(c(1, 2, 0, 2, 7), 60))", "sample(400, 100000, TRUE, rep(c(1, 2, 0, 2, 7), 80))",
  "sample(256, 100000, TRUE, rep(1, 256))", "sample(64, 100000, TRUE, rep(1, 64))",
  "sample(5000, prob = ramp(1, 9, 5000))", "sample(5000, 4000, prob = rep(c(1, 2, 0, 2, 7), 1000))",
  "rounds(150, 'sample(32); sample(9, 1); sample(7, 3, TRUE); sample(4, 2, prob = c(1, 1, 2, 2))')",
  "rounds(50, 'sample(50000, 3); sample(257, 2, TRUE, ramp(1, 2, 257)); sample(300, 1, prob = rep(1, 300))')"
)
others <- c(
  long("runif", "0, 1", "ramp(-3, 0, 7), c(0, 5, 9)"),
  long("rnorm", "0, 1", "ramp(-3, 3, 11), c(1, 0, 2)"),
  long("rlnorm", "1, 0.5"),
  long("rexp", 1, "c(0.5, 3)"),
  long("rgamma", 0.02, 0.5, 0.999, 1, 2, 3.686, 3.7, 13.022, 13.1, 1e4, "2, c(1, 5, 9)"),
  long("rchisq", 1, 2, 30),
  long("rt", 1, 2, 5, 100, "Inf", "4, 1.5"),
  long("rf", "1, 1", "3, 20", "Inf, 5", "5, Inf"),
  long("rbinom", "1, 0.5", "10, 0.3", "59, 0.5", "60, 0.5", "100, 0.71", "100, 0.7", "1000, 0.3", "10000, 0.996",
       "1000000, 0.4", "1000000, 0.00002", "2000000000, 0.00000002", "50000000, 0.5",
       "1, ramp(0, 1, 999)", "c(3, 20, 50), ramp(0, 1, 1000)"),
  long("rpois", 0.01, 1, 9, 9.999, 10, 14.5, 50, 1e4, 1e9, 5e9, "ramp(0, 10, 999)"),
  each("rgamma", "ramp(0, 20, 101)"), each("rchisq", "c(1, 2, 9)", "3, 2.5", "c(0, 1, 5), c(0, 3, 40, 1)"),
  each("rt", "c(1, 2.5, Inf, 30)"), each("rf", "c(1, 4, Inf), c(2, 9)", "3, 8, 2"),
  each("rbinom", "c(5, 100, 4000), ramp(0, 1, 101)"), each("rpois", "ramp(0, 40, 101)"),
  "rbinom(200, 3000000000, 0.7)",
  "rounds(400, 'rnorm(1); runif(1); rexp(1); rgamma(1, 0.4); rgamma(1, 1.2); rpois(1, 3); rpois(1, 11)')",
  "rounds(400, 'rbinom(1, 9, 0.6); rbinom(1, 500, 0.2); rt(1, 3); rf(1, 2, 7); rchisq(1, 2); rlnorm(1)')",
  "rounds(100, 'rnorm(7); runif(3); rexp(5); sample(6); rpois(4, 2); rt(3, 4); rbinom(5, 200, 0.5)')",
  "rounds(10, 'rnorm(1500); runif(1); rexp(300); rgamma(450, 2); rnorm(900); rpois(400, 20); rt(410, 1)')"
)

sample_int <- sample.int
record <- function(call, kind, seed) {
  suppressWarnings(set.seed(seed, sample.kind = kind))
  x <- as.double(eval(str2lang(call)))
  # Weights make the sum depend on the order; asinh keeps a heavy tail from hiding the other draws.
  checksum <- sum(asinh(x) * (seq_along(x) %% 97 + 1))
  numbers <- sprintf("%.17g", c(length(x), x[1], x[length(x)], checksum, runif(1)))
  paste(c(call, kind, seed, numbers), collapse = "\t")
}
calls <- c(others, indices, indices)
kinds <- rep(c("Rejection", "Rounding"), c(length(others) + length(indices), length(indices)))
seeds <- seq_along(calls) + as.integer(c(commandArgs(TRUE), 0)[1])
writeLines(
  c("call\tsample_kind\tseed\tlength\tfirst\tlast\tchecksum\tnext_uniform", mapply(record, calls, kinds, seeds)),
  "streams.tsv"
)
