"""Trains the student by which Barrage's `heuristic` plays. See `__main__.py`."""
