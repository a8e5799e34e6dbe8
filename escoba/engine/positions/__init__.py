"""Positions as people type them, and a round rebuilt from a view. No rule of the game is here."""
