"""Lists bots, measures their strength, and tunes their weights."""
