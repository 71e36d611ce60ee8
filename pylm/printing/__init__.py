"""R's number formatting and console layouts, on bare arrays and strings."""

__all__: list[str] = []
