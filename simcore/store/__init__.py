"""Writes and reads result sets."""
