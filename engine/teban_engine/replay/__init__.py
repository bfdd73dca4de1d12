"""Going back over a fight: its steps, turning points and figures, as one seat saw them."""
