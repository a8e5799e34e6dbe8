"""Where a learner stands: the lessons done, mastery by skill, and the commonest mistakes."""

from escoba.drawing.markup import Markup, el
from escoba.drawing.stills import caption
from escoba.drills.mistakes import MISTAKES
from escoba.drills.skills import SKILLS
from escoba.progress import events, pace
from escoba.progress.history import History
from escoba.progress.learners import Learners
from escoba.progress.outline import LESSONS, MAIN_PATH
from escoba.progress.store import Progress
from escoba.screens import controls
from escoba.screens.learning.getting_better import getting_better
from escoba.screens.learning.learner_menu import LearnerMenu, export_button
from escoba.screens.panel import PersonalPanel
from escoba.screens.tutoring import chips, lesson_link
from escoba.text import Message, msg


class Overview(PersonalPanel):
    """A page about one learner. Among `learners` who share a computer, its foot changes which."""

    shows_progress = True

    def __init__(self, learner: Progress, learners: Learners | None) -> None:
        super().__init__(learner)
        self.menu = learners and LearnerMenu(self, learners)

    def hand_over(self, learner: Progress) -> bool:
        if self.menu and learner is not self.learner:
            self.menu.forget()
        self.learner = learner
        return True

    def foot(self) -> Markup:
        return self.menu.view() if self.menu else controls.buttons(export_button(self.learner))


class CoursePage(Overview):
    def value(self) -> list[int]:
        return sorted(self.learner.history.passed)

    def title(self) -> Message:
        return msg("Your course")

    def picture(self) -> Markup:
        return caption(msg("Here you will see which lessons are done, and which comes next."))

    def view(self) -> Markup:
        return self.lessons(), self.foot()

    def lessons(self) -> Markup:
        passed, upcoming = self.learner.history.passed, self.learner.history.upcoming
        done = [number for number in MAIN_PATH if number in passed]
        tiles = [
            lesson_link(
                number,
                el("b", number),
                el("span", LESSONS[number].title),
                number in passed and controls.chip(msg("Done"), "good"),
                number == upcoming and controls.chip(msg("Up next")),
                cls="es-lesson",
                aria_current=number == upcoming and "step",
            )
            for number in MAIN_PATH
        ]
        count = msg("Lessons done: {n} of {count}", n=len(done), count=len(MAIN_PATH))
        return (
            chips(self.learner, el("span", count)),
            controls.meter(len(done) / len(MAIN_PATH), count),
            el("div", tiles, cls="es-lessons"),
        )


class ProgressPage(Overview):
    def value(self) -> dict[str, int]:
        return {skill: each.level for skill, each in self.learner.history.skills.items()}

    def title(self) -> Message:
        return msg("Your progress")

    def picture(self) -> Markup:
        return caption(msg("Here you will see how each skill is going, and what to reread."))

    def view(self) -> Markup:
        history = self.learner.history
        met = [name for name in SKILLS if name in history.skills]
        if not met and not history.rounds.finished:
            empty = msg("Nothing yet. Answer a few questions, and your progress will show here.")
            return (
                chips(
                    self.learner,
                ),
                controls.note(empty),
                self.foot(),
            )
        due = history.due(events.now())
        rows = [
            (
                (SKILLS[name].title, " ", name in due and controls.chip(msg("Review"), "good")),
                history.skills[name].level,
                controls.meter(history.skills[name].mastery, SKILLS[name].title),
                history.skills[name].answered,
            )
            for name in met
        ]
        head = msg("Skill"), msg("Level"), msg("Mastery"), msg("Answers")
        return (
            chips(
                self.learner,
            ),
            met and (controls.sheet(head, rows), self._advice(history, met)),
            any(name in pace.CAPTURES for name in met) and self._pace(history),
            getting_better(history.rounds),
            self.foot(),
        )

    def _pace(self, history: History) -> Markup:
        said = controls.note(controls.joined(history.pace.story()))
        how = el("p", pace.HOW, cls="es-small")
        return el("div", el("strong", pace.TITLE), said, how, cls="es-stack")

    def _advice(self, history: History, met: list[str]) -> Markup:
        common = [(MISTAKES[m], n) for m, n in history.commonest_mistakes() if m in MISTAKES][:3]
        shaky = [name for name in met if not all(history.skills[name].recent)]
        if not common and not shaky:
            clean = msg("No mistakes lately, so there is nothing to reread.")
            return not history.rounds.costliest_habit() and controls.note(clean, tone="good")
        weakest = min(shaky or met, key=lambda name: history.skills[name].mastery)
        reread = common[0][0].lesson if common else SKILLS[weakest].lesson
        rows = [(mistake.title, count) for mistake, count in common]
        return (
            rows and controls.sheet((msg("Your commonest mistakes"), msg("Times")), rows),
            controls.note((msg("The lesson to reread:"), " ", lesson_link(reread))),
        )
