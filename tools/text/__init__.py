"""Reading the text in pictures, and following it through time."""
