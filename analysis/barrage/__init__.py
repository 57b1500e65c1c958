"""Builds Barrage's own tables."""

from .side_by_side import side_by_side
from .tables import Tables, tables

__all__ = ["Tables", "side_by_side", "tables"]
