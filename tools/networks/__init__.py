"""The neural networks that the tools share."""
