"""Dice: how each kind is thrown, typed in and judged."""
