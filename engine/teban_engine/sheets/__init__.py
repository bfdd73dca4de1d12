"""Characters in and out. Each file format has a module, and a game's `SheetFormats` says what it makes of them."""
