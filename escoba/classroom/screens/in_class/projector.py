"""One large question for the whole room."""

from collections.abc import Callable
from dataclasses import replace
from secrets import token_hex
from typing import Any

from escoba.classroom.quiz.poll import Poll
from escoba.classroom.screens.in_class.large_position import large_screen
from escoba.classroom.screens.in_class.stage import poll_stage
from escoba.drawing.markup import Markup, el
from escoba.drawing.stills import caption
from escoba.drills.questions import Question
from escoba.drills.skills import LEVELS, SKILLS, question
from escoba.engine.rules import Rules
from escoba.engine.typed import whole_number
from escoba.screens import controls
from escoba.screens.panel import Action, Panel
from escoba.text import Message, msg


class Projector(Panel):
    def __init__(self, skill: str, level: int, seed: int, rules: Rules) -> None:
        self.seed, self.rules = seed, rules
        self.element = f"es-screen-{token_hex(4)}"  # an id of its own on the page
        self._ask(skill, level, 0)

    def _ask(self, skill: str, level: object, place: int) -> None:
        number = whole_number(level)
        asked = question(skill, number, f"{self.seed}/{place}", self.rules)
        self.skill, self.level, self.place = skill, number, place
        self.poll = Poll(asked, number, token=f"{skill}-{number}-{place}")

    def phones(self) -> None:
        return None

    def change_poll(self, change: Callable[[Poll], Poll]) -> None:
        self.poll = change(self.poll)

    def reveal(self) -> None:
        self.poll = replace(self.poll, stage="revealed")

    def ask_next(self, poll: Poll, *, same_trap: bool = False) -> None:
        self._ask(self.skill, self.level, self.place + 1)
        if same_trap:
            self.poll = poll.with_same_trap()

    def value(self) -> Question[Any]:
        return self.poll.question

    def title(self) -> Message:
        return msg("Projector")

    def picture(self) -> Markup:
        return caption(msg("One large question for the whole room. A click shows the answer."))

    def view(self) -> Markup:
        on_skill = Action("skill", lambda skill: self._ask(skill, self.level, 0))
        on_level = Action("level", lambda level: self._ask(self.skill, level, 0))
        filling = el(
            "button",
            msg("Fill the screen, or go back"),
            cls="es-button",
            popovertarget=self.element,
        )
        parts = poll_stage(self, self.poll, filling)
        screen = large_screen(parts, id=self.element, popover="auto")
        titles = {name: each.title for name, each in SKILLS.items()}
        menus = controls.buttons(
            controls.menu(msg("Skill"), on_skill, titles, self.skill),
            controls.menu(msg("Level"), on_level, {str(n): n for n in LEVELS}, str(self.level)),
        )
        return menus, screen
