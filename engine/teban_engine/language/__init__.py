"""The command language: how a command is declared, and how a line or a form becomes an intent."""
