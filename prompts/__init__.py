"""Every word that a model is sent."""
