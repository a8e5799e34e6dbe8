"""Exercises, practice, checkpoints and progress."""
