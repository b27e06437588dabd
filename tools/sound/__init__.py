"""The parts of the tools that listen."""
