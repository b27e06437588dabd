"""Per-file signals that the tools share, filled in one decoding pass."""
