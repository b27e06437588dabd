"""Compares sets and looks: within a take, between shots and with references."""
