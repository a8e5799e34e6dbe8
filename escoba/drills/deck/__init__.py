"""Questions about single cards."""
