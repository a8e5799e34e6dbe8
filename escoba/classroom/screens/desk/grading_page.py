"""The desk's second page: collect hand-ins and marks from paper, and grade."""

from escoba.classroom.desk import corrections
from escoba.classroom.desk.handing_in import upload_hand_ins, upload_sheet
from escoba.classroom.desk.history import take_news
from escoba.classroom.desk.making import give_papers
from escoba.classroom.desk.quiz_folders import Opened
from escoba.classroom.grading.grade_sheet import feedback_pages, grade_sheet
from escoba.classroom.grading.grades import Grades
from escoba.classroom.grading.inbox import Inbox, take_in
from escoba.classroom.grading.reports import advice, by_skill, class_report, summary
from escoba.classroom.ledger.acts import history
from escoba.classroom.screens.desk.handouts import Handouts, zipped
from escoba.classroom.screens.desk.paper_marks import PaperMarks
from escoba.classroom.screens.desk.rulings_panel import Rulings
from escoba.classroom.screens.desk.work_list import WorkList
from escoba.drawing.markup import Markup, el
from escoba.drills.skills import SKILLS
from escoba.files.user_files import at
from escoba.long_tasks import finish
from escoba.screens import controls
from escoba.screens.jobs import Job
from escoba.screens.panel import Action, File
from escoba.text import Message, Percent, msg


class GradingPage:
    """The page for one quiz. Each view shows the ledger as it is then."""

    def __init__(self, job: Job, opened: Opened) -> None:
        self.job, self.opened, (self.home, self.quiz) = job, opened, opened
        self.is_graded = False
        self.said: Markup = None  # of the last upload
        self._looked(finish(take_in(self.home)))
        self.rulings, self.handouts = Rulings(), Handouts(job)
        self.paper = PaperMarks(self.grades)

    @property
    def grades(self) -> Grades:
        if self._last_act != history(self.home.ledger, 1):  # a file may count now, or be ignored
            self._looked(finish(take_in(self.home)))
        return Grades(self.home, self.quiz, self._files)

    def _looked(self, inbox: Inbox) -> None:
        self._files, self._last_act = inbox.problems, history(self.home.ledger, 1)
        self._news = take_news(self.home)

    def _uploaded(self, inbox: Inbox) -> None:
        faults = [problem.message() for problem in inbox.problems]
        nothing: list[Message] = (
            [] if inbox.brought_any or faults else [msg("Nothing in it is new.")]
        )
        self.said = bool(faults or nothing) and controls.note(
            *faults, *nothing, tone="bad" if faults else "info"
        )
        self.paper.start(self.grades)

    def _upload(self, files: list[File]) -> object:
        work = upload_hand_ins(self.home, self.quiz, files)
        return self.job.start(work, self._uploaded, msg("Grading…"))

    def _upload_sheet(self, files: list[File]) -> None:
        self.said = None
        with at(files[0].name):
            self._uploaded(finish(upload_sheet(self.home, self.quiz, *files[0])))

    def _grade(self) -> object:
        def graded(inbox: Inbox) -> None:
            self._looked(inbox)
            self.is_graded = True

        return self.job.start(take_in(self.home), graded, msg("Grading…"))

    def _late(self, grades: Grades) -> Markup:
        issues = grades.issues
        late = [p for p in grades.roster.pupils if issues.by_code and not issues.code_of(p)]

        def giving() -> object:
            work = give_papers(self.home, self.quiz, late)
            return self.job.start(work, lambda _: None, msg("Making the quiz…"))

        return bool(late) and el(
            "div",
            el("span", msg("No paper yet: {names}.", names=[*map(grades.roster.label, late)])),
            controls.button(msg("Make their papers"), Action("give-papers", giving)),
            cls="es-chips",
        )

    def view(self) -> Markup:
        grades = self.grades
        arrived, work = sum(bool(case.versions) for case in grades.cases.values()), WorkList(grades)
        count = msg("Work from {n} of {count} pupils", n=arrived, count=len(grades.cases))
        adding = controls.upload(
            msg("Add hand-ins (files or a zip)"), Action("hand-ins", self._upload), multiple=True
        )
        sheet = controls.upload(
            msg("Open a filled marks sheet"), Action("marks", self._upload_sheet)
        )
        grading = controls.button(msg("Grade"), Action("grade", self._grade), main=True)
        return (
            el(
                "div",
                bool(self._news) and controls.note(*self._news),
                aria_live="polite",
                data_key="news",
            ),
            controls.details(msg("Sheets and keys"), "handouts", self.handouts.view(self.opened)),
            self._late(grades),
            controls.step(
                msg("1. Collect"),
                not self.quiz.forms and el("div", adding, controls.chip(count), cls="es-chips"),
                self.paper.view(grades, sheet),
                el("div", self.said, aria_live="polite"),
                work.questions(),
                work.view(),
            ),
            controls.step(
                msg("2. Grade"),
                controls.buttons(grading),
                self.rulings.view(grades),
                controls.status(self.is_graded and self._results(grades)),
            ),
        )

    def naming(self) -> Markup:
        renaming = Action(
            f"quiz-title@{self.quiz.id}", corrections.rename_quiz, self.home, self.quiz
        )
        return controls.field(msg("Title"), renaming, self.grades.quiz.title)

    def _feedback(self) -> object:
        work = feedback_pages(self.grades)
        return self.job.start(
            work, lambda pages: zipped("feedback", pages), msg("Making the pages…")
        )

    def _results(self, grades: Grades) -> Markup:
        def download(label: Message, key: str, name: str) -> Markup:
            def content() -> File:
                suffix = name.removeprefix("grades")
                now = self.grades
                return File(
                    name, class_report(now) if key == "report" else grade_sheet(now, suffix)
                )

            return controls.button(label, Action(key, content))

        skills = [
            (
                SKILLS[skill].title,
                controls.meter(got.share, SKILLS[skill].title),
                Percent(got.share),
            )
            for skill, got in by_skill(grades.results).items()
        ]
        remarks = [
            each.message()
            for each in grades.problems
            if each.kind in ("missing", "duplicate", "check")
        ]
        waiting = bool(grades.questions) and controls.note(
            msg("Some work waits for your word, above."), tone="bad"
        )
        return (
            controls.note(
                summary(grades),
                el("strong", advice(grades)),
                tone="good" if grades.scored else "info",
            ),
            waiting,
            controls.buttons(
                download(msg("Grade sheet (xlsx)"), "xlsx", "grades.xlsx"),
                download(msg("Grade sheet (CSV)"), "csv", "grades.csv"),
                download(msg("Class report"), "report", "grades-report.html"),
                controls.button(msg("Pupils' feedback (zip)"), Action("feedback", self._feedback)),
            ),
            bool(remarks) and controls.note(*remarks),
            skills and controls.sheet((msg("Skill"), msg("Right answers"), msg("Share")), skills),
        )
