"""After a quiz: drop a question, give everyone its mark, or change a pupil's."""

from collections.abc import Callable
from pathlib import Path

from escoba.classroom.classes.roster import in_order
from escoba.classroom.grading.choices import DROPPED, GIVEN, changing_choices
from escoba.classroom.grading.evidence import Evidence
from escoba.classroom.grading.grader import Case
from escoba.classroom.grading.rulings import change_mark, rule_on
from escoba.classroom.stored import code_of
from escoba.drawing.markup import Markup, el
from escoba.drills.skills import SKILLS
from escoba.screens import controls
from escoba.screens.controls import need
from escoba.screens.panel import Action
from escoba.text import Message, msg


class Rulings:
    def __init__(self, folder: Path, changed: Callable[[], object]) -> None:
        self.folder, self.changed = folder, changed
        self.chosen = {"ruled": "1", "remarked": "", "new-mark": ""}

    def _rule(self, how: str | None, number: int | None = None) -> None:
        rule_on(self.folder, number or int(self.chosen["ruled"]), how)
        self.changed()

    def _change(self) -> None:
        need(self.chosen["remarked"], msg("Choose a pupil first."))
        change_mark(self.folder, self.chosen["remarked"], self.chosen["new-mark"])
        self.chosen["new-mark"] = ""
        self.changed()

    def _restore(self, pupil: str) -> None:
        change_mark(self.folder, pupil, None)
        self.changed()

    def _unsay(self, written: str) -> None:
        with changing_choices(self.folder) as choices:
            choices.answers.pop(written, None)
            choices.unsaid.add(written)
        self.changed()

    def view(self, evidence: Evidence) -> Markup:
        def line(said: Message, undo: Action) -> Markup:
            return el(
                "div", controls.chip(said), controls.button(msg("Undo this"), undo), cls="es-chips"
            )

        key = evidence.key
        done = [
            line(said, Action(f"unrule:{n}", self._rule, None, n))
            for n in range(1, len(key.skills) + 1)
            for how, said in (
                (DROPPED, msg("Question {n} is dropped.", n=n)),
                (GIVEN, msg("Everyone gets the mark for question {n}.", n=n)),
            )
            if evidence.choices.ruled.get(str(n)) == how
        ]
        for written, meant in evidence.choices.answers.items():
            pupil = key.roster.by_key.get(meant)
            who = str(pupil.person) if pupil else msg("someone else")
            said = msg("You said that “{name}” is {who}.", name=written, who=who)
            done.append(line(said, Action(f"unsay:{code_of(written)}", self._unsay, written)))
        everyone = in_order(key.roster.everyone)
        pupils = [each for each in everyone if each.is_member or evidence.work[each.key]]
        for pupil in everyone:
            if change := Case(evidence, pupil).change:
                said = msg("The mark of {name} is set to {n}.", name=pupil.name, n=change.mark)
                done.append(line(said, Action(f"unchange:{pupil.key}", self._restore, pupil.key)))
        question, pupil_menu, mark = (Action(k, self.chosen.__setitem__, k) for k in self.chosen)
        numbers = {
            str(n): msg("{place}: {why}", place=n, why=SKILLS[skill].title)
            for n, skill in enumerate(key.skills, 1)
        }
        names = {"": "…"} | {each.key: str(each.person) for each in pupils}
        return done, controls.details(
            msg("Drop a question, or change a mark"),
            "rulings",
            controls.buttons(
                controls.menu(msg("Question"), question, numbers, self.chosen["ruled"]),
                controls.button(msg("Drop it"), Action("drop", self._rule, DROPPED)),
                controls.button(msg("Give everyone its mark"), Action("give", self._rule, GIVEN)),
            ),
            controls.buttons(
                controls.menu(msg("Name"), pupil_menu, names, self.chosen["remarked"]),
                controls.field(
                    msg("Score out of {n}", n=evidence.most),
                    mark,
                    self.chosen["new-mark"],
                    size=5,
                    data_enter="change-mark",
                ),
                controls.button(msg("Change"), Action("change-mark", self._change)),
            ),
        )
