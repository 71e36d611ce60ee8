"""The classical tests of means, variances, correlation and normality."""

from pylm.inference.classical.correlation import cor_test
from pylm.inference.classical.means import t_test
from pylm.inference.classical.normality import shapiro_test
from pylm.inference.classical.variances import var_test

__all__ = ["cor_test", "shapiro_test", "t_test", "var_test"]
