"""Defines what a game declares about itself, and finds the packages that hold games."""
