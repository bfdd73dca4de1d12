"""Odds, simulation and statistics."""
