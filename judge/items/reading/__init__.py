"""Readers for scripts and storyboards as people write them."""
