"""R's `lm()` and `nls()` in Python: R's formulas, R's numbers and R's printed output."""

import importlib as _importlib
import sys as _sys

from pylm.errors import PylmError, PylmWarning

__all__ = ["PylmError", "PylmWarning"]

for _name in (
    "settings values base language random minimize files design models linear nonlinear "
    "inference.classical inference.bootstrap inference.regression plots broom"
).split():
    try:
        _module = _importlib.import_module(f"pylm.{_name}")
        globals().update({name: getattr(_module, name) for name in _module.__all__})
    except Exception as _fault:
        print(f"pylm.{_name} does not import: {_fault!r}", file=_sys.stderr)
    else:
        __all__ += [name for name in _module.__all__ if name != "df"]
