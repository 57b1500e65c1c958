"""The Leeghwater Project expansion. Rule numbers that start with L refer to docs/barrage/rules.md."""
