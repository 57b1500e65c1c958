"""Searches for the smallest change that makes a game fair, and for handicap tables."""
