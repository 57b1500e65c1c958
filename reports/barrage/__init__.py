"""Holds Barrage's own report sections and replay scenes. The name below is the public one."""

from .side_by_side import write_side_by_side

__all__ = ["write_side_by_side"]
