"""All that knows about Numba."""
