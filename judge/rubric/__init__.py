"""Dimensions, their checklists, and the way from checks to a band."""
