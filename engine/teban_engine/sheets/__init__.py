"""Characters in and out. Each format has a module; what a game makes of them is in its own `exchange.py`."""
