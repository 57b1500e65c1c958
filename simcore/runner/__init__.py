"""Playing a study on threads or on a cluster, and playing a stored game again."""
