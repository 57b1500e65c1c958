"""The heuristic bot, and the features and settings of the bots that search."""
