"""Options of the commands that write a teacher's files."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from escoba.commands.console import help_text
from escoba.drawing.art.faces import FACES, Faces
from escoba.text import Message, msg


def _path(text: str) -> Path:
    return Path.home() / text[2:] if text.startswith("~/") else Path(text)


def add_path(parser: ArgumentParser, name: str, shown: str, what: Message, **more: Any) -> None:
    parser.add_argument(name, metavar=shown, type=_path, help=help_text(what), **more)


def add_faces(parser: ArgumentParser, default: Faces | None) -> None:
    what = msg("the cards: in colour, in ink for a photocopier, or plain numbers and shapes")
    parser.add_argument(
        "--faces",
        choices=FACES,
        type=lambda text: text.lower().replace("color", "colour"),
        default=default,
        help=help_text(what),
    )
