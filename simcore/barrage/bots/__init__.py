"""The heuristic bot. docs/bots.md describes how it thinks; its weights are in data/bots/heuristic.toml."""
