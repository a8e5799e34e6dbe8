"""Marks from paper: a few keys for each pupil, or a whole sheet at once."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from escoba.classroom.classes.enrolling import typed_person
from escoba.classroom.classes.matching import Answers
from escoba.classroom.classes.roster import Pupil, in_order
from escoba.classroom.desk import entered
from escoba.classroom.desk.desk_marks import changing_marks
from escoba.classroom.grading.evidence import Evidence
from escoba.classroom.grading.grader import Case
from escoba.classroom.grading.marking_keys import HALF, Entry
from escoba.classroom.grading.marks_writing import blank_sheet
from escoba.classroom.grading.pieces import Typed
from escoba.classroom.grading.typed_marks import Marks
from escoba.classroom.grading.walk_ins import key_with_walk_ins
from escoba.classroom.paper.cells import usual_wrongs
from escoba.classroom.quiz.lettered_forms import form_name, letter
from escoba.classroom.quiz.papers import Paper
from escoba.classroom.user_files import at
from escoba.drawing.markup import Markup, el
from escoba.drills.mistakes import MISTAKES
from escoba.engine.errors import EscobaError
from escoba.screens import controls
from escoba.screens.classes.who_is_it import WhoIsIt
from escoba.screens.controls import need
from escoba.screens.panel import SCOPE, Action, File
from escoba.text import msg


class PaperMarks:
    """Nothing is kept until Enter. `reread` gives the quiz as it is then."""

    def __init__(self, folder: Path, evidence: Evidence, reread: Callable[[], Evidence]) -> None:
        self.folder, self.evidence, self.reread, self.who = folder, evidence, reread, WhoIsIt()
        self.said: Markup = None
        self.saved: Markup = None
        self.turn = 0  # makes each pupil's controls new, so that no key lands on the next
        self._choose(self._next_after(""))

    def _pupils(self) -> list[Pupil]:
        everyone = self.evidence.key.roster.everyone
        return in_order(p for p in everyone if p.is_member or self.evidence.work[p.key])

    def _next_after(self, key: str) -> str:
        keys = [pupil.key for pupil in self._pupils()]
        start = keys.index(key) + 1 if key in keys else 0
        return next((k for k in keys[start:] + keys[:start] if not self.evidence.work[k]), "")

    def _kept(self, pupil: Pupil) -> Marks:
        work, chosen = self.evidence.work[pupil.key], self.evidence.chosen_for(pupil)
        typed = [each.marks for each in work if isinstance(each, Typed) and each.at_desk]
        typed.sort(key=lambda row: (row.digest != chosen, not row.filed.startswith(pupil.key)))
        return next(iter(typed), Marks(self.evidence.key.paper_of(pupil)))

    def _choose(self, key_of_pupil: str) -> None:
        key = self.evidence.key
        self.who.cancel()  # its answer would take the next pupil's marks
        self.pupil, self.typed_name, self.typed, self.turn = key_of_pupil, "", "", self.turn + 1
        self.form: int | None = None
        if pupil := key.roster.by_key.get(key_of_pupil):
            marks = self._kept(pupil)
            self.form = key.form_of(marks.paper) if marks.form is None else marks.form
            self.typed = Entry.of(marks, self._asked(marks, self.form)).text(key.lang)

    def _asked(self, marks: Marks, form: int | None) -> Paper:
        return marks.paper if form is None else self.evidence.key.forms[form]

    def _entry(self) -> Entry:
        key = self.evidence.key
        entry = Entry.read(self.typed, len(key.skills), len(key.forms))
        return replace(entry, form=self.form if entry.form is None else entry.form)

    def _edit(self, number: int, typed: str | None) -> None:
        """None is right."""
        entry = replace(self._entry(), absent=False)
        entry.wrong.pop(number, None)
        entry.wrong |= {} if typed is None else {number: typed}
        self.form, self.typed = entry.form, entry.text(self.evidence.key.lang)

    def _set_form(self, place: int) -> None:
        self.typed, self.form = self._entry().text(self.evidence.key.lang), place

    def _add(self, then: Callable[[], None] | None = None) -> None:
        def adding(answers: Answers) -> None:
            pupil = entered.add_pupil(self.folder, person, answers)
            self.evidence = self.reread()
            self._choose(pupil.key)
            if then:
                self.typed, self.form = typed, form if self.form is None else self.form
                then()

        person, typed, form = typed_person(self.typed_name), self.typed, self.form
        self.who.attempt(adding)

    def _save(self, absent: bool = False) -> None:
        if self.typed_name.strip():  # it is that pupil's sheet, though Add was not pressed
            return self._add(lambda: self._save(absent))
        entry = Entry(form=self.form, absent=True) if absent else self._entry()
        known = entry.form is not None or entry.absent or not self.evidence.key.forms
        need(known, msg("Type the form's letter first, or press it."))
        with changing_marks(self.folder) as desk:
            old = self._kept(pupil := desk.key.roster.by_key[self.pupil])
            marks = entry.marks(old.paper, self._asked(old, entry.form))
            desk.put(pupil, replace(marks, form=entry.form))
        self.evidence = self.reread()
        self.saved = msg("Saved: {name}, {mark}.", name=pupil.name, mark=marks.describe())
        if change := Case(self.evidence, pupil).change:
            changed = msg("The mark of {name} is set to {n}.", name=pupil.name, n=change.mark)
            self.saved = self.saved, " ", changed
        return self._choose(self._next_after(self.pupil))

    def _unmark(self, marks: Marks) -> None:
        with changing_marks(self.folder) as desk:
            desk.rows = [row for row in desk.rows if row.filed != marks.row_name]
        self.evidence, self.saved = self.reread(), None
        self._choose(self.pupil)

    def _upload(self, files: list[File]) -> None:
        def taking(answers: Answers) -> None:
            with at(files[0].name):
                count, notes = entered.keep_marks_sheet(self.folder, files[0].content, answers)
            taken = msg("Pupils whose marks were read: {n}", n=count)
            self.said = controls.note(taken, *notes, tone="bad" if notes or not count else "good")
            self.evidence = self.reread()
            self._choose(self._next_after(""))

        self.said = None
        self.who.attempt(taking)

    def _blank_sheet(self) -> File:
        key = key_with_walk_ins(self.folder)
        return File("marks.csv", blank_sheet(key, key.papers))

    def _action(self, key: str, function: Callable[..., object], *arguments: object) -> Action:
        return Action(f"{key}{SCOPE}{self.turn}", function, *arguments)

    def view(self, evidence: Evidence) -> Markup:
        self.evidence, pupils = evidence, self._pupils()
        pupil = next((each for each in pupils if self.pupil in each.keys), None)
        names: dict[str, Markup] = {} if pupil else {"": "…"}
        names |= {p.key: f"{p.person}{' ✓' * bool(evidence.work[p.key])}" for p in pupils}
        label = (
            msg("A name that is not in the menu") if pupils else msg("The name on the next sheet")
        )
        naming = self._action("pupil-name", setattr, self, "typed_name")
        adding = self._action("add-pupil", self._add)
        who = controls.buttons(
            bool(pupils)
            and controls.menu(
                msg("Name"), Action("pupil", self._choose), names, pupil.key if pupil else ""
            ),
            controls.field(
                label, naming, self.typed_name, data_enter=adding.key, data_onward=not pupil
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
                    msg("A marks sheet to fill in"), Action("blank", self._blank_sheet)
                ),
                controls.upload(msg("Open a filled marks sheet"), Action("marks", self._upload)),
            ),
            el("div", self.said, aria_live="polite"),
        )

    def _marking(self, pupil: Pupil) -> Markup:
        key, kept, entry = self.evidence.key, self._kept(pupil), Entry(form=self.form)
        with suppress(EscobaError):  # Enter will say what is wrong
            entry = self._entry()
        forms = [
            controls.toggle(
                form_name(n, key.lang),
                self._action(f"form:{n}", self._set_form, n),
                n == entry.form,
            )
            for n in range(len(key.forms))
        ]
        questions = [
            controls.toggle(
                (n, "✗" if n in entry.wrong else "✓"),
                self._action(f"mark:{n}", self._edit, n, None if n in entry.wrong else ""),
                n in entry.wrong,
            )
            for n in range(1, len(key.skills) + 1)
        ]
        saving = self._action("save-marks", self._save)
        box = controls.field(
            msg("The numbers of the wrong answers"),
            self._action("wrong", setattr, self, "typed"),
            self.typed,
            data_enter=saving.key,
            data_onward=True,
            data_live=True,
        )
        how = msg(
            "Enter saves, and goes to the next pupil. After a number, the key's letter says which "
            "wrong answer it was, and “{half}” gives half a mark. A dash alone is absent.",
            half=HALF,
        )
        is_known = entry.form is not None or not key.forms
        return (
            el("div", el("strong", el("bdi", pupil.name)), forms, cls="es-chips"),
            controls.buttons(
                box,
                controls.button(msg("Save"), saving),
                controls.button(msg("Absent"), self._action("absent", self._save, True)),
                not kept.is_blank
                and controls.button(
                    msg("Take back “{mark}”", mark=kept.describe()),
                    self._action("unmark", self._unmark, kept),
                ),
            ),
            el("div", questions, cls="es-buttons es-tabs"),
            is_known
            and [self._causes(self._asked(kept, entry.form), n) for n in sorted(entry.wrong)[:5]],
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
