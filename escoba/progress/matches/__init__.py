"""A learner's match against bots, and its record."""
