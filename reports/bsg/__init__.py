"""Holds BSG's own report sections."""
