"""Plays a study on threads or on a cluster, and plays a stored game again."""
