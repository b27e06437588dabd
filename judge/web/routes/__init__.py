"""Each module here has a `router`."""
