"""A decision as the small network of the default bot sees it."""
