"""How one pupil stands over the term, and who needs a skill."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from escoba.classroom.book.gradebook import AVERAGE, Book
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.pupil_progress import PupilProgress
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.grading.counting import Grade
from escoba.classroom.grading.reports import Share, by_skill, mistakes_of
from escoba.classroom.paper.printing import page, table
from escoba.drawing.markup import Markup, el
from escoba.drills.mistakes import MISTAKES
from escoba.drills.skills import SKILLS
from escoba.files.user_files import words
from escoba.progress import pace
from escoba.progress.history import History
from escoba.progress.outline import LESSONS
from escoba.text import Ltr, Message, Percent, msg

NEEDS_IT = 0.6  # a share of right answers, below which
RECURRING = 2  # times
OWN_REPORT = msg("Homework is the pupil's own report: nobody watched them do it.")
NONE = Ltr("–")


class Topic(NamedTuple):
    title: Message
    head: Sequence[Markup]
    rows: Sequence[Sequence[Markup]]
    note: Markup = None


def _results(book: Book, pupils: Iterable[Pupil]) -> list[Grade]:
    return [*filter(None, (column.result(pupil) for pupil in pupils for column in book.columns))]


def quiz_shares(book: Book, pupils: Iterable[Pupil]) -> dict[str, Share]:
    """By skill, the weakest first."""
    return by_skill(_results(book, pupils))


def _practised(history: History, skill: str) -> Share:
    recent = history.standing(skill).recent
    return Share(sum(recent), len(recent))


def _of(got: Share | None) -> Markup:
    return msg("{n} of {count}", n=got.right, count=got.asked) if got and got.asked else NONE


def who_needs(home: ClassFolder, book: Book, skill: str) -> Topic:
    """By their quizzes and their last ten answers in practice, together."""
    found = []
    for pupil in (each for each in book.pupils if each.is_member):
        tested = quiz_shares(book, [pupil]).get(skill, Share(0, 0))
        practised = _practised(PupilProgress(home, pupil).history, skill)
        both = Share(tested.right + practised.right, tested.asked + practised.asked)
        if both.asked and both.share < NEEDS_IT:
            found.append((both.share, [el("bdi", pupil.name), _of(tested), _of(practised)]))
    return Topic(
        msg("Who needs “{skill}”", skill=SKILLS[skill].title),
        (msg("Name"), msg("In quizzes"), msg("Lately in practice")),
        [row for _, row in sorted(found, key=lambda each: each[0])],
        not found and msg("Nobody who has tried it is below {share}.", share=Percent(NEEDS_IT)),
    )


def _marks(book: Book, pupil: Pupil) -> Topic:
    def shown(mark: float | Message | None, most: float) -> Markup:
        if mark is None or isinstance(mark, Message):
            return mark or NONE
        return msg("{n} of {most}", n=mark, most=most)

    _, cells, average = book.line(pupil)
    rows: list[Sequence[Markup]] = []
    for column, cell in zip(book.columns, cells, strict=True):
        left_out = not column.quiz.weight and (" ", msg("(not in the average)"))
        rows.append(((el("bdi", column.title), left_out), shown(cell, column.quiz.most)))
    remark = average.remark and (" (", average.remark, ")")
    rows.append((el("b", AVERAGE), (el("b", shown(average.value, book.out_of)), remark)))
    return Topic(msg("Marks"), (msg("Quiz"), msg("Score")), rows)


def pupil_report(home: ClassFolder, book: Book, pupil: Pupil) -> list[Topic]:
    history, tested = PupilProgress(home, pupil).history, quiz_shares(book, [pupil])
    lessons = [n for n in sorted(history.passed) if n in range(len(LESSONS))]
    skills = [
        (
            SKILLS[skill].title,
            _of(tested.get(skill)),
            history.skills[skill].level if skill in history.skills else NONE,
        )
        for skill in SKILLS
        if skill in tested or skill in history.skills
    ]
    made = Counter(dict(history.commonest_mistakes()))
    for result in _results(book, [pupil]):
        made.update(mistakes_of(result))
    mistakes = [
        ((el("b", MISTAKES[name].title), el("br"), MISTAKES[name].advice), times)
        for name, times in made.most_common(4)
        if times >= RECURRING and name in MISTAKES
    ]
    tasks = [
        (task.title, msg("Done") if history.has_done(task) else msg("Not yet"))
        for task in home.read().homework
    ]
    done = msg("{name}", name=[LESSONS[n].title for n in lessons]) if lessons else msg("None yet.")
    timed = [(each, " ") for each in (*history.pace.story(), pace.HOW)]
    return [
        _marks(book, pupil),
        Topic(msg("Lessons done"), (), (), done),
        *[Topic(msg("Skills"), (msg("Skill"), msg("In quizzes"), msg("Level, of 5")), skills)]
        * bool(skills),
        Topic(pace.TITLE, (), (), timed),
        Topic(
            msg("Mistakes that come back"),
            (msg("Mistake"), msg("Times")),
            mistakes,
            not mistakes and msg("No mistake has come twice."),
        ),
        *[Topic(msg("Homework"), (msg("Homework"), msg("Status")), tasks, OWN_REPORT)]
        * bool(tasks),
    ]


def for_parent(home: ClassFolder, pupil: Pupil, sections: Iterable[Topic], lang: str) -> bytes:
    header = el(
        "header", el("h1", el("bdi", pupil.name)), el("b", msg("Escoba"), " — ", home.title)
    )
    parts = [
        (el("h2", title), bool(rows) and table(head, rows), note and el("p", note))
        for title, head, rows, note in sections
    ]
    return page(f"{pupil.name} — {words(home.title, lang)}", lang, [header, parts])
