"""Spreadsheets, read as teachers save them, and written so that text stays text."""
