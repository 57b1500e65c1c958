"""Tests whether findings hold for bots of other skills and styles."""
