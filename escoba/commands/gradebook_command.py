"""`escoba gradebook`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from escoba.classroom.book.backups import keep_daily_copy
from escoba.classroom.book.gradebook import AVERAGE, LARGEST_SCALE, open_book
from escoba.classroom.grading.grade_sheet import check_sheet
from escoba.classroom.grading.marks_sheet import column
from escoba.classroom.grading.typed_marks import typed_scale
from escoba.classroom.upgrading import open_classes
from escoba.commands.console import Console, help_text
from escoba.commands.course_options import chosen_folder, default_folder, folder_help
from escoba.commands.file_options import add_path
from escoba.course import BOTH, folder_language, shown_languages
from escoba.engine.errors import UnreadableError
from escoba.files.disk import write_atomically
from escoba.files.user_files import at
from escoba.long_tasks import finish
from escoba.text import languages, msg


def add_gradebook(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help=help_text(msg("the class")))
    add_path(parser, "--out", "FILE.csv", msg("the grade sheet, as CSV or xlsx"), required=True)
    parser.add_argument("--dir", type=Path, default=default_folder(), help=folder_help())
    parser.add_argument("--out-of", metavar="N", help=help_text(msg("the scale of the average")))
    spoken = help_text(msg("the language of the headings"))
    parser.add_argument("--lang", choices=languages(), type=str.lower, help=spoken)
    parser.set_defaults(run=_run)


def _run(options: Namespace, console: Console) -> None:
    check_sheet(options.out, lambda table: column(table.header, AVERAGE) is not None)
    with at("--out-of"):
        out_of = None if options.out_of is None else typed_scale(options.out_of, LARGEST_SCALE)
    classes = open_classes(folder := chosen_folder(options, console))
    if not (home := classes.called(options.name)):
        if known := classes.survey().whole:
            console.warn(msg("The classes are: {names}.", names=[each.title for each in known]))
        raise UnreadableError(msg("There is no class called {name}.", name=options.name))
    keep_daily_copy(home)
    book = finish(open_book(home))
    book.out_of = out_of or book.out_of
    quizzes = [each.quiz.lang for each in book.columns]
    own = folder_language(folder)
    console.lang = lang = options.lang or (
        quizzes[-1] if quizzes and own == BOTH else shown_languages(own)[0]
    )
    write_atomically(options.out, book.sheet(options.out.suffix, lang))
    for said in (*book.news, *book.troubles):
        console.warn(said)
    console.say(msg("Grade sheet: {path}", path=options.out))
