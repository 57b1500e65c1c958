"""Records, random streams, the compiler and its cache. No other package imports numba."""
