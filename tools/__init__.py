"""Commands for contributors. See docs/contributing.md."""
