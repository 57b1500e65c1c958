"""What Barrage writes: the text of moves, the log of a game, and its stored columns."""
