"""The forward model is what the compiled half of a game offers to the bots and to the loop that plays it."""
