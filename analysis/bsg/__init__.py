"""BSG's own tables. docs/bsg-report.md explains each."""

from .tables import BsgTables

__all__ = ["BsgTables"]
