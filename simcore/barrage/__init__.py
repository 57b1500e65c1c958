"""Barrage, with one module for each chapter of the rules. Rule numbers refer to docs/barrage/rules.md."""
