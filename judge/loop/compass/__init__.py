"""KeyFrame-Compass (arXiv 2607.14202): the report, the general-quality suite, and fitting thresholds."""
