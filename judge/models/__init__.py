"""The two kinds of model behind one interface."""
