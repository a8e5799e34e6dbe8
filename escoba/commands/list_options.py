"""A class list on the command line: its options, and the refusals that name them."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from escoba.classroom.class_list.reading import ClassList, Layout, read_class_list
from escoba.classroom.classes.enrolling import AnotherClassError, Listing
from escoba.classroom.classes.matching import DoubtError, WhoIsWho
from escoba.commands.console import Console, help_text
from escoba.commands.file_options import add_path
from escoba.engine.errors import IllegalError, UnreadableError
from escoba.engine.typed import plain, whole_number
from escoba.files import sizes
from escoba.files.user_files import at, read_file
from escoba.text import Message, msg

_SHOWN = 6  # rows
_UNCHANGED = msg("Nothing was changed.")


def add_answers(parser: ArgumentParser) -> None:
    same = help_text(msg("the first name is this pupil of the class"))
    parser.add_argument(
        "--same", nargs=2, metavar=("NAME", "PUPIL"), action="append", default=[], help=same
    )
    new = help_text(msg("this name is someone else than the pupil whom it resembles"))
    parser.add_argument("--new", metavar="NAME", action="append", default=[], help=new)


def add_list(parser: ArgumentParser) -> None:
    add_path(parser, "--roster", "CLASS.csv", msg("the class list, as a spreadsheet"))
    for name, shown, what in (
        ("--class", "NAME", msg("the class; a new name starts one")),
        ("--name-columns", "N,N", msg("the list's columns that make up a name, in order")),
        ("--id-column", "N", msg("its column of ids, or {none}", none="0")),
        ("--first-row", "N", msg("the row of its first pupil")),
        ("--last-row", "N", msg("the row of its last pupil")),
    ):
        parser.add_argument(name, metavar=shown, help=help_text(what))
    adding = help_text(msg("add the list's names to the class, though most are new"))
    parser.add_argument("--add", action="store_true", help=adding)
    add_answers(parser)


def answers_in(options: Namespace) -> WhoIsWho:
    return dict(options.same) | dict.fromkeys(options.new, "")


def _layout(options: Namespace) -> Layout:
    def places(typed: str) -> tuple[int, ...]:
        return tuple(n - 1 for n in map(whole_number, plain(typed).split(",")) if n)

    name, number = options.name_columns, options.id_column
    first, last = (row and whole_number(row) for row in (options.first_row, options.last_row))
    return Layout(places(name or "0"), number and places(number)[:1], first, last)


def _refuse(listed: ClassList, console: Console) -> None:
    console.warn(listed.question())
    asks_last_row = not (listed.asks_columns or listed.asks_first_row)
    for line in listed.table.lines[-_SHOWN:] if asks_last_row else listed.table.top(_SHOWN):
        cells = "  ".join(f"[{n}] {cell[:30]}" for n, cell in enumerate(line.cells[:12], 1) if cell)
        console.warn(msg("{place}: {why}", place=msg("Row {n}", n=line.number), why=cells))
    needed = ["--name-columns N,N", "--id-column N"] * listed.asks_columns
    if listed.asks_columns:
        console.warn(
            msg("A column's number is in brackets. For no ids, give {none}", none="--id-column 0")
        )
    if listed.asks_first_row:
        needed.append("--first-row N")
    options = "--last-row N" if asks_last_row else " ".join(needed)
    raise UnreadableError(msg("Say so with {options}", options=options))


def read_list(options: Namespace, console: Console) -> tuple[Listing, ClassList | None]:
    if not options.roster:
        return Listing([]), None
    with at(options.roster):
        listed = read_class_list(read_file(options.roster, sizes.TABLE_FILE), _layout(options))
        if not listed.is_certain:
            _refuse(listed, console)
        return Listing(listed.people(), answers_in(options), options.add, options.add), listed


@contextmanager
def asking(console: Console, outcome: Message = _UNCHANGED) -> Iterator[None]:
    """Turn a question into a refusal that says which option answers it."""
    try:
        yield
    except DoubtError as error:
        for doubt in error.doubts:
            name = f'"{doubt.person}"'
            console.warn(doubt.message())
            for label in doubt.labels:
                option = f'--same {name} "{label}"'
                console.warn(msg("If they are one pupil, add {option}", option=option))
            console.warn(msg("If it is someone else, add {option}", option=f"--new {name}"))
        raise IllegalError(outcome) from error
    except AnotherClassError as error:
        console.warn(error.message)
        how = msg(
            "Choose another class or folder. To add these names here, add {option}", option="--add"
        )
        raise IllegalError(how) from error
