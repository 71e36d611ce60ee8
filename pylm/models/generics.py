"""R's generic functions. Each calls the method of the same name on its first argument."""

from typing import Any

from pylm.base.bases import is_basis, predict_basis
from pylm.base.summaries import summarize
from pylm.errors import PylmError
from pylm.models.model import Model
from pylm.values.matrix import Matrix
from pylm.values.record import Record


def method(object: Any, name: str) -> Any:
    """Return the method `name` of one of pylm's results, or refuse."""
    if isinstance(object, Record | Matrix) and hasattr(type(object), name):
        return getattr(object, name)
    raise PylmError(
        f"no applicable method for '{name}' applied to an object of class \"{type(object).__name__}\": "
        "pass a fitted model, as from lm() or nls()"
    )


def _component_or_method(object: Any, component: str, name: str, *args: Any, **arguments: Any) -> Any:
    """As in R, a result with no method of its own gives the component."""
    if isinstance(object, Record) and not hasattr(type(object), name) and component in object:
        return object[component]
    return method(object, name)(*args, **arguments)


def summary(object: Any, *args: Any, **arguments: Any) -> Any:
    """Summarise a model (with `correlation` and `symbolic_cor`), a vector, a factor or a data frame.

    >>> from pylm import lm, summary
    >>> from pylm.datasets import cars
    >>> round(summary(lm("dist ~ speed", data=cars))["r.squared"], 4)
    0.6511
    >>> summary(cars["speed"])
       Min. 1st Qu.  Median    Mean 3rd Qu.    Max.
        4.0    12.0    15.0    15.4    19.0    25.0
    """
    if isinstance(object, Record) and hasattr(type(object), "summary"):
        return object.summary(*args, **arguments)
    return summarize(object, *args, **arguments)


def coef(object: Any, *args: Any, **arguments: Any) -> Any:
    """Return the estimates of a model, or the table of a summary. `complete=False` leaves out aliased ones.

    >>> from pylm import coef, lm
    >>> from pylm.datasets import cars
    >>> coef(lm("dist ~ speed", data=cars))
    (Intercept)       speed
     -17.579095    3.932409
    """
    return _component_or_method(object, "coefficients", "coef", *args, **arguments)


def coefficients(object: Any, *args: Any, **arguments: Any) -> Any:
    """Return `coef`, under its longer name.

    >>> from pylm import coefficients, lm
    >>> coefficients(lm("y ~ 1", {"y": [1, 2, 6]}))
    (Intercept)
              3
    """
    return coef(object, *args, **arguments)


def residuals(object: Any, *args: Any, **arguments: Any) -> Any:
    """Return the residuals. `type` may be "response", "pearson" and, for `lm`, "partial".

    >>> from pylm import lm, residuals
    >>> residuals(lm("y ~ 1", {"y": [1, 2, 6]}))
     1  2  3
    -2 -1  3
    """
    return _component_or_method(object, "residuals", "residuals", *args, **arguments)


def resid(object: Any, *args: Any, **arguments: Any) -> Any:
    """Return `residuals`, under its shorter name.

    >>> from pylm import lm, resid
    >>> resid(lm("y ~ 1", {"y": [1, 2, 6]}))
     1  2  3
    -2 -1  3
    """
    return residuals(object, *args, **arguments)


def weighted_residuals(obj: Any, drop0: bool = True) -> Any:
    """Return the residuals times the roots of the weights; with `drop0`, less those of weight 0.

    >>> from pylm import lm, weighted_residuals
    >>> weighted_residuals(lm("y ~ 1", {"y": [1, 9, 6]}, weights=[4, 0, 1]))
     1  3
    -2  4
    """
    return method(obj, "weighted_residuals")(drop0)


def fitted(object: Any) -> Any:
    """Return the fitted values.

    >>> from pylm import fitted, lm
    >>> fitted(lm("y ~ x", {"y": [1, 2, 6], "x": [0, 0, 1]}))
      1   2   3
    1.5 1.5 6.0
    """
    return method(object, "fitted")()


def fitted_values(object: Any) -> Any:
    """Return `fitted`, under its longer name.

    >>> from pylm import fitted_values, lm
    >>> fitted_values(lm("y ~ 1", {"y": [1, 5]}))
    1 2
    3 3
    """
    return fitted(object)


def predict(object: Any, *args: Any, **arguments: Any) -> Any:
    """Predict for `newdata`, or for the fitted rows; see `interval`, `level` and `se_fit` in the method.

    >>> from pylm import lm, predict
    >>> from pylm.datasets import cars
    >>> predict(lm("dist ~ speed", data=cars), {"speed": [21]}, interval="confidence")
           fit      lwr      upr
    1 65.00149 58.59738 71.40559
    """
    if is_basis(object):
        return predict_basis(object, *args, **arguments)
    return method(object, "predict")(*args, **arguments)


def confint(object: Any, *args: Any, **arguments: Any) -> Any:
    """Return confidence intervals at `level` for the coefficients `parm`: names, or positions from 0.

    >>> from pylm import confint, lm
    >>> from pylm.datasets import cars
    >>> confint(lm("dist ~ speed", data=cars), "speed", 0.99)
             0.5 %   99.5 %
    speed 2.817919 5.046899
    """
    return method(object, "confint")(*args, **arguments)


def confint_default(object: Any, parm: Any = None, level: float = 0.95) -> Any:
    """Return confidence intervals from the normal distribution.

    >>> from pylm import confint_default, lm
    >>> from pylm.datasets import cars
    >>> confint_default(lm("dist ~ speed", data=cars), "speed")
             2.5 %   97.5 %
    speed 3.118019 4.746799
    """
    return method(object, "confint_default")(parm, level)


def anova(object: Any, *others: Any, **arguments: Any) -> Any:
    """Test the terms of one model in their order, or compare several models; see `test` in the method.

    >>> from pylm import anova, lm
    >>> from pylm.datasets import cars
    >>> anova(lm("dist ~ speed", data=cars))["Df"]
    [1]  1 48
    """
    return method(object, "anova")(*others, **arguments)


def vcov(object: Any, *args: Any, **arguments: Any) -> Any:
    """Return the covariance matrix of the estimates. `complete=False` leaves out aliased ones.

    >>> from pylm import lm, vcov
    >>> from pylm.datasets import cars
    >>> vcov(lm("dist ~ speed", data=cars))
                (Intercept)      speed
    (Intercept)   45.676514 -2.6588234
    speed         -2.658823  0.1726509
    """
    return method(object, "vcov")(*args, **arguments)


def sigma(object: Any) -> Any:
    """Return the residual standard error.

    >>> from pylm import lm, sigma
    >>> round(sigma(lm("y ~ 1", {"y": [1, 3, 5]})), 6)
    2.0
    """
    return method(object, "sigma")()


def deviance(object: Any) -> Any:
    """Return the weighted residual sum of squares.

    >>> from pylm import deviance, lm
    >>> round(deviance(lm("y ~ 1", {"y": [1, 3, 5]})), 6)
    8.0
    """
    return method(object, "deviance")()


def logLik(object: Any, *args: Any, **arguments: Any) -> Any:
    """Return the log-likelihood under normal errors; `REML=True` gives the restricted one of an `lm`.

    >>> from pylm import lm, logLik
    >>> from pylm.datasets import cars
    >>> logLik(lm("dist ~ speed", data=cars))
    'log Lik.' -206.5784 (df=3)
    """
    return method(object, "logLik")(*args, **arguments)


def nobs(object: Any) -> int:
    """Return the number of rows in the fit, less those of weight 0.

    >>> from pylm import lm, nobs
    >>> nobs(lm("y ~ 1", {"y": [1, None, 5]}))
    2
    """
    return method(object, "nobs")()


def df_residual(object: Any) -> int:
    """Return the residual degrees of freedom.

    >>> from pylm import df_residual, lm
    >>> df_residual(lm("y ~ 1", {"y": [1, 3, 5]}))
    2
    """
    return object.df_residual if isinstance(object, Model) else method(object, "df_residual")()


def weights(object: Any) -> Any:
    """Return the weights of a fit, or None if it has none.

    >>> from pylm import lm, weights
    >>> weights(lm("y ~ 1", {"y": [1, 2, 4]}, weights="1/y"))
    [1] 1.00 0.50 0.25
    """
    return object.padded_weights() if isinstance(object, Model) else method(object, "weights")()
