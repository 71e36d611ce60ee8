"""Nonlinear least squares."""

from pylm.nonlinear.control import nls_control
from pylm.nonlinear.fit import nls

__all__ = ["nls", "nls_control"]
