"""The saved fight: an append-only file of inputs, and the history that it spells out."""
