"""The command language: declarations, parsing, permissions and the commands that every game has."""
