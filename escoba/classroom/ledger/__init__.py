"""One SQLite file for each class. Files only come in and go out."""
