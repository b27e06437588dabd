"""`judge probe`: plants known defects in clean media, and counts what the judge catches."""
