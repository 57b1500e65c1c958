"""Statistics on arrays. Nothing here knows a game or reads a file."""
