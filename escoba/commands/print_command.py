"""`escoba print`: a deck, a score sheet, the rule card, or a worksheet."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from escoba.classroom.paper.kit import KIT, table_print
from escoba.classroom.paper.worksheets import worksheet
from escoba.commands.console import Console, help_text
from escoba.commands.file_options import add_faces, add_path
from escoba.drills.skills import SKILLS
from escoba.engine.chance import fresh_seed
from escoba.engine.errors import UnreadableError
from escoba.engine.typed import whole_number
from escoba.files.disk import write_atomically
from escoba.files.user_files import at
from escoba.text import Message, course_languages, languages, msg


def add_print(parser: ArgumentParser) -> None:
    commands = parser.add_subparsers(metavar="WHAT", required=True)

    def command(name: str, summary: Message) -> ArgumentParser:
        own = commands.add_parser(name, help=help_text(summary), description=help_text(summary))
        add_path(own, "--out", "FILE.html", msg("the file to write"), required=True)
        own.add_argument("--lang", choices=languages(), type=str.lower)
        add_faces(own, "colour")
        own.set_defaults(run=_print, what=name, decks=1, backs=False, badges=False)
        return own

    def option(own: ArgumentParser, name: str, what: Message, **more: Any) -> None:
        own.add_argument(name, help=help_text(what), **more)

    deck, *_ = [command(name, title) for name, title in KIT.items()]
    option(deck, "--backs", msg("with backs, for two-sided printing"), action="store_true")
    option(deck, "--badges", msg("with the values on the picture cards"), action="store_true")
    option(deck, "--decks", msg("this many decks, each with its own mark"), metavar="N")

    sheet = command("worksheet", msg("Worksheet"))
    skills = msg("one of: {names}", names=", ".join(SKILLS))
    option(sheet, "--skill", skills, default="captures")
    option(sheet, "--level", msg("from 1 to 5"), metavar="N", default=1)
    option(sheet, "--count", msg("this many questions, in place of one full page"), metavar="N")
    option(sheet, "--seed", msg("the same number gives the same questions"), metavar="N")


def _number(options: Namespace, name: str) -> int:
    with at(f"--{name}"):
        return whole_number(getattr(options, name))


def _print(options: Namespace, console: Console) -> None:
    out: Path = options.out
    if out.suffix.lower() not in (".html", ".htm"):
        raise UnreadableError(
            msg(
                "The name must end in {suffix}. To get a PDF, print it from a browser.",
                suffix=".html",
            )
        )
    lang = console.lang = options.lang or course_languages()[0]
    if options.what in KIT:
        decks = _number(options, "decks")
        content = table_print(
            options.what, lang, options.faces, decks, options.backs, options.badges
        )
    else:
        count = None if options.count is None else _number(options, "count")
        seed = fresh_seed() if options.seed is None else _number(options, "seed")
        level = _number(options, "level")
        content = worksheet(options.skill, level, count, seed, lang, options.faces)
    write_atomically(out, content)
    console.say(msg("Open this in a browser, and print it: {path}", path=out))
