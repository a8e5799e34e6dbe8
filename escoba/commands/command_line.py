"""The `escoba` command."""

import gc
import sys
from argparse import ArgumentParser, RawTextHelpFormatter
from collections.abc import Callable, Sequence
from importlib.metadata import version
from typing import Any, NoReturn

from escoba.commands.app_command import add_app
from escoba.commands.class_command import add_class
from escoba.commands.console import Console, help_text, redirect_as_utf8
from escoba.commands.copy_command import add_copy
from escoba.commands.gradebook_command import add_gradebook
from escoba.commands.hub_command import add_hub
from escoba.commands.league_command import add_league
from escoba.commands.learn_command import add_learn
from escoba.commands.print_command import add_print
from escoba.commands.quiz_command import add_quiz
from escoba.commands.serve_command import add_serve
from escoba.commands.site_command import add_site
from escoba.course import shown_languages
from escoba.engine.errors import EscobaError, UnreadableError
from escoba.files.disk import disk_trouble
from escoba.text import Message, msg

# Each function adds its command's arguments and calls `set_defaults(run=...)`.
# `run(options, console)` may raise EscobaError or OSError, and may return an exit status.
COMMANDS: dict[str, tuple[Callable[[ArgumentParser], None], Message]] = {
    "learn": (add_learn, msg("copy the course and open it in JupyterLab (the default)")),
    "app": (add_app, msg("open the course without code, with nothing to run")),
    "class": (add_class, msg("open the teacher's page, with the room for a class's phones")),
    "copy": (add_copy, msg("only copy the course")),
    "quiz": (add_quiz, msg("make, grade or export a quiz for a class")),
    "gradebook": (add_gradebook, msg("write a class's marks and averages to a spreadsheet")),
    "print": (add_print, msg("write a deck, a score sheet, the rule card or a worksheet to print")),
    "league": (add_league, msg("play the bots in a folder against each other; it runs their code")),
    "hub": (add_hub, msg("hand out or collect a quiz on a JupyterHub")),
    "site": (add_site, msg("build a web site that runs the course in a browser")),
    "serve": (add_serve, msg("serve a site that you have built")),
}


def main(arguments: Sequence[str] | None = None) -> int:
    """The `escoba` command. It gives the exit status.

    >>> main(["print", "deck", "--lang", "en", "--out", "deck.html"])
    Open this in a browser, and print it: deck.html
    0
    """
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "learn")
    redirect_as_utf8()
    gc.set_threshold(20_000)  # at Python's 700, a tenth of the time goes on looking for cycles
    console = Console()
    try:
        options = _parser().parse_args(words)
        if (lang := getattr(options, "lang", None)) is not None:
            shown_languages(lang)
            console.lang = lang
        status = options.run(options, console)
    except EscobaError as error:
        console.warn(error.message)
        return 2
    except OSError as error:
        console.warn(disk_trouble(error))
        return 1
    except KeyboardInterrupt:
        return 130
    return status if isinstance(status, int) else 0


class _Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"formatter_class": RawTextHelpFormatter, **options})

    def error(self, message: str) -> NoReturn:
        raise UnreadableError(
            msg(
                "This command is not right ({why}). See {help}", why=message, help=f"{self.prog} -h"
            )
        )


def _parser() -> ArgumentParser:
    parser = _Parser(prog="escoba", description=help_text(msg("Learn the card game Escoba.")))
    parser.add_argument("--version", action="version", version=f"escoba {version('escoba')}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, (add, summary) in COMMANDS.items():
        add(commands.add_parser(name, help=help_text(summary), description=help_text(summary)))
    return parser
