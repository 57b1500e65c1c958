"""Gives a command all that it needs to play games in a loop: workers, progress, budget, folder, journal and seeds."""
