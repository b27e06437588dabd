"""The seven steps from an item and a dimension to a recorded verdict."""
