"""R's ten self-starting models (Pinheiro and Bates 2000, Mixed-Effects Models in S and S-PLUS, appendix C).

Each finds the least-squares curve through the mean response at each input. It does so on an input scaled
to about 1, in whichever parameters are the easiest to scan, and then converts them.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from pylm.errors import PylmError
from pylm.language.deparse import plain_text
from pylm.language.kinds import numbers
from pylm.language.parser import parse
from pylm.language.syntax import Expr
from pylm.nonlinear.curves.opaque import as_column
from pylm.nonlinear.curves.reading import Observations
from pylm.nonlinear.starts.scanning import Shape
from pylm.nonlinear.starts.self_start import SelfStart, mean_at_each

Array = np.ndarray
Values = Sequence[Any]
STARTERS: dict[str, SelfStart] = {}


class _Builtin(SelfStart):
    def __init__(self, guess: Callable[..., Values], formals: list[str], body: str, spare_rows: int) -> None:
        self._guess, self._spare_rows = guess, spare_rows
        self._inputs = formals[: len(inspect.signature(guess).parameters) - 1]
        super().__init__(guess.__name__, formals, parse(body), formals[len(self._inputs) :], self._initial)
        self.__doc__, self.__module__ = guess.__doc__, guess.__module__

    def __reduce__(self) -> str:
        return self.name

    def _initial(self, given: Mapping[str, Expr], seen: Observations) -> Values:
        columns = [_column(given[formal], seen) for formal in self._inputs]
        if len(columns) == 1:
            columns = list(mean_at_each(columns[0], seen.response))
        else:
            columns = [each[np.argsort(columns[-1], kind="stable")] for each in (*columns, seen.response)]
        if (count := len(columns[0])) < (needed := len(self.parameters) + self._spare_rows):
            raise PylmError(
                f"too few distinct input values to fit {self.name}: it needs {needed}, and has {count}"
            )
        try:
            with np.errstate(all="ignore"):
                if np.isfinite(values := self._guess(*columns)).all():
                    return values
            words = "Missing value or an infinity produced when evaluating the model"
        except PylmError as fault:
            words = str(fault)
        raise PylmError(
            f"{words}: {self.name} finds no best values for {', '.join(self.parameters)}, so the data may "
            "lack its shape. Plot them; then try a simpler model, or nlsLM() with start= and bounds"
        )


def _column(expr: Expr, seen: Observations) -> Array:
    text = plain_text(expr)
    values = np.asarray(numbers(seen.evaluate(expr), f"arithmetic on '{text}'"))
    return np.broadcast_to(as_column(values, seen.count, text), seen.count)


def _starter(formals: str, body: str, spare_rows: int = 1) -> Callable[[Callable[..., Values]], SelfStart]:
    """Turn the function that finds a model's parameters, given its inputs and response, into that model."""
    return lambda guess: STARTERS.setdefault(
        guess.__name__, _Builtin(guess, formals.split(), body, spare_rows)
    )


def _pairs(**axes: Array) -> dict[str, Array]:
    return dict(zip(axes, (each.ravel() for each in np.meshgrid(*axes.values()))))


def _from_first(x: Array) -> tuple[Array, Any, Any]:
    """Return `x` scaled to run from 0 to 1, its origin and its unit."""
    return (x - x[0]) / (x[-1] - x[0]), x[0], x[-1] - x[0]


def _from_zero(x: Array) -> tuple[Array, Any]:
    return x / (unit := np.abs(x).max()), unit


_LOG_RATES = np.linspace(-2.5, 8, 22)
_TWO_RATES = {name: _LOG_RATES[places] for name, places in zip(("slow", "fast"), np.triu_indices(22, 1))}
_MIDDLES, _WIDTHS = np.linspace(-0.3, 1.3, 17), np.geomspace(0.01, 1, 7)
_STEEPNESS, _GROWTH = np.geomspace(0.5, 64, 8), np.geomspace(0.02, 200, 13)

_APPROACH = Shape("a + b * exp(-exp(r) * u)", "a b", {"r": _LOG_RATES})
_RISE = Shape("-a * expm1(-exp(r) * u)", "a", {"r": _LOG_RATES})
_TWO_DECAYS = Shape("a * exp(-exp(slow) * u) + b * exp(-exp(fast) * u)", "a b", _TWO_RATES)
_DOSED = "a * dose * (exp(-exp(slow) * u) - exp(-exp(fast) * u))/(exp(fast) - exp(slow))"
_PULSE, _ABSORPTION = Shape(_DOSED, "a", _TWO_RATES), Shape(_DOSED, "a", {"fast": _LOG_RATES})
_LOGISTIC = Shape("a * plogis((u - m) / s)", "a", _pairs(m=_MIDDLES, s=np.append(_WIDTHS, -_WIDTHS)))
_STEP = Shape("a + b * plogis((u - m) / s)", "a b", _pairs(m=_MIDDLES, s=_WIDTHS))
# In this form the search can pass through k = 0, where the curve is an exponential and `Asym` is infinite.
_GOMPERTZ = Shape(
    "a * exp(-c * expm1(-k * (u - 0.5))/k)",
    "a",
    _pairs(c=np.append(_GROWTH, -_GROWTH), k=np.append(_STEEPNESS, -_STEEPNESS[:6])),
)
_SATURATION = Shape(
    "a * u / (k + u)", "a", {"k": np.append(np.geomspace(1e-6, 30, 26), (-1.1, -1.5, -3, -10))}
)
_WEIBULL = Shape(
    "a - b * exp(-(u / exp(m))^p)", "a b", _pairs(m=np.linspace(-4, 0.5, 19), p=np.geomspace(0.4, 20, 8))
)


@_starter("input Asym R0 lrc", "Asym + (R0 - Asym) * exp(-exp(lrc) * input)", spare_rows=0)
def SSasymp(x: Array, y: Array) -> Values:
    """`Asym + (R0 - Asym) * exp(-exp(lrc) * input)`: from `R0` at 0 towards `Asym`.

    >>> SSasymp([0, 1], 10, 2, 0)
    [1] 2.000000 7.056964
    """
    u, origin, unit = _from_first(x)
    a, b, r = _APPROACH.fitted(y, u=u)
    return a, a + b * np.exp(np.exp(r) * origin / unit), r - np.log(unit)


@_starter("input Asym lrc c0", "Asym * (1 - exp(-exp(lrc) * (input - c0)))", spare_rows=0)
def SSasympOff(x: Array, y: Array) -> Values:
    """`Asym * (1 - exp(-exp(lrc) * (input - c0)))`: from 0 at `c0` towards `Asym`.

    >>> SSasympOff([1, 2], 10, 0, 1)
    [1] 0.000000 6.321206
    """
    u, origin, unit = _from_first(x)
    a, b, r = _APPROACH.fitted(y, u=u)
    return a, r - np.log(unit), origin + unit * np.log(-b / a) / np.exp(r)


@_starter("input Asym lrc", "Asym * (1 - exp(-exp(lrc) * input))")
def SSasympOrig(x: Array, y: Array) -> Values:
    """`Asym * (1 - exp(-exp(lrc) * input))`: from the origin towards `Asym`.

    >>> SSasympOrig([0, 1], 10, 0)
    [1] 0.000000 6.321206
    """
    u, unit = _from_zero(x)
    a, r = _RISE.fitted(y, u=u)
    return a, r - np.log(unit)


@_starter("input A1 lrc1 A2 lrc2", "A1 * exp(-exp(lrc1) * input) + A2 * exp(-exp(lrc2) * input)")
def SSbiexp(x: Array, y: Array) -> Values:
    """`A1 * exp(-exp(lrc1) * input) + A2 * exp(-exp(lrc2) * input)`: two decays, the faster first.

    >>> SSbiexp([0, 1], 3, 1, 2, -1)
    [1] 5.000000 1.582365
    """
    u, origin, unit = _from_first(x)
    a, b, first, second = _TWO_DECAYS.fitted(y, u=u)
    decays = sorted(((first, a), (second, b)), reverse=True)
    return [
        each for r, size in decays for each in (size * np.exp(np.exp(r) * origin / unit), r - np.log(unit))
    ]


def _from_terminal_slope(dose: Array, u: Array, y: Array) -> Values | None:
    """Read the elimination off the fall from the peak to the end, as R does, if that start is good enough."""
    peak = y.argmax()
    if not np.isfinite(slow := np.log(np.log(y[peak] / y[-1]) / (u[-1] - u[peak]))):
        return None
    try:
        a, fast = _ABSORPTION.fitted(y, dose=dose, u=u, slow=np.full(len(y), slow))
    except PylmError:
        return None
    return (a, slow, fast) if slow < fast and _PULSE.converges([a, slow, fast], y, dose=dose, u=u) else None


@_starter(
    "Dose input lKe lKa lCl",
    "Dose * exp(lKe + lKa - lCl) * (exp(-exp(lKe) * input) - exp(-exp(lKa) * input))/(exp(lKa) - exp(lKe))",
)
def SSfol(dose: Array, x: Array, y: Array) -> Values:
    """The concentration after an oral `Dose`, given the logs of elimination, absorption and clearance.

    >>> SSfol(4, [0, 1], -2.5, 0.5, -3)
    [1] 0.000000 5.059169
    """
    u, unit = _from_zero(x)
    a, *rates = _from_terminal_slope(dose, u, y) or _PULSE.fitted(y, dose=dose, u=u)
    slow, fast = sorted(rates - np.log(unit))
    return slow, fast, slow + fast - np.log(a / unit)


@_starter("input A B xmid scal", "A + (B - A) * plogis((input - xmid)/scal)")
def SSfpl(x: Array, y: Array) -> Values:
    """`A + (B - A)/(1 + exp((xmid - input)/scal))`: a logistic from `A` on the left to `B` on the right.

    >>> SSfpl([5, 7], 1, 9, 5, 2)
    [1] 5.000000 6.848469
    """
    u, origin, unit = _from_first(x)
    a, b, middle, width = _STEP.fitted(y, u=u)
    left, right = (a, a + b) if width > 0 else (a + b, a)
    return left, right, origin + unit * middle, unit * abs(width)


@_starter("x Asym b2 b3", "Asym * exp(-b2 * b3^x)")
def SSgompertz(x: Array, y: Array) -> Values:
    """`Asym * exp(-b2 * b3^x)`: Gompertz's growth curve.

    >>> SSgompertz([0, 1], 10, 2, 0.5)
    [1] 1.353353 3.678794
    """
    u, origin, unit = _from_first(x)
    a, c, k = _GOMPERTZ.fitted(y, u=u)
    return a * np.exp(c / k), c / k * np.exp(k * (0.5 + origin / unit)), np.exp(-k / unit)


@_starter("input Asym xmid scal", "Asym * plogis((input - xmid)/scal)")
def SSlogis(x: Array, y: Array) -> Values:
    """`Asym/(1 + exp((xmid - input)/scal))`: the logistic, which is halfway to `Asym` at `xmid`.

    >>> SSlogis([5, 7], 8, 5, 2)
    [1] 4.000000 5.848469
    """
    u, origin, unit = _from_first(x)
    a, middle, width = _LOGISTIC.fitted(y, u=u)
    return a, origin + unit * middle, unit * width


@_starter("input Vm K", "Vm * input/(K + input)")
def SSmicmen(x: Array, y: Array) -> Values:
    """`Vm * input/(K + input)`: the Michaelis-Menten rate, which is half of `Vm` at `K`.

    >>> SSmicmen([1, 3], 200, 1)
    [1] 100 150
    """
    u, unit = _from_zero(x)
    a, k = _SATURATION.fitted(y, u=u)
    return a, k * unit


@_starter("x Asym Drop lrc pwr", "Asym - Drop * exp(-exp(lrc) * x^pwr)")
def SSweibull(x: Array, y: Array) -> Values:
    """`Asym - Drop * exp(-exp(lrc) * x^pwr)`: Weibull's growth curve, for `x` of 0 or more.

    >>> SSweibull([0, 1], 10, 8, 0, 2)
    [1] 2.000000 7.056964
    """
    if x[0] < 0:
        raise PylmError("all 'x' values must be non-negative to fit the Weibull growth model")
    u, unit = _from_zero(x)
    a, b, middle, power = _WEIBULL.fitted(y, u=u)
    return a, b, -power * (middle + np.log(unit)), power
