"""Holds the report on a result set, and the page of one game."""
