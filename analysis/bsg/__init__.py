"""BSG's own tables. docs/bsg/guide.md explains each."""

from .tables import BsgTables

__all__ = ["BsgTables"]
