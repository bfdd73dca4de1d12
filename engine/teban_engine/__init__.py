"""The rules, the journal and the command language. Nothing here draws a screen."""
