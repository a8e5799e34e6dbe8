"""The entry point, under the name that installed `escoba` scripts call."""

from escoba.commands.command_line import main

__all__ = ["main"]
