"""Questions about making fifteen."""
