"""About five minutes of practice, which end with what went better and what is due next."""

from escoba.drawing.markup import Markup, el
from escoba.drills.skills import SKILLS
from escoba.progress import events
from escoba.progress.history import History
from escoba.screens import controls
from escoba.screens.tutoring import page_link
from escoba.text import msg

SECONDS = 300
LEAST, MOST = 15, 60  # seconds that one question counts for, so that a pause ends nothing


class PracticeSitting:
    def __init__(self, history: History) -> None:
        self.before = {name: (each.level, each.mastery) for name, each in history.skills.items()}
        self.results: list[bool] = []
        self.seconds, self._since = 0.0, events.now()

    def answered(self, right: bool) -> None:
        taken, self._since = (events.now() - self._since).total_seconds(), events.now()
        self.seconds += min(max(taken, LEAST), MOST)
        self.results.append(right)

    @property
    def share(self) -> float:
        return min(self.seconds / SECONDS, 1)

    def report(self, history: History, again: Markup) -> Markup:
        better = []
        for name in (name for name in history.skills if name in SKILLS):
            now, (level, mastery) = history.skills[name], self.before.get(name, (1, 0))
            if now.level > level:
                better += [msg("{skill}: up to level {n}.", skill=SKILLS[name].title, n=now.level)]
            elif now.mastery > mastery and 2 * sum(now.recent) > len(now.recent):
                better += [msg("{skill}: surer than before.", skill=SKILLS[name].title)]
        today, rows = history.today(events.now()), []
        for day, name in history.reviews(events.now())[:3]:
            when = {0: msg("Today"), 1: msg("Tomorrow")}.get(max((day - today).days, 0))
            rows += [(SKILLS[name].title, when or controls.day(day))]
        score = msg("You got {n} of {count} right.", n=sum(self.results), count=len(self.results))
        steady = msg("No skill moved up this time. What you missed will come back.")
        if all(self.results):
            steady = msg("No skill moved up this time, and you missed nothing.")
        return (
            controls.status(
                controls.note(el("strong", msg("That is enough for one sitting.")), score),
                controls.note(el("strong", msg("What went better")), *better[:5], tone="good")
                if better
                else controls.note(steady),
            ),
            controls.sheet((msg("Due next"), msg("When")), rows),
            controls.buttons(again, page_link("home", msg("Home"), cls="es-button")),
        )
