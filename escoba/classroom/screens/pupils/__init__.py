"""A class and its pupils, at the desk and in the room alike."""
