"""Defines the `evenkeel` command. Each command imports the library only when it runs, so that help is instant."""

from .main import main

__all__ = ["main"]
