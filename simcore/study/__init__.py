"""Defines studies, scenarios, and the names and weights of bots."""
