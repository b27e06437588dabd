"""Hosted models, through litellm, behind the loop's interface."""
