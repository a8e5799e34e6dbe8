"""The first screen: one button to go on, three things for today, and then the lessons."""

from collections.abc import Callable, Mapping
from urllib.parse import quote

from escoba.drawing.markup import Markup, el
from escoba.drawing.stills import caption, card_row
from escoba.engine.cards import cards
from escoba.progress import events
from escoba.progress.homework import LESSON, MOST_TASKS, PUZZLES, Task, read_tasks
from escoba.progress.learners import Learners
from escoba.progress.outline import FIRST_STRATEGY, LABS, LESSONS, SHORT_WAY, SIDE_PATH
from escoba.progress.store import Progress
from escoba.screens import controls
from escoba.screens.learning.overview import CoursePage
from escoba.screens.panel import Action
from escoba.screens.tutoring import lesson_link, lesson_title, page_link
from escoba.text import Message, msg, msgn

EMBLEM = cards("7o 5c 3e")


class Home(CoursePage):
    """`own_lessons` gives the titles of those that a teacher has added, by name and language."""

    def __init__(
        self,
        learner: Progress,
        learners: Learners | None,
        own_lessons: Callable[[], Mapping[str, Mapping[str, str]]] = dict,
        lang: str = "en",
    ) -> None:
        super().__init__(learner, learners)
        self.own_lessons, self.lang = own_lessons, lang

    def speak(self, lang: str) -> None:
        self.lang = lang

    def title(self) -> Message:
        return msg("Escoba")

    def picture(self) -> Markup:
        first = el("a", lesson_title(0), href=LESSONS[0].file, style="color:inherit;font-size:20px")
        return card_row(None, EMBLEM), caption(el("u", first))

    def _take_homework(self, text: str) -> None:
        self.learner.set_homework(read_tasks(text)[:MOST_TASKS])

    def _homework(self) -> Markup:
        history, today = self.learner.history, self.learner.today

        def tile(task: Task) -> Markup:
            lesson = LESSONS[task.number].file.removesuffix(".ipynb") if task.what == LESSON else ""
            page = lesson or ("puzzles" if task.what == PUZZLES else "practice")
            due = controls.chip(controls.day(task.due), "bad" if task.due < today else "info")
            state = controls.chip(msg("Done"), "good") if history.has_done(task) else due
            return page_link(page, el("b", "✎"), el("span", task.title), state, cls="es-lesson")

        tasks = [t for t in history.homework if t.due >= today or not history.has_done(t)]
        from_link = el("input", type="hidden", data_action=Action("homework", self._take_homework))
        listed = el("strong", msg("Homework")), el("div", map(tile, tasks), cls="es-lessons")
        return el("div", from_link, bool(tasks) and listed, cls="es-stack es-homework")

    def _game(self) -> tuple[Message, Message]:
        if self.learner.matches.exists():
            # A first visit does without it.
            from escoba.progress.matches.saved_matches import resumable

            for _, last in resumable(self.learner.matches, 1)[0]:
                if last and not last.is_over:
                    return msg("Resume your match"), msg("In round {n}", n=last.round)
        return msg("Play a game"), msg("Against a bot")

    def _own_lessons(self) -> Markup:
        tiles = [
            page_link(quote(name, safe=""), el("bdi", titles[self.lang]), cls="es-lesson")
            for name, titles in self.own_lessons().items()
        ]
        listed = el("strong", msg("More lessons")), el("div", tiles, cls="es-lessons")
        return bool(tiles) and el("div", listed, cls="es-stack")

    def _labs(self) -> Markup:
        done = SIDE_PATH in self.learner.history.passed and controls.chip(msg("Done"), "good")
        first = lesson_link(SIDE_PATH, lesson_title(SIDE_PATH), done, cls="es-lesson")
        labs = [page_link(name, title, cls="es-lesson") for name, title in LABS.items()]
        listed = el("div", first, labs, cls="es-lessons")
        return controls.details(msg("Labs, for those who program"), "labs", listed)

    def view(self) -> Markup:
        history = self.learner.history
        upcoming, due = history.upcoming, len(history.due(events.now()))
        rated = history.puzzles.ratings
        is_done = self.learner.today.isoformat() in history.puzzles.dailies
        word, look = el("b", msg("Continue")), {"cls": "es-button es-main es-onward"}
        if upcoming is None:
            onward = page_link("puzzles", word, el("span", msg("Rated puzzles")), **look)
        else:
            onward = lesson_link(upcoming, word, el("span", lesson_title(upcoming)), **look)
        reviews = msgn("{n} skill to review", "{n} skills to review", n=due)
        rating = msg("Rating: {n}", n=rated[-1]) if rated else msg("One good move")
        today = (
            ("practice", msg("Today's practice"), reviews if due else msg("Five minutes")),
            ("puzzles", msg("Daily puzzle"), (msg("Done"), " ✓") if is_done else rating),
            ("play", *self._game()),
        )
        tiles = [page_link(page, el("b", name), el("small", more)) for page, name, more in today]
        is_early = history.placed is None and upcoming is not None and upcoming < FIRST_STRATEGY
        other_ways = (
            page_link(
                SHORT_WAY,
                el("b", msg("I play tonight")),
                el("small", msg("The short way: 30 minutes")),
            ),
            page_link(
                "placement",
                el("b", msg("I know this game")),
                el("small", msg("Find where to begin")),
            ),
        )
        more = (("analysis", msg("Analysis board")), ("rule_card", msg("Rule card")))
        again = page_link("placement", msg("Find my level again"), cls="es-button")
        return (
            el(
                "div",
                el("div", map(controls.card, EMBLEM), cls="es-cards", dir="ltr"),
                onward,
                cls="es-welcome",
            ),
            el("div", tiles, cls="es-today"),
            self._homework(),
            is_early and el("div", other_ways, cls="es-today es-two"),
            self.lessons(),
            self._own_lessons(),
            controls.buttons(
                [page_link(*each, cls="es-button") for each in more],
                history.placed is not None and again,
            ),
            self._labs(),
            self.foot(),
        )
