"""Holds the reports of what-ifs, comparisons and sweeps."""
