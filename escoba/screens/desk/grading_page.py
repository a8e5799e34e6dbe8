"""The desk's second page: collect hand-ins and marks from paper, and grade."""

from functools import partial
from pathlib import Path

from escoba.classroom.desk.entered import keep_hand_in
from escoba.classroom.desk.feedback_pages import is_returned, renew_feedback, return_quiz
from escoba.classroom.desk.making import give_papers
from escoba.classroom.grading.choices import changing_choices
from escoba.classroom.grading.evidence import DESK_GRADES, Evidence, Outputs, evidence_in
from escoba.classroom.grading.grade_sheet import grade_quiz, grade_sheet
from escoba.classroom.grading.grader import Grades
from escoba.classroom.grading.reports import advice, by_skill, summary
from escoba.classroom.work import Work, finish, within
from escoba.drawing.markup import Markup, el
from escoba.drills.skills import SKILLS
from escoba.screens import controls
from escoba.screens.classes.who_is_it import questions
from escoba.screens.controls import need
from escoba.screens.desk.handouts import Handouts, download, zipped
from escoba.screens.desk.paper_marks import PaperMarks
from escoba.screens.desk.rulings_panel import Rulings
from escoba.screens.desk.work_list import WorkList
from escoba.screens.jobs import Job
from escoba.screens.panel import Action, File
from escoba.text import Percent, msg


class GradingPage:
    """The page for one quiz."""

    def __init__(self, job: Job, folder: Path) -> None:
        self.job, self.folder = job, folder
        self.out = Outputs(folder / DESK_GRADES)
        self._read()
        self.work, self.rulings = WorkList(folder, self._changed), Rulings(folder, self._ruled)
        self.paper = PaperMarks(folder, self.evidence, self._changed)
        self.handouts = Handouts(job)

    def _read(self) -> None:
        self.grades: Grades | None = None
        self.evidence = evidence_in(self.folder)
        self._class = (home := self.evidence.key.home) and home.read()

    def _changed(self) -> Evidence:
        """Feedback that pupils have on their phones follows."""
        before = self.evidence
        self._read()
        now, everyone = self.evidence, self.evidence.key.roster.everyone
        finish(renew_feedback(now, [p for p in everyone if now.basis(p) != before.basis(p)]))
        return now

    def _ruled(self) -> None:
        if (home := self._changed().key.home) and is_returned(home, self.folder):
            self.job.start(return_quiz(home, self.folder), lambda _: None, msg("Grading…"))

    def _answer(self, written: str, meant: str) -> None:
        with changing_choices(self.folder) as choices:
            choices.answers[written] = meant
        self._changed()

    def check_answered(self) -> None:
        self._changed()
        need(not self.evidence.doubts, msg("First say who the names above are."))

    def _follow_class(self) -> None:
        """A pupil may have been renamed, or their work moved, on another page."""
        if (home := self.evidence.key.home) and home.read() is not self._class:
            self._changed()

    def _late(self) -> Markup:
        key = self.evidence.key
        late = [pupil for pupil in key.roster.pupils if key.issued and not key.has_paper(pupil)]
        work, label = partial(give_papers, self.folder, late), msg("Making the quiz…")
        giving = Action(
            "give-papers", lambda: self.job.start(work(), lambda _: self._changed(), label)
        )
        return bool(late) and el(
            "div",
            el("span", msg("No paper yet: {names}.", names=[str(each.person) for each in late])),
            controls.button(msg("Make their papers"), giving),
            cls="es-chips",
        )

    def _upload(self, files: list[File]) -> None:
        for file in files:
            keep_hand_in(self.folder, *file)
        self._changed()

    def _grading(self) -> Work[Grades]:
        """A marks sheet may have been edited since the feedback was sent."""
        yield from within(0, 0.3, renew_feedback(self.evidence, self.evidence.key.roster.everyone))
        return (yield from within(0.3, 1, grade_quiz(self.folder, [self.folder], self.out)))

    def _grade(self) -> object:
        self.check_answered()
        return self.job.start(
            self._grading(), lambda grades: setattr(self, "grades", grades), msg("Grading…")
        )

    def view(self) -> Markup:
        self._follow_class()
        key = self.evidence.key
        arrived = sum(bool(self.evidence.work[paper.pupil]) for paper in key.papers)
        count = msg("Work from {n} of {count} pupils", n=arrived, count=len(key.papers))
        adding = controls.upload(
            msg("Add hand-ins (files or a zip)"), Action("hand-ins", self._upload), multiple=True
        )
        grading = controls.button(msg("Grade"), Action("grade", self._grade), main=True)
        return (
            controls.details(
                msg("Sheets and keys"), "handouts", self.handouts.view(self.folder, key)
            ),
            self._late(),
            controls.step(
                msg("1. Collect"),
                not key.forms and el("div", adding, controls.chip(count), cls="es-chips"),
                self.paper.view(self.evidence),
                self.work.view(self.evidence),
                questions(self.evidence.doubts.values(), self._answer),
            ),
            controls.step(
                msg("2. Grade"),
                controls.buttons(grading),
                self.rulings.view(self.evidence),
                controls.status(self._results(self.grades) if self.grades else None),
            ),
        )

    def _results(self, grades: Grades) -> Markup:
        skills = [
            (
                SKILLS[skill].title,
                controls.meter(got.share, SKILLS[skill].title),
                Percent(got.share),
            )
            for skill, got in by_skill(grades.results).items()
        ]
        pages = [self.out.feedback / f"{result.paper.stem}.html" for result in grades.scored]
        as_csv = Action("csv", lambda: File("grades.csv", grade_sheet(grades, ".csv")))
        packed = Action("feedback", lambda: zipped("feedback", pages))
        problems = [problem.message() for problem in grades.problems]
        return (
            controls.note(
                summary(grades), el("strong", advice(grades)), tone="good" if pages else "info"
            ),
            controls.buttons(
                download(msg("Grade sheet (xlsx)"), "xlsx", self.out.sheet),
                controls.button(msg("Grade sheet (CSV)"), as_csv),
                download(msg("Class report"), "report", self.out.report),
                controls.button(msg("Pupils' feedback (zip)"), packed),
            ),
            problems and controls.note(*problems, tone="bad"),
            skills and controls.sheet((msg("Skill"), msg("Right answers"), msg("Share")), skills),
        )
