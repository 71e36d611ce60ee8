"""R's expressions: parsed, deparsed, evaluated, and read from the caller's own line."""

from pylm.language.binding import cbind, rbind

__all__ = ["cbind", "rbind"]
