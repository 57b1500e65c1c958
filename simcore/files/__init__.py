"""Reading the files that people type and save, and the one rule for writing files."""
