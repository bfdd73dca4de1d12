"""The parts that screens are drawn from. Most are functions from a view to lines of styled text."""
