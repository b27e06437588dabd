"""One YAML file per dimension, one folder per stage."""
