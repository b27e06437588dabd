"""One file per revision, named NNNN_what.py, where NNNN is the revision."""
