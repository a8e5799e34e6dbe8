"""`escoba league`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from escoba.bots.league import reporting
from escoba.bots.league.contestant import printable
from escoba.bots.league.playing import DECKS, SECONDS, bot_files, play_league
from escoba.classroom.class_list.people_table import table_in
from escoba.commands.console import Console, help_text
from escoba.commands.file_options import add_path
from escoba.engine.errors import IllegalError, UnreadableError
from escoba.files.disk import write_atomically
from escoba.files.spreadsheets.writing import csv_bytes, xlsx_bytes
from escoba.text import Message, languages, msg, translate
from escoba.text.languages import SOURCE

RUNS_CODE = msg(
    "This runs the students' code on this computer, with all your rights. "
    "Use only files that you trust."
)
BAR = 40  # characters


def add_league(parser: ArgumentParser) -> None:
    parser.epilog = help_text(RUNS_CODE)
    add_path(parser, "dir", "DIR", msg("the folder in which each NAME.py defines my_bot(view)"))
    table = msg("the table, as CSV or xlsx; the chart goes beside it")
    add_path(parser, "--out", "FILE.csv", table, required=True)
    for name, kind, default, what in (
        ("--decks", int, DECKS, msg("how many decks each pair plays")),
        ("--seed", int, 0, msg("a number that decides the decks")),
        ("--seconds", float, SECONDS, msg("a bot's time for all its moves in one round")),
    ):
        parser.add_argument(name, metavar="N", type=kind, default=default, help=help_text(what))
    spoken = help_text(msg("the language of the headings"))
    parser.add_argument("--lang", choices=languages(), type=str.lower, help=spoken)
    parser.set_defaults(run=_run)


def _run(options: Namespace, console: Console) -> None:
    if options.decks < 1:
        raise IllegalError(msg("A tournament needs at least one deck."))
    if not options.seconds > 0:
        raise IllegalError(msg("The time limit must be more than zero."))
    sheet, lang = options.out, options.lang or SOURCE
    files, others = bot_files(options.dir)
    chart = _check_outputs(sheet)
    console.say(RUNS_CODE)
    if ignored := [p.name for p in others if p.resolve() not in (sheet.resolve(), chart.resolve())]:
        _say(console, msg("Left out, since they are not .py files: {names}", names=ignored))
    progress = _progress_bar()
    ranking = play_league(files, options.decks, options.seed, options.seconds, progress)
    console.say(msg("Rank, margin a round, its 95% interval, and name:"))
    for line in reporting.text_lines(ranking):
        print(console.text(msg("{name}", name=line), sys.stdout))
    for failed in (each for each in ranking if each.failure):
        _say(console, reporting.failure_message(failed))
    rows = reporting.sheet_rows(ranking, lang)
    write_atomically(chart, reporting.page(ranking, options.decks, lang).encode(errors="replace"))
    is_csv = sheet.suffix.lower() == ".csv"
    write_atomically(sheet, csv_bytes(rows) if is_csv else xlsx_bytes(rows, lang))
    console.say(msg("The table: {path}", path=sheet))
    console.say(msg("The chart: {path}", path=chart))


def _say(console: Console, message: Message) -> None:
    """A message that holds a student's words."""
    for line in console.text(message, sys.stdout).split("\n"):
        print(printable(line), flush=True)


def _check_outputs(sheet: Path) -> Path:
    """Gives the chart's path. Only an earlier league's files may be written over."""
    if sheet.suffix.lower() not in (".csv", ".xlsx"):
        raise UnreadableError(msg("The table's name must end in {a} or {b}", a=".csv", b=".xlsx"))
    chart = sheet.with_suffix(".html")
    for path, is_ours in ((sheet, _is_table), (chart, _is_chart)):
        if path.exists() and path.stat().st_size and not is_ours(path):
            raise IllegalError(
                msg("{path} holds something else. Choose another name for the table.", path=path)
            )
    sheet.parent.mkdir(parents=True, exist_ok=True)
    return chart


def _is_table(path: Path) -> bool:
    with suppress(UnreadableError):
        header = table_in(path).header
        return any(translate(reporting.MEAN, lang) in header for lang in languages())
    return False


def _is_chart(path: Path) -> bool:
    return f'class="{reporting.PAGE_CLASS}"'.encode() in path.read_bytes()


def _progress_bar() -> Callable[[float], None]:
    """A terminal draws it in place. A file or a pipe gets a line for each tenth."""
    is_terminal, shown = sys.stderr.isatty(), -1

    def draw(share: float) -> None:
        nonlocal shown
        percent = int(share * 100) if is_terminal else int(share * 10) * 10
        if percent != shown:
            shown, end = percent, "\r" if is_terminal and percent < 100 else "\n"
            bar = "#" * (percent * BAR // 100)
            print(f"[{bar:.<{BAR}}] {percent:>3}%", end=end, file=sys.stderr, flush=True)

    return draw
