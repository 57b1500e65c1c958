"""The effect language: its parser and compiler in Python, and its interpreter in the kernel."""
