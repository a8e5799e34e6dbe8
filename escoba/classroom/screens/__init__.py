"""The teacher's screens, and a pupil's quiz."""
