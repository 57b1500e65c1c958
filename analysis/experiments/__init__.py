"""Plays studies under several scenarios, and measures what differs between them."""
