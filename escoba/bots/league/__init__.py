"""A league: every bot in a folder against every other, each in a process of its own."""
