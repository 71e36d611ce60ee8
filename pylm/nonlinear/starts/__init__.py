"""Starting values, and the models that find their own."""
