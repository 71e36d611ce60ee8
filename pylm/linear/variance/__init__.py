"""Analysis of variance: `aov`, and the means that it compares."""
