"""Questions about the course of a round."""
