"""The room: a class at work together, and what is kept of it. Many threads may read it."""
