"""The heuristic bot. docs/reference/methods.md describes how it scores moves."""
