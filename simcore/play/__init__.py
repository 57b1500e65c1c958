"""The loop that plays any game with any bots, and the engine that calls it from Python."""
