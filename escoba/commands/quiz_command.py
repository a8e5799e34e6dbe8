"""`escoba quiz make`, `grade` and `export`."""

import sys
import time
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from escoba.classroom import limits
from escoba.classroom.book.backups import keep_daily_copy
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.desk.handing_in import answer_whose, gather
from escoba.classroom.desk.history import take_news
from escoba.classroom.desk.making import make_for, make_in
from escoba.classroom.export.moodle import export
from escoba.classroom.grading.grade_sheet import Outputs, check_sheet, write_grades
from escoba.classroom.grading.grades import Grades
from escoba.classroom.grading.hand_in_intake import NOT_MARKS
from escoba.classroom.grading.marks_sheet import is_grade_sheet
from escoba.classroom.grading.reports import advice, summary
from escoba.classroom.quiz.answer_key import HANDOUT, TEACHER
from escoba.classroom.quiz.drawing_lots import check_faces, check_gradable
from escoba.classroom.quiz.quiz_file import Quiz, count_of_forms
from escoba.classroom.quiz.ready_quizzes import open_quiz_file, ready_quizzes
from escoba.classroom.upgrading import open_classes, open_quiz, upgrade_quiz
from escoba.commands.console import Console, help_text
from escoba.commands.course_options import chosen_folder, default_folder, folder_help
from escoba.commands.file_options import add_faces, add_path
from escoba.commands.list_options import add_answers, add_list, answers_in, asking, read_list
from escoba.course import BOTH, folder_language, shown_languages
from escoba.engine.errors import UnreadableError
from escoba.engine.typed import whole_number
from escoba.files.disk import write_atomically
from escoba.files.user_files import at
from escoba.long_tasks import LongTask, T, finish
from escoba.text import Message, languages, msg

_PATIENCE = 0.5  # seconds before a progress bar shows


def add_quiz(parser: ArgumentParser) -> None:
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def command(name: str, summary: Message) -> ArgumentParser:
        return commands.add_parser(name, help=help_text(summary), description=help_text(summary))

    making = command("make", msg("make a notebook and a printable sheet for each pupil"))
    _add_quiz_file(making)
    add_list(making)
    making.add_argument("--dir", type=Path, default=default_folder(), help=folder_help())
    add_path(making, "--out", "DIR", msg("a folder for this quiz, in place of a class"))
    forms = help_text(msg("this many lettered forms, in place of a paper for each pupil"))
    making.add_argument("--forms", metavar="N", help=forms)
    padding = help_text(msg("add blank pages, so that no sheet holds two pupils"))
    making.add_argument("--two-sided", action="store_true", help=padding)
    add_faces(making, None)  # a quiz keeps the cards that it has
    making.set_defaults(run=_make)

    grading = command("grade", msg("mark the hand-ins, and write grades, feedback and a report"))
    add_path(grading, "dir", "DIR", msg("the folder for this quiz"))
    add_path(grading, "hand_ins", "HAND_INS", msg("files, folders or zips"), nargs="*", default=[])
    add_path(grading, "--out", "GRADES.csv", msg("the grade sheet, as CSV or xlsx"), required=True)
    typed = msg("marks from paper, if they are not in the quiz's own marks sheet")
    add_path(grading, "--marks", "MARKS.csv", typed, action="append", default=[])
    chosen = help_text(msg("count this file, where a pupil has several"))
    grading.add_argument("--use", metavar="FILE", action="append", default=[], help=chosen)
    add_answers(grading)
    grading.set_defaults(run=_grade)

    exporting = command("export", msg("write a question bank for Moodle"))
    _add_quiz_file(exporting)
    exporting.add_argument("--format", choices=["moodle"], type=str.lower, default="moodle")
    add_path(exporting, "--out", "BANK.xml", msg("the file to write"), required=True)
    several = help_text(msg("this many versions of each question, for Moodle to draw from"))
    exporting.add_argument("--versions", metavar="N", default=1, help=several)
    exporting.set_defaults(run=_export)


def _add_quiz_file(parser: ArgumentParser) -> None:
    what = msg("a quiz file, or a ready quiz: {names}", names=", ".join(ready_quizzes()))
    add_path(parser, "quiz", "QUIZ.toml", what)
    parser.add_argument(
        "--lang",
        choices=languages(),
        type=str.lower,
        help=help_text(msg("the language, in place of the quiz file's")),
    )


def _quiz(options: Namespace) -> Quiz:
    path: Path = options.quiz
    if not path.is_file():
        path = ready_quizzes().get(str(path).removesuffix(".toml"), path)
    with at(options.quiz):
        return open_quiz_file(path, options.lang)


def _finish(work: LongTask[T]) -> T:
    """Do the work. If it takes a while, show how far it is."""
    start, shown = time.monotonic(), -1
    # Where a line cannot be redrawn, as in a log, the bar grows in a few lines.
    steps, end = (30, "\r") if sys.stderr.isatty() else (5, "\n")

    def show(share: float) -> None:
        nonlocal shown
        if int(share * steps) > shown and time.monotonic() - start > _PATIENCE:
            shown = int(share * steps)
            bar = f"[{'#' * int(share * 30):-<30}] {share:4.0%}"
            print(bar, end=end, file=sys.stderr, flush=True)

    try:
        return finish(work, show)
    finally:
        if shown >= 0 and end == "\r":
            print(" " * 37, end=end, file=sys.stderr, flush=True)


def _make(options: Namespace, console: Console) -> None:
    quiz = _quiz(options)
    if options.forms is not None:
        with at("--forms"):
            quiz = replace(quiz, forms=count_of_forms(options.forms))
    if (vars(options)["class"] is None) == (options.out is None):
        raise UnreadableError(msg("Give either {a} or {b}", a="--class NAME", b="--out DIR"))
    listing, listed = read_list(options, console)
    check_gradable(quiz)
    check_faces(quiz, options.faces)
    said, folder = [], options.out
    two_sided, faces = options.two_sided, options.faces
    with asking(console):
        if folder:
            _need_pupils(listing.people or quiz.forms)
            upgrade_quiz(folder)
            made = _finish(make_in(folder, quiz, listing, two_sided=two_sided, faces=faces))
        else:
            home = _class(options, console, quiz, may_be_new=bool(listing.people or quiz.forms))
            said = home.take_list(listing) if listed else []
            _need_pupils(home.read().roster.pupils or quiz.forms)
            made = _finish(make_for(home, quiz, two_sided=two_sided, faces=faces))
    console.lang = quiz.lang
    if names := [str(paper.person) for paper in made.answer_key.papers]:
        console.say(msg("The pupils are: {names}.", names=names))
    for line in (*(listed.account() if listed else ()), *said, *made.changes, made.summary()):
        console.say(line)
    console.say(msg("To hand out: {path}", path=made.folder / HANDOUT))
    console.say(msg("For you alone (key, all sheets, marks): {path}", path=made.folder / TEACHER))


def _need_pupils(enough: object) -> None:
    if not enough:
        raise UnreadableError(
            msg("Give a class list with {a}, or ask for forms with {b}", a="--roster", b="--forms")
        )


def _class(options: Namespace, console: Console, quiz: Quiz, *, may_be_new: bool) -> ClassFolder:
    classes, name = open_classes(course := chosen_folder(options, console)), vars(options)["class"]
    home, survey = classes.called(name), classes.survey()
    for why in survey.troubles:
        console.warn(why)
    if home:
        keep_daily_copy(home)
        return home
    if not may_be_new:
        console.warn(msg("There is no class called {name}.", name=name))
        if known := survey.whole:
            console.warn(msg("The classes are: {names}.", names=[home.title for home in known]))
        _need_pupils(False)
    lang = folder_language(course)
    return classes.find_or_add(name, quiz.lang if lang == BOTH else shown_languages(lang)[0])


def _export(options: Namespace, console: Console) -> None:
    if options.out.suffix.lower() != ".xml":  # and so it is never the quiz file
        raise UnreadableError(msg("The bank's name must end in {suffix}", suffix=".xml"))
    quiz = _quiz(options)
    with at("--versions"):
        versions = min(whole_number(options.versions), limits.BANK + 1)
    write_atomically(options.out, _finish(export(quiz, versions)))
    console.lang = quiz.lang
    console.say(
        msg("Import this into Moodle's question bank as Moodle XML: {path}", path=options.out)
    )


def _grade(options: Namespace, console: Console) -> None:
    out = Outputs(options.out)
    check_sheet(out.sheet, is_grade_sheet)
    home, quiz = open_quiz(options.dir)
    keep_daily_copy(home)
    given = options.hand_ins, options.marks, options.use, {out.sheet, out.report, out.feedback}
    inbox = _finish(gather(home, quiz, options.dir, *given))
    console.lang = quiz.lang
    for changed in take_news(home):
        console.say(changed)
    with asking(console, msg("No grades were written.")):
        answer_whose(home, quiz, answers_in(options))
    _finish(write_grades(grades := Grades(home, quiz, inbox.problems), out))
    kinds = {problem.kind for problem in grades.problems}
    for problem in grades.problems:
        console.say(problem.message())
    if any(problem.why == NOT_MARKS for problem in grades.problems):
        console.say(msg("To give a marks sheet, add {option}", option="--marks FILE"))
    if "whose" in kinds:
        console.say(msg("To say whose it is, add {option}", option="--same NAME PUPIL"))
    if kinds & {"second", "conflict"}:
        console.say(msg("To choose which file counts, add {option}", option="--use FILE"))
    console.say(summary(grades))
    if grades.scored:
        console.say(advice(grades))
        console.say(msg("Feedback for each pupil: {path}", path=out.feedback))
    console.say(msg("Grade sheet: {path}", path=out.sheet))
    console.say(msg("Class report: {title}", title=out.report))
