"""One loop plays any game with any bots, and the engine calls it from Python."""
