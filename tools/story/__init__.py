"""The parts of the tools that hold a storyboard or a drama against its script."""
