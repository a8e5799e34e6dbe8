"""The table: a match against bots, its coach, its scoring and its review."""
