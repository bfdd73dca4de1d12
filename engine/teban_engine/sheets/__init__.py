"""Characters in and out. Each format has a module; what a game makes of them is in its own `exchange.py`."""

from teban_engine.sheets.recognise import looks_like_sheet

__all__ = ["looks_like_sheet"]
