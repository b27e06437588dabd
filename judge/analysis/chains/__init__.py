"""Defects traced to their stage, and what changing one stage costs."""
