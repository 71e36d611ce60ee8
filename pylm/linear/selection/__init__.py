"""Which terms a linear model needs: `drop1`, `add1`, `step` and `alias`."""
