"""The heuristic bot. docs/barrage-bot.md describes how it thinks."""
