"""The class book: pupils by quizzes, a page for each pupil, and who needs a skill."""

from collections.abc import Callable

from escoba.classroom.book import standing
from escoba.classroom.book.gradebook import (
    AVERAGE,
    LARGEST_SCALE,
    LARGEST_WEIGHT,
    LEFT,
    Book,
    BookLine,
    open_book,
)
from escoba.classroom.book.standing import Topic
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.desk import corrections
from escoba.classroom.grading.typed_marks import typed_number, typed_scale
from escoba.classroom.ledger.acts import history
from escoba.classroom.paper.worksheets import worksheet
from escoba.classroom.quiz.answer_key import SetQuiz
from escoba.classroom.screens.desk.work_list import ignoring
from escoba.drawing.markup import Markup, el
from escoba.drills.skills import SKILLS
from escoba.engine.chance import fresh_seed
from escoba.files.user_files import file_words, words
from escoba.long_tasks import finish
from escoba.screens import controls
from escoba.screens.jobs import Job
from escoba.screens.panel import Action, File
from escoba.text import Percent, msg

WEAKEST = 4  # skills that get a button


def _section(section: Topic) -> Markup:
    title, head, rows, note = section
    return controls.step(title, bool(rows) and controls.sheet(head, rows), note and el("p", note))


class BookPage:
    """`practise` has the class practise a skill."""

    def __init__(
        self, home: ClassFolder, job: Job, lang: str, practise: Callable[[str], object]
    ) -> None:
        self.home, self.job, self.lang, self.practise = home, job, lang, practise
        self.book: Book | None = None
        self._close()

    def open(self) -> None:
        self.book = None
        self._close()
        self.job.start(open_book(self.home), self._keep, msg("Grading…"))

    def _keep(self, book: Book) -> None:
        self.book, self._last_act = book, history(self.home.ledger, 1)

    def _close(self) -> None:
        self.opened: tuple[Pupil | str, list[Topic]] | None = None

    def _open_pupil(self, book: Book, pupil: Pupil) -> None:
        self.opened = pupil, standing.pupil_report(self.home, book, pupil)

    def _open_skill(self, book: Book, skill: str) -> None:
        self.opened = (skill, [standing.who_needs(self.home, book, skill)]) if skill else None

    def _set_scale(self, typed: str) -> None:
        corrections.set_scale(self.home, typed_scale(typed, LARGEST_SCALE))

    def _weigh(self, quiz: SetQuiz, typed: str) -> None:
        corrections.weigh(self.home, quiz, typed_number(typed, LARGEST_WEIGHT))

    def _export(self, suffix: str) -> object:
        def sheet(book: Book) -> File:
            self._keep(book)
            return File(f"book{suffix}", book.sheet(suffix, self.lang))

        return self.job.start(open_book(self.home), sheet, msg("Grading…"))

    def _print(self, pupil: Pupil, sections: list[Topic]) -> File:
        page = standing.for_parent(self.home, pupil, sections, self.lang)
        return File(f"{file_words(pupil.name)}.html", page)

    def _worksheet(self, skill: str) -> File:
        return File(f"{skill}.html", worksheet(skill, 1, None, fresh_seed(), self.lang, "ink"))

    def view(self) -> Markup:
        if self.book and self._last_act != history(self.home.ledger, 1):
            self._close()
            self._keep(finish(open_book(self.home)))
        if not (book := self.book):
            return None
        if self.opened:
            return self._page(*self.opened)
        return (
            self._troubles(book),
            self._marks(book)
            if book.pupils
            else controls.note(msg("The class has no pupils yet.")),
            controls.buttons(
                controls.button(
                    msg("Grade sheet (xlsx)"), Action("book-xlsx", self._export, ".xlsx")
                ),
                controls.button(msg("Grade sheet (CSV)"), Action("book-csv", self._export, ".csv")),
            ),
            self._settings(book),
            self._skills(book),
        )

    def _troubles(self, book: Book) -> Markup:
        strays = [
            el(
                "div",
                el("bdi", each.name),
                ignoring(self.home, each.name, each.file),
                cls="es-chips",
            )
            for each in book.strays
            if each.needs_teacher
        ]
        where = any(each.grades.questions for each in book.columns) and el(
            "b", msg("Answer these under “Grade a quiz”.")
        )
        return (
            bool(book.news) and controls.note(*book.news),
            bool(book.troubles) and controls.note(*book.troubles, where, tone="bad"),
            strays,
            bool(book.asides)
            and controls.details(msg("What you set aside"), "asides", controls.note(*book.asides)),
        )

    def _marks(self, book: Book) -> Markup:
        def row(line: BookLine) -> tuple[Markup, ...]:
            pupil, cells, average = line
            opening = Action(f"open:{pupil.uid}", self._open_pupil, book, pupil)
            name = el("bdi", roster.tagged_name(pupil))
            return (
                (
                    el("button", name, cls="es-quiet", data_action=opening),
                    not pupil.is_member and controls.chip(LEFT),
                ),
                (el("b", average.value), average.remark and el("small", average.remark)),
                *cells,
            )

        def head(title: Markup, most: float, weight: float = 1) -> Markup:
            counts = msg("weight {n}", n=weight) if weight else msg("(not in the average)")
            return title, el("small", msg("of {n}", n=most)), weight != 1 and el("small", counts)

        roster = self.home.read().roster
        quizzes = (
            head(el("bdi", each.title), each.quiz.most, each.quiz.weight) for each in book.columns
        )
        heads = msg("Name"), head(AVERAGE, book.out_of), *quizzes
        sheet = controls.sheet(heads, map(row, book.lines()))
        return el("div", sheet, cls="es-book", role="group", aria_label=msg("Marks"), tabindex=0)

    def _settings(self, book: Book) -> Markup:
        def box(label: Markup, action: Action, number: float) -> Markup:
            return controls.field(label, action, words(number, self.lang), size=5)

        zero = Action(
            "absent-zero", corrections.count_absence_as_zero, self.home, not book.absent_is_zero
        )
        how = msg(
            "A weight of 0 leaves a quiz out. One that is excused or not yet marked never counts."
        )
        return controls.details(
            msg("The scale, and each quiz's weight"),
            "weights",
            controls.buttons(
                box(
                    msg("The average is out of"),
                    Action("out-of", self._set_scale),
                    book.out_of,
                )
            ),
            controls.buttons(
                box(
                    el("bdi", each.title),
                    Action(f"weight:{each.quiz.id}", self._weigh, each.quiz),
                    each.quiz.weight,
                )
                for each in book.columns
            ),
            controls.buttons(
                controls.toggle(msg("An absence counts as 0"), zero, book.absent_is_zero)
            ),
            el("p", how, cls="es-small"),
        )

    def _skills(self, book: Book) -> Markup:
        shares = standing.quiz_shares(book, (each for each in book.pupils if each.is_member))
        weakest = [
            controls.button(
                (SKILLS[skill].title, " ", el("b", Percent(got.share))),
                Action(f"needs:{skill}", self._open_skill, book, skill),
            )
            for skill, got in [*shares.items()][:WEAKEST]
        ]
        others: dict[str, Markup] = {"": "…", **{name: s.title for name, s in SKILLS.items()}}
        menu = controls.menu(msg("Skill"), Action("needs", self._open_skill, book), others, "")
        return controls.step(msg("Skills, the weakest first"), controls.buttons(weakest, menu))

    def _page(self, about: Pupil | str, sections: list[Topic]) -> Markup:
        back = controls.button(
            msg("Back to the book"), Action("close-page", self._close), main=True
        )
        if isinstance(about, Pupil):
            printing = Action("for-parent", self._print, about, sections)
            offered: Markup = controls.button(msg("Print it for a parent"), printing)
        else:
            offered = (
                controls.button(
                    msg("Have the class practise it"), Action("practise", self.practise, about)
                ),
                controls.button(msg("Worksheet"), Action("worksheet", self._worksheet, about)),
            )
        name = isinstance(about, Pupil) and el(
            "strong", el("bdi", str(about.person)), cls="es-large"
        )
        return controls.buttons(back, offered), name, [*map(_section, sections)]
