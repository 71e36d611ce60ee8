# Serves run.py: evaluates each line of standard input, and answers with one line.
suppressPackageStartupMessages({library(splines); library(car); library(lmtest); library(sandwich)})
options(warn = -1)
if (requireNamespace("fixest", quietly = TRUE)) fixest::setFixest_nthreads(parallel::detectCores())

read_frame <- function(path, rows, levels) {
  file <- file(path, "rb")
  on.exit(close(file))
  as.data.frame(lapply(levels, function(labels) {
    values <- readBin(file, "double", rows)
    if (is.null(labels)) values else if (is.list(labels)) unlist(labels)[values] else factor(labels[values], labels)
  }))
}

seconds_each <- function(work, count) {
  sink(nullfile())
  on.exit(sink())
  start <- Sys.time()
  for (round in seq_len(count)) work()
  as.numeric(Sys.time() - start, units = "secs") / count
}

requests <- file("stdin", "r")
while (length(line <- readLines(requests, 1))) {
  answer <- tryCatch(eval(parse(text = line), globalenv()), error = function(e) {message(conditionMessage(e)); NaN})
  cat(if (is.numeric(answer) && length(answer) == 1) answer else 0, "\n")
}
