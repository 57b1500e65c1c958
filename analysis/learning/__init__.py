"""Trains `expert`'s network by self-play, and asks what a bot that has learned does differently."""
