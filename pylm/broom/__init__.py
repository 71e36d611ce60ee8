"""Results as DataFrames, with the columns of R's broom (Robinson 2014, arXiv:1412.3565)."""

from pylm.broom.augmenting import augment
from pylm.broom.glancing import glance
from pylm.broom.tidying import tidy

__all__ = ["augment", "glance", "tidy"]
