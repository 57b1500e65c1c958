"""The bots that look ahead, written once for every game. docs/bots.md says how they work."""
