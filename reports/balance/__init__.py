"""Holds the reports of `balance` and `handicaps`."""
