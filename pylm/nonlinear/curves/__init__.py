"""A formula and its data as a function of the parameters, with derivatives."""
