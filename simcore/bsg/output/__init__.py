"""Games as text and as columns."""
