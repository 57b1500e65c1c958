"""What a game declares about itself, and how the packages that hold games are found."""
