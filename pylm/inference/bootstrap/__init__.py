"""The bootstrap of a fitted model."""

from pylm.inference.bootstrap.boot import Boot

__all__ = ["Boot"]
