"""After a quiz: drop a question, give everyone its mark, or change a pupil's."""

from escoba.classroom.classes.roster import in_order
from escoba.classroom.desk.corrections import change_mark, rule_on
from escoba.classroom.grading.counting import DROPPED, GIVEN
from escoba.classroom.grading.grades import Grades
from escoba.drawing.markup import Markup, el
from escoba.drills.skills import SKILLS
from escoba.screens import controls
from escoba.screens.controls import need
from escoba.screens.panel import Action
from escoba.text import Message, msg


class Rulings:
    def __init__(self) -> None:
        self.chosen = {"ruled": "1", "remarked": "", "new-mark": ""}

    def _rule(self, grades: Grades, how: str) -> None:
        rule_on(grades.home, grades.quiz, int(self.chosen["ruled"]), how)

    def _change(self, grades: Grades) -> None:
        need(self.chosen["remarked"], msg("Choose a pupil first."))
        pupil = grades.roster.by_uid[self.chosen["remarked"]]
        change_mark(grades.home, grades.quiz, pupil, self.chosen["new-mark"])
        self.chosen["new-mark"] = ""

    def view(self, grades: Grades) -> Markup:
        def line(said: Message, label: Message, action: Action) -> Markup:
            return el("div", controls.chip(said), controls.button(label, action), cls="es-chips")

        home, quiz, roster = grades.home, grades.quiz, grades.roster
        ruled = {n: msg("Question {n} is dropped.", n=n) for n in quiz.dropped}
        ruled |= {n: msg("Everyone gets the mark for question {n}.", n=n) for n in quiz.given}
        done = [
            line(said, msg("Count it as answered"), Action(f"unrule:{n}", rule_on, home, quiz, n))
            for n, said in sorted(ruled.items())
        ]
        for case in (each for each in grades.cases.values() if each.overridden):
            said = msg(
                "The mark of {name} is set to {n}.", name=case.pupil.name, n=case.result.score
            )
            restoring = Action(
                f"unchange:{case.pupil.uid}", change_mark, home, quiz, case.pupil, None
            )
            done.append(line(said, msg("Count their work again"), restoring))
        pupils = in_order(p for p in roster.everyone if p.is_member or p.uid in grades.cases)
        question, pupil_menu, mark = (Action(k, self.chosen.__setitem__, k) for k in self.chosen)
        numbers = {
            str(n): msg("{place}: {why}", place=n, why=SKILLS[skill].title)
            for n, skill in enumerate(quiz.skills, 1)
        }
        names = {"": "…"} | {each.uid: roster.label(each) for each in pupils}
        return done, controls.details(
            msg("Drop a question, or change a mark"),
            "rulings",
            controls.buttons(
                controls.menu(msg("Question"), question, numbers, self.chosen["ruled"]),
                controls.button(msg("Drop it"), Action("drop", self._rule, grades, DROPPED)),
                controls.button(
                    msg("Give everyone its mark"), Action("give", self._rule, grades, GIVEN)
                ),
            ),
            controls.buttons(
                controls.menu(msg("Name"), pupil_menu, names, self.chosen["remarked"]),
                controls.field(
                    msg("Score out of {n}", n=quiz.most),
                    mark,
                    self.chosen["new-mark"],
                    size=5,
                    data_enter="change-mark",
                ),
                controls.button(msg("Change"), Action("change-mark", self._change, grades)),
            ),
        )
