"""Who is in the picture, how they are framed, and whether they stay themselves."""
