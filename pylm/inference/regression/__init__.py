"""Tests of fitted models, from R's packages car, MASS, lmtest and sandwich."""

from pylm.inference.regression.box_cox import boxcox
from pylm.inference.regression.coefficients import coefci, coeftest
from pylm.inference.regression.durbin_watson import durbinWatsonTest, dwt
from pylm.inference.regression.heteroscedasticity import bptest, ncvTest
from pylm.inference.regression.hypothesis import lht, linearHypothesis, matchCoefs
from pylm.inference.regression.inflation import vif
from pylm.inference.regression.nested import lrtest, waldtest
from pylm.inference.regression.outliers import outlierTest
from pylm.inference.regression.partial_anova import Anova
from pylm.inference.regression.reset import resettest
from pylm.inference.regression.robust import hccm, vcovHC
from pylm.inference.regression.serial import bgtest, dwtest
from pylm.inference.regression.side_by_side import compareCoefs

__all__ = [
    "Anova",
    "bgtest",
    "boxcox",
    "bptest",
    "coefci",
    "coeftest",
    "compareCoefs",
    "durbinWatsonTest",
    "dwt",
    "dwtest",
    "hccm",
    "lht",
    "linearHypothesis",
    "lrtest",
    "matchCoefs",
    "ncvTest",
    "outlierTest",
    "resettest",
    "vcovHC",
    "vif",
    "waldtest",
]
