"""Barrage's own tables. The names below are the public ones."""

from .side_by_side import side_by_side
from .tables import Tables, tables

__all__ = ["Tables", "side_by_side", "tables"]
