"""Barrage's own tables. The names below are the public ones."""

from .runs import side_by_side
from .survey import Tables, tables

__all__ = ["Tables", "side_by_side", "tables"]
