"""Tools for working on Evenkeel, which are not installed with it."""
