"""The component files, their model, and their packing for the kernel."""
