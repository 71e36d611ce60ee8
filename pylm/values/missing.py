"""R's `NA` and `NaN` as floats. A plain NaN prints as NA, so undefined results are marked as `NAN`."""

from pylm.printing.nans import NA, NAN, is_undefined, undefined_as_nan

__all__ = ["NA", "NAN", "is_undefined", "undefined_as_nan"]
