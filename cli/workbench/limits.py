"""Limits of the workbench's own, which docs/reference/limits.md states."""

MAX_PASTED = 100_000
MAX_FOLDERS = 5000
MAX_DEPTH = 5
MAX_RATES = 2000
