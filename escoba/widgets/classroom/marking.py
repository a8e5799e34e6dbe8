"""The desk's second page: collect hand-ins and marks from paper, and grade."""

from pathlib import Path

from escoba.classroom import desk_files as desk
from escoba.classroom.grading.grade_sheet import Outputs, grade_quiz, grade_sheet
from escoba.classroom.grading.grader import Grades
from escoba.classroom.grading.marks_sheet import Marks
from escoba.classroom.grading.reports import advice, by_skill, summary
from escoba.classroom.quiz.key import Key, read_key
from escoba.classroom.quiz.making import MARKS
from escoba.classroom.user_files import at
from escoba.drawing.markup import el
from escoba.drills.skills import SKILLS
from escoba.text import Message, Percent, msg
from escoba.widgets import controls
from escoba.widgets.classroom.jobs import Job, disk_action
from escoba.widgets.classroom.setting import download, handouts, step
from escoba.widgets.panel import File


class Marking:
    """The page for one quiz."""

    def __init__(self, job: Job, folder: Path) -> None:
        self.job, self.folder = job, folder
        self.key: Key = read_key(folder)
        self.out = Outputs(folder / "grades.xlsx")
        self.grades: Grades | None = None
        self.said: Message | None = None
        self._choose(self.key.papers[0].code)

    def _choose(self, code: str) -> None:
        paper = next(paper for paper in self.key.papers if paper.code == code)
        with at(desk.TYPED_MARKS):
            self.marks = desk.typed_marks(self.folder, self.key).get(code, Marks(paper, [], None))

    def _keep(self, each: list[bool]) -> None:
        marks = Marks(self.marks.paper, each, sum(each) if each else None)
        desk.keep_marks(self.folder, self.key, [marks])
        self.marks, self.grades = marks, None

    def _flip(self, place: int) -> None:
        each = [bool(mark) for mark in self.marks.each] or [False] * len(self.key.skills)
        each[place] = not each[place]
        self._keep(each)

    def _upload_marks(self, files: list[File]) -> None:
        with at(files[0].name):
            count = desk.keep_marks_sheet(self.folder, self.key, files[0].content)
        self.said, self.grades = msg("Students: {n}", n=count), None
        self._choose(self.marks.paper.code)

    def _upload(self, files: list[File]) -> None:
        for file in files:
            desk.keep_hand_in(self.folder, *file)
        self.grades = None

    def _grade(self) -> object:
        (self.folder / desk.HAND_INS).mkdir(exist_ok=True)
        work = grade_quiz(self.folder, [self.folder], self.out)
        return self.job.start(work, lambda grades: setattr(self, "grades", grades), msg("Grading…"))

    def view(self) -> object:
        kept = sum(1 for _ in (self.folder / desk.HAND_INS).glob("*"))
        adding = controls.upload(
            msg("Add hand-ins (files or a zip)"),
            disk_action("hand-ins", self._upload),
            multiple=True,
        )
        grading = controls.button(msg("Grade"), disk_action("grade", self._grade), main=True)
        return (
            handouts(self.folder, self.key),
            step(
                msg("1. Collect"),
                el("div", adding, controls.chip(msg("Files so far: {n}", n=kept)), cls="es-chips"),
                el(
                    "details",
                    el("summary", msg("Marks from paper")),
                    self._paper(),
                    data_key="paper",
                ),
            ),
            step(
                msg("2. Grade"),
                controls.buttons(grading),
                controls.status(self.grades and self._results(self.grades)),
            ),
        )

    def _paper(self) -> object:
        count, marks = len(self.key.skills), self.marks
        names = {paper.code: str(paper.student) for paper in self.key.papers}
        toggles = [
            controls.toggle(
                place + 1, disk_action(f"mark:{place + 1}", self._flip, place), bool(right)
            )
            for place, right in enumerate(marks.each or [False] * count)
        ]
        score = marks.total is not None and (
            controls.chip(msg("Score: {n} of {most}", n=marks.total, most=count), "good"),
            controls.button(msg("Remove"), disk_action("unmark", self._keep, [])),
        )
        everything = disk_action("all-right", self._keep, [True] * count)
        return el(
            "div",
            el("p", msg("Press the number of each right answer. Every press is saved.")),
            controls.menu(
                msg("Name"), disk_action("student", self._choose), names, marks.paper.code
            ),
            el("div", toggles, cls="es-buttons es-tabs"),
            el("div", controls.button(msg("All are right"), everything), score, cls="es-chips"),
            el(
                "div",
                download(msg("A marks sheet to fill in"), "blank", self.folder / MARKS),
                controls.upload(
                    msg("Open a filled marks sheet"), disk_action("marks", self._upload_marks)
                ),
                self.said and controls.chip(self.said, "good"),
                cls="es-chips",
            ),
            cls="es-stack",
        )

    def _results(self, grades: Grades) -> object:
        skills = [
            (
                SKILLS[skill].title,
                controls.meter(got.share, SKILLS[skill].title),
                Percent(got.share),
            )
            for skill, got in by_skill(grades.results).items()
        ]
        pages = [self.out.feedback / f"{result.paper.stem}.html" for result in grades.scored]
        as_csv = disk_action("csv", lambda: File("grades.csv", grade_sheet(grades, ".csv")))
        packed = disk_action("feedback", lambda: File("feedback.zip", desk.zipped(pages)))
        problems = [problem.message() for problem in grades.problems]
        return (
            controls.note(
                summary(grades), el("strong", advice(grades)), tone="good" if pages else "info"
            ),
            controls.buttons(
                download(msg("Grade sheet (xlsx)"), "xlsx", self.out.sheet),
                controls.button(msg("Grade sheet (CSV)"), as_csv),
                download(msg("Class report"), "report", self.out.report),
                controls.button(msg("Students' feedback (zip)"), packed),
            ),
            problems and controls.note(*problems, tone="bad"),
            skills and controls.sheet((msg("Skill"), msg("Right answers"), msg("Share")), skills),
        )
