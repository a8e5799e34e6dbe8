"""The teacher asks the room: any skill and level, or a position laid out by clicking."""

from typing import Any

from escoba.classroom.quiz.poll import Poll
from escoba.classroom.screens.in_class.large_position import large_screen
from escoba.classroom.screens.in_class.stage import poll_stage
from escoba.drawing.markup import Markup, el
from escoba.drills import own_positions
from escoba.drills.skills import LEVELS, SKILLS
from escoba.room.state.live_class import LiveClass
from escoba.screens import controls
from escoba.screens.analysis.editor import Editor
from escoba.screens.confirmation import Confirmation
from escoba.screens.panel import Action
from escoba.text import msg


class AskingTab:
    def __init__(self, live: LiveClass) -> None:
        self.live, self.editor = live, Editor(piles=True, table_limit=10)
        self.chosen = {"skill": "captures", "level": "1", "about": "hand"}
        self._start = Confirmation().view

    def _ask(self) -> None:
        self.live.begin(Poll.of(self.chosen["skill"], int(self.chosen["level"])))

    def _ask_own(self) -> None:
        self.live.begin(Poll(own_positions.laid_out(self.chosen["about"], self.editor.layout)))

    def _menu(self, label: Markup, key: str, options: dict[str, Any]) -> Markup:
        choose = Action(f"ask-{key}", self.chosen.__setitem__, key)
        return controls.menu(label, choose, options, self.chosen[key])

    def view(self) -> Markup:
        poll, at_stake = self.live.agenda.poll, self.live.at_stake
        titles = {name: skill.title for name, skill in SKILLS.items()}
        own = (
            self._menu(
                msg("Skill"), "about", {name: titles[name] for name in own_positions.SKILLS}
            ),
            self._start(msg("Ask about these cards"), Action("ask-own", self._ask_own), at_stake),
        )
        return (
            controls.buttons(
                self._menu(msg("Skill"), "skill", titles),
                self._menu(msg("Level"), "level", {str(n): n for n in LEVELS}),
                self._start(msg("Ask the room"), Action("ask", self._ask), at_stake, main=not poll),
            ),
            el(
                "div", large_screen(poll_stage(self.live, poll)) if poll else None, data_key="stage"
            ),
            controls.details(msg("Lay out your own position"), "own", self.editor.view(own)),
        )
