"""The reports of `balance` and `handicaps`."""
