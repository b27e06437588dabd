"""Generators ranked, with paired intervals."""
