"""Boards to look at and try things on."""
