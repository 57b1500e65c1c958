"""The tables that any game's result set gives."""
