"""Vampire: the Masquerade (Revised), with the Japanese summary's combat rules. V1 to V38 are in docs/vampire.md."""
