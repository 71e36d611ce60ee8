"""R's readers of text tables."""

from pylm.files.names import make_names
from pylm.files.readers import read_csv, read_csv2, read_delim, read_delim2, read_table

__all__ = ["make_names", "read_csv", "read_csv2", "read_delim", "read_delim2", "read_table"]
