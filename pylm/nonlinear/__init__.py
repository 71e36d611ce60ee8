"""Nonlinear least squares."""

from pylm.nonlinear.fit import nls, nlsLM
from pylm.nonlinear.profiling import profile
from pylm.nonlinear.solvers.control import nls_control, nls_lm_control
from pylm.nonlinear.starts.self_start import selfStart, sortedXyData
from pylm.nonlinear.starts.starters import (
    SSasymp,
    SSasympOff,
    SSasympOrig,
    SSbiexp,
    SSfol,
    SSfpl,
    SSgompertz,
    SSlogis,
    SSmicmen,
    SSweibull,
)
from pylm.nonlinear.starts.starting import getInitial

__all__ = [
    "SSasymp",
    "SSasympOff",
    "SSasympOrig",
    "SSbiexp",
    "SSfol",
    "SSfpl",
    "SSgompertz",
    "SSlogis",
    "SSmicmen",
    "SSweibull",
    "getInitial",
    "nls",
    "nlsLM",
    "nls_control",
    "nls_lm_control",
    "profile",
    "selfStart",
    "sortedXyData",
]
