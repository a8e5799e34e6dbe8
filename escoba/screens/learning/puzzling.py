"""Rated puzzles: the day's own first, and then as many as the learner likes."""

from collections.abc import Sequence

from escoba.drawing.markup import Element, Markup, el
from escoba.drills.strategy.puzzle_book import THEMES, daily_puzzle, puzzles
from escoba.progress.puzzle_record import PuzzleRecord
from escoba.progress.store import Progress
from escoba.screens import controls
from escoba.screens.answering.attempt import Attempt, still
from escoba.screens.panel import Action, AskingPanel, PersonalPanel
from escoba.screens.tutoring import chips
from escoba.text import Message, Signed, msg

CHARTED = 100  # the latest puzzles
SURE = 110  # the deviation below which a rating is settled


class Puzzling(AskingPanel, PersonalPanel):
    def __init__(self, learner: Progress) -> None:
        super().__init__(learner)
        self._next()

    @property
    def _record(self) -> PuzzleRecord:
        return self.learner.history.puzzles

    def _next(self) -> None:
        self.day = self.learner.today
        self.is_daily = self.day.isoformat() not in self._record.dailies
        self.puzzle = daily_puzzle(self.day) if self.is_daily else self._record.next()
        self.attempt = Attempt(self.puzzle.question(), self._answered, hints=False)
        self.change = 0

    def _answered(self, attempt: Attempt) -> None:
        self.verdict, puzzle, before = attempt.verdict, self.puzzle, self._record.rating.value
        self.learner.record(
            "puzzle",
            puzzle=puzzle.key,
            rating=puzzle.rating,
            theme=puzzle.theme,
            right=bool(self.verdict and self.verdict.correct),
            daily=self.is_daily and self.day == self.learner.today,
        )
        self.change = round(self._record.rating.value) - round(before)

    def title(self) -> Message:
        return msg("Rated puzzles")

    def picture(self) -> Markup:
        return still(puzzles()[0].question())

    def view(self) -> Markup:
        if self.day != self.learner.today and not self.attempt.form.is_begun():
            self._next()  # the page was left open overnight, or has just learnt its zone
        record, is_over = self._record, bool(self.attempt.verdict)
        rating = msg("Rating: {n}", n=round(record.rating.value))
        change = self.change and controls.chip(
            Signed(self.change, 0), "good" if self.change > 0 else "bad"
        )
        about = msg("{theme}, rated {n}", theme=THEMES[self.puzzle.theme], n=self.puzzle.rating)
        return (
            chips(
                self.learner,
                self.is_daily and controls.chip(msg("Daily puzzle"), "good"),
                controls.chip(rating),
                change or None,
                is_over and controls.chip(about),
            ),
            self.attempt.view(
                controls.button(msg("Next puzzle"), Action("next", self._next), main=True)
            ),
            bool(record.ratings) and _standing(record),
        )


def _standing(record: PuzzleRecord) -> Element:
    rows = [
        (THEMES[theme], msg("{n} of {count}", n=sum(results), count=len(results)))
        for theme, results in record.weakest()[:3]
    ]
    unsure = msg("Your rating will jump about until you have tried a few more.")
    source = msg("The puzzles were rated by simulated players, so this rating is only a guide.")
    return el(
        "div",
        el("strong", msg("Your rating, puzzle by puzzle")),
        _chart(record.ratings[-CHARTED:]),
        bool(rows) and controls.sheet((msg("Your weakest themes"), msg("Right")), rows),
        el("p", record.rating.deviation > SURE and (unsure, " "), source, cls="es-small"),
        cls="es-stack es-apart",
    )


def _chart(ratings: Sequence[int]) -> Element:
    low, high = min(ratings) // 100 * 100, max(ratings) // 100 * 100 + 100
    line = [*ratings] * (1 + (len(ratings) == 1))
    points = " ".join(f"{n},{high - rating}" for n, rating in enumerate(line))
    drawn = el(
        "svg",
        el("polyline", points=points, vector_effect="non-scaling-stroke"),
        viewBox=f"0 0 {len(line) - 1} {high - low}",
        preserveAspectRatio="none",
    )
    label = msg("Rating: {n}", n=ratings[-1])
    scale = el("div", el("small", high), el("small", low))
    return el("div", scale, drawn, cls="es-line-chart", role="img", aria_label=label, dir="ltr")
