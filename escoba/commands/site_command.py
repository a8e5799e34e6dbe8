"""`escoba site`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from escoba.commands.console import Console, help_text
from escoba.commands.file_options import add_path
from escoba.site.building import build_site
from escoba.text import msg


def add_site(parser: ArgumentParser) -> None:
    parser.add_argument(
        "out", metavar="OUT", type=Path, help=help_text(msg("the folder for the site"))
    )
    own = msg("a course folder, whose added lessons are published too")
    add_path(parser, "--dir", "COURSE", own)
    parser.set_defaults(run=_site)


def _site(options: Namespace, console: Console) -> None:
    folder = build_site(options.out, say=console.say, course=options.dir)
    console.say(
        msg(
            "The site is in {path}. Any web server can serve it, or {command}",
            path=folder,
            command="escoba serve",
        )
    )
