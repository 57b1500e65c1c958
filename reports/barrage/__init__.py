"""Barrage's own report sections."""
