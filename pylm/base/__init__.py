"""R's basic functions: factors, contrasts, bases, distributions, statistics and matrices."""

from pylm.base.contrasts import contr_helmert, contr_poly, contr_SAS, contr_sum, contr_treatment
from pylm.base.covariance import cor, cov, cov2cor, sd, var
from pylm.base.cut import cut
from pylm.base.distributions import (
    dchisq,
    df,
    dnorm,
    dt,
    pchisq,
    pf,
    pnorm,
    pt,
    ptukey,
    qchisq,
    qf,
    qnorm,
    qt,
    qtukey,
)
from pylm.base.elements import as_numeric, complete_cases, is_na, signif
from pylm.base.factors import (
    addNA,
    as_factor,
    as_ordered,
    factor,
    gl,
    interaction,
    ordered,
)
from pylm.base.frames import data_frame, expand_grid
from pylm.base.matrices import as_matrix, crossprod, diag, matrix, solve, t
from pylm.base.means import colMeans, colSums, mean, rowMeans, rowSums, weighted_mean
from pylm.base.ordering import order, rank, sort
from pylm.base.polynomials import poly, polym
from pylm.base.positions import which, which_max, which_min
from pylm.base.quantiles import IQR, median, quantile
from pylm.base.releveling import droplevels, levels, nlevels, relevel, reorder
from pylm.base.scaling import scale
from pylm.base.sequences import rep, seq, seq_along, seq_len
from pylm.base.splines import bs, ns

__all__ = [
    "IQR",
    "addNA",
    "as_factor",
    "as_matrix",
    "as_numeric",
    "as_ordered",
    "bs",
    "colMeans",
    "colSums",
    "complete_cases",
    "contr_SAS",
    "contr_helmert",
    "contr_poly",
    "contr_sum",
    "contr_treatment",
    "cor",
    "cov",
    "cov2cor",
    "crossprod",
    "cut",
    "data_frame",
    "dchisq",
    "df",
    "diag",
    "dnorm",
    "droplevels",
    "dt",
    "expand_grid",
    "factor",
    "gl",
    "interaction",
    "is_na",
    "levels",
    "matrix",
    "mean",
    "median",
    "nlevels",
    "ns",
    "order",
    "ordered",
    "pchisq",
    "pf",
    "pnorm",
    "poly",
    "polym",
    "pt",
    "ptukey",
    "qchisq",
    "qf",
    "qnorm",
    "qt",
    "qtukey",
    "quantile",
    "rank",
    "relevel",
    "reorder",
    "rep",
    "rowMeans",
    "rowSums",
    "scale",
    "sd",
    "seq",
    "seq_along",
    "seq_len",
    "signif",
    "solve",
    "sort",
    "t",
    "var",
    "weighted_mean",
    "which",
    "which_max",
    "which_min",
]
