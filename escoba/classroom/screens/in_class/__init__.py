"""What a class sees: a quiz, and the projector."""
