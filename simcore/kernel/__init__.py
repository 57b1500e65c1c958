"""Records, random streams, the compiler and the loop that plays any game: what a game builds on."""
