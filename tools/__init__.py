"""Evidence tools, one to a file. They join the judge through the `judge.tools` entry point."""
