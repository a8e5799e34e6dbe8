"""Marks from paper: a few keys for each pupil, or a whole sheet at once."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from escoba.classroom.classes.enrolling import typed_person
from escoba.classroom.classes.matching import WhoIsWho, who_is
from escoba.classroom.classes.roster import Pupil, in_order
from escoba.classroom.desk import corrections
from escoba.classroom.grading.blank_sheets import blank_sheet
from escoba.classroom.grading.grades import Grades
from escoba.classroom.grading.pieces import DESK, Piece
from escoba.classroom.grading.shorthand import HALF, Entry
from escoba.classroom.grading.typed_marks import ABSENT, EXCUSED
from escoba.classroom.paper.cells import usual_wrongs
from escoba.classroom.quiz.lettered_forms import form_name, letter
from escoba.classroom.quiz.papers import Paper
from escoba.classroom.quiz.set_quizzes import first_paper, form_at, key_of, paper_with
from escoba.classroom.screens.pupils.who_is_it import WhoIsIt
from escoba.drawing.markup import Markup, el
from escoba.drills.mistakes import MISTAKES
from escoba.engine.errors import EscobaError
from escoba.screens import controls
from escoba.screens.controls import need
from escoba.screens.panel import SCOPE, Action, File
from escoba.text import msg


class PaperMarks:
    """Nothing is kept until Enter."""

    def __init__(self, grades: Grades) -> None:
        self.home, self.quiz, self.who = grades.home, grades.quiz, WhoIsIt()
        self.saved: Markup = None
        self.turn = 0  # makes each pupil's controls new, so that no key lands on the next
        self.start(grades)

    def start(self, grades: Grades) -> None:
        self.grades = grades
        self._choose(self._next_after(""))

    def _reread(self) -> None:
        self.grades = Grades(self.home, self.quiz)

    def _has_work(self, uid: str) -> bool:
        return uid in self.grades.cases and bool(self.grades.cases[uid].versions)

    def _pupils(self) -> list[Pupil]:
        return in_order(
            p for p in self.grades.roster.everyone if p.is_member or self._has_work(p.uid)
        )

    def _next_after(self, uid: str) -> str:
        uids = [pupil.uid for pupil in self._pupils()]
        start = uids.index(uid) + 1 if uid in uids else 0
        return next((k for k in uids[start:] + uids[:start] if not self._has_work(k)), "")

    def _kept(self, pupil: Pupil) -> Piece | None:
        """What was entered here before, if that is what counts."""
        case = self.grades.cases.get(pupil.uid)
        return next((each for each in case.pieces if each.origin == DESK), None) if case else None

    def _code(self, pupil: Pupil) -> str:
        """Of the paper that they had, which may have been a classmate's."""
        kept = self._kept(pupil)
        return (kept and kept.paper) or self.grades.issues.code_of(pupil)

    def _asked(self, pupil: Pupil, form: int | None) -> Paper:
        if form is not None:
            return form_at(self.home, self.quiz, form)
        code = self._code(pupil)
        return paper_with(self.home, self.quiz, code) if code else first_paper(self.home, self.quiz)

    def _choose(self, uid: str) -> None:
        self.who.cancel()  # its answer would take the next pupil's marks
        self.pupil, self.typed_name, self.typed, self.turn = uid, "", "", self.turn + 1
        self.form = 0 if self.quiz.forms == 1 else None
        if pupil := self.grades.roster.by_uid.get(uid):
            if issue := self.grades.issues.by_code.get(self._code(pupil)):
                self.form = issue.form
            if kept := self._kept(pupil):
                self.form = self.form if kept.marks.form is None else kept.marks.form
                self.typed = Entry.of(kept.marks, self._asked(pupil, self.form)).text(
                    self.quiz.lang
                )

    def _entry(self) -> Entry:
        entry = Entry.read(self.typed, len(self.quiz.skills), self.quiz.forms)
        return replace(entry, form=self.form if entry.form is None else entry.form)

    def _edit(self, number: int, typed: str | None) -> None:
        """None is right."""
        entry = replace(self._entry(), absence="")
        entry.wrong.pop(number, None)
        entry.wrong |= {} if typed is None else {number: typed}
        self.form, self.typed = entry.form, entry.text(self.quiz.lang)

    def _set_form(self, place: int) -> None:
        self.typed, self.form = self._entry().text(self.quiz.lang), place

    def _add(self, then: Callable[[], None] | None = None) -> None:
        def adding(answers: WhoIsWho) -> None:
            pupil = who_is(self.grades.roster, person)
            # One who has a mark already may have a namesake.
            if not (isinstance(pupil, Pupil) and pupil.is_member) or self._has_work(pupil.uid):
                pupil = self.home.add(person, answers)
            self._reread()
            self._choose(pupil.uid)
            if then:
                self.typed, self.form = typed, form if self.form is None else self.form
                then()

        person, typed, form = typed_person(self.typed_name), self.typed, self.form
        self.who.attempt(adding)

    def _save(self, absence: str = "") -> None:
        if self.typed_name.strip():  # it is that pupil's sheet, though Add was not pressed
            return self._add(lambda: self._save(absence))
        entry = Entry(absence=absence) if absence else self._entry()
        known = entry.form is not None or entry.absence or not self.quiz.forms
        need(known, msg("Type the form's letter first, or press it."))
        pupil = self.grades.roster.by_uid[self.pupil]
        marks = entry.marks(self._asked(pupil, entry.form))
        corrections.enter_marks(self.home, self.quiz, pupil, marks, self._code(pupil))
        self._reread()
        mark = self.grades.cases[pupil.uid].result.describe()
        self.saved = msg("Saved: {name}, {mark}.", name=pupil.name, mark=mark)
        return self._choose(self._next_after(self.pupil))

    def _blank_sheet(self, suffix: str) -> File:
        answer_key = key_of(self.home, self.quiz)
        return File(f"marks{suffix}", blank_sheet(answer_key, answer_key.papers, suffix))

    def _action(self, key: str, function: Callable[..., object], *arguments: object) -> Action:
        return Action(f"{key}{SCOPE}{self.turn}", function, *arguments)

    def view(self, grades: Grades, upload: Markup) -> Markup:
        self.grades = grades
        pupils = self._pupils()
        pupil = next((each for each in pupils if self.pupil in each.uids), None)
        names: dict[str, Markup] = {} if pupil else {"": "…"}
        names |= {p.uid: grades.roster.label(p) + " ✓" * self._has_work(p.uid) for p in pupils}
        label = (
            msg("A name that is not in the menu") if pupils else msg("The name on the next sheet")
        )
        naming = self._action("pupil-name", setattr, self, "typed_name")
        adding = self._action("add-pupil", self._add)
        who = controls.buttons(
            bool(pupils)
            and controls.menu(
                msg("Name"), Action("pupil", self._choose), names, pupil.uid if pupil else ""
            ),
            controls.field(
                label,
                naming,
                self.typed_name,
                data_enter=adding.key,
                data_onward=not pupil,
                data_ahead=True,
            ),
            controls.button(msg("Add"), adding),
        )
        return controls.details(
            msg("Marks from paper"),
            "paper",
            who,
            self.who.view(),
            el("div", self._marking(pupil) if pupil else None, cls="es-stack", data_key="marking"),
            el(
                "p",
                self.saved,
                bool(self.saved) and not pupil and (" ", msg("Everyone is marked.")),
                aria_live="polite",
            ),
            controls.buttons(
                controls.button(
                    msg("A marks sheet to fill in (xlsx)"),
                    Action("blank-xlsx", self._blank_sheet, ".xlsx"),
                ),
                controls.button(
                    msg("The same, as CSV"), Action("blank", self._blank_sheet, ".csv")
                ),
                upload,
            ),
        )

    def _marking(self, pupil: Pupil) -> Markup:
        quiz, entry = self.quiz, Entry(form=self.form)
        with suppress(EscobaError):  # Enter will say what is wrong
            entry = self._entry()
        forms = [
            controls.toggle(
                form_name(n, quiz.lang),
                self._action(f"form:{n}", self._set_form, n),
                n == entry.form,
            )
            for n in range(quiz.forms)
        ]
        questions = [
            controls.toggle(
                (n, "✗" if n in entry.wrong else "✓"),
                self._action(f"mark:{n}", self._edit, n, None if n in entry.wrong else ""),
                n in entry.wrong,
            )
            for n in range(1, len(quiz.skills) + 1)
        ]
        saving = self._action("save-marks", self._save)
        box = controls.field(
            msg("The numbers of the wrong answers"),
            self._action("wrong", setattr, self, "typed"),
            self.typed,
            data_enter=saving.key,
            data_onward=True,
            data_live=True,
            data_ahead=True,
        )
        how = msg(
            "Enter saves, and goes to the next pupil. After a number, the key's letter says which "
            "wrong answer it was, and “{half}” gives half a mark. A dash alone is absent.",
            half=HALF,
        )
        has = self._has_work(pupil.uid) and controls.chip(
            msg("Has now: {mark}", mark=self.grades.cases[pupil.uid].result.describe())
        )
        is_known = entry.form is not None or not quiz.forms
        return (
            el(
                "div",
                el("strong", el("bdi", self.grades.roster.label(pupil))),
                has,
                forms,
                cls="es-chips",
            ),
            controls.buttons(
                box,
                controls.button(msg("Save"), saving),
                controls.button(msg("Absent"), self._action("absent", self._save, ABSENT)),
                controls.button(msg("Excused"), self._action("excused", self._save, EXCUSED)),
            ),
            el("div", questions, cls="es-buttons es-tabs"),
            is_known
            and [self._causes(self._asked(pupil, entry.form), n) for n in sorted(entry.wrong)[:5]],
            el("p", how, cls="es-small"),
        )

    def _causes(self, paper: Paper, number: int) -> Markup:
        """The key's letters for this question."""
        question = paper.questions[number - 1]
        listed = [
            el(
                "span",
                el("b", letter(place, paper.lang), ") "),
                question.describe(question.form.outcome(given)),
                " – ",
                MISTAKES[mistake].title,
            )
            for place, (mistake, given) in enumerate(usual_wrongs(question).items())
        ]
        return bool(listed) and el("p", el("b", number, "✗"), listed, cls="es-small es-letters")
