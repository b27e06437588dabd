"""Small inputs that the project made itself. `make demo` and `judge probe` use them."""
