"""From a quiz file to each student's paper, and back as a hand-in."""
