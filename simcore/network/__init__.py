"""The learned network of `expert`, written once for every game. docs/reference/methods.md says how it works."""
