"""`escoba copy`."""

from argparse import ArgumentParser
from pathlib import Path

from escoba.commands.course_options import add_language_option, folder_help, prepare_course


def add_copy(parser: ArgumentParser) -> None:
    parser.add_argument("dir", metavar="DIR", type=Path, help=folder_help())
    add_language_option(parser)
    parser.set_defaults(run=prepare_course)
