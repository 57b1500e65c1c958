"""All that a command needs to play games in a loop: workers, progress, budget, folder, journal and seeds."""
