"""Holds what every report is made of: the document, its style, charts, wording and templates."""
