"""The reports of what-ifs, comparisons and sweeps."""
