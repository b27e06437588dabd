"""The tool contract, feeds, networks, the registry and the cache."""
