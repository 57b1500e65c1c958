"""How the heuristic plays The Leeghwater Project. Nothing here runs without it."""
