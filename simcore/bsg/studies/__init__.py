"""What a study asks of the game: its decks, and its scenarios' changes."""
