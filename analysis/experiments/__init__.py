"""Experiments: studies played under several scenarios, and what differs between them."""
