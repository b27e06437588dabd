"""The judge against people: how far they agree, and where they do not."""
