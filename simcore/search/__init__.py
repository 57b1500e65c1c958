"""The bots that look ahead are written once for every game. docs/reference/methods.md says how they work."""
