"""The heuristic bot. docs/barrage-bot.md describes how it scores moves."""
