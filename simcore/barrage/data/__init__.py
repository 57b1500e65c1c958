"""The component files, their models and checks, and their packing into the rules record."""
