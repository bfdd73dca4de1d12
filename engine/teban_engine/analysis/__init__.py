"""Exact odds and simulation: the same rules, played on tables that imagine their dice."""
