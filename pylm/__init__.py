"""R's `lm()` and `nls()` in Python: R's formulas, R's numbers and R's printed output.

>>> from pylm import coef, lm
>>> from pylm.datasets import mtcars
>>> coef(lm("mpg ~ wt", data=mtcars))
(Intercept)          wt
  37.285126   -5.344472
"""

from pylm import (
    base,
    broom,
    design,
    files,
    language,
    linear,
    minimize,
    models,
    nonlinear,
    plots,
    random,
    settings,
    values,
)
from pylm.base import *
from pylm.base import df as df  # the F density stays out of __all__: users call their data `df`
from pylm.broom import *
from pylm.design import *
from pylm.errors import PylmError, PylmWarning
from pylm.files import *
from pylm.inference import bootstrap, classical, regression
from pylm.inference.bootstrap import *
from pylm.inference.classical import *
from pylm.inference.regression import *
from pylm.language import *
from pylm.linear import *
from pylm.minimize import *
from pylm.models import *
from pylm.nonlinear import *
from pylm.plots import *
from pylm.random import *
from pylm.settings import *
from pylm.values import *

__all__ = ["PylmError", "PylmWarning"]
__all__ += base.__all__
__all__ += bootstrap.__all__
__all__ += broom.__all__
__all__ += classical.__all__
__all__ += design.__all__
__all__ += files.__all__
__all__ += language.__all__
__all__ += linear.__all__
__all__ += minimize.__all__
__all__ += models.__all__
__all__ += nonlinear.__all__
__all__ += plots.__all__
__all__ += random.__all__
__all__ += regression.__all__
__all__ += settings.__all__
__all__ += values.__all__
__all__.remove("df")
