"""The teacher's view of a class at its own pace: who is where, who is stuck, and on what."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from escoba.classroom.classes.roster import Pupil, in_order
from escoba.drawing.markup import Markup, el
from escoba.drills.mistakes import MISTAKES
from escoba.drills.skills import LEVELS, SKILLS
from escoba.progress.outline import LESSONS, MAIN_PATH
from escoba.room.screens.joining import pupil_name
from escoba.room.state.live_class import LiveClass
from escoba.room.state.pupil_state import Glance
from escoba.screens import controls
from escoba.screens.confirmation import Confirmation
from escoba.screens.panel import Action
from escoba.screens.tutoring import lesson_title
from escoba.text import Message, msg

COMMONEST = 5


def drill_page(skill: str, level: int | None) -> str:
    return f"drill-{skill}-{level or 0}"


def presence(live: LiveClass, pupil: Pupil) -> Markup:
    """Their name, and whether their phone is connected."""
    return controls.presence(live.is_online(pupil)), pupil_name(pupil, live.roster)


class LessonsTab:
    def __init__(self, live: LiveClass) -> None:
        self.live, self.by_skill = live, False
        self.chosen = {"lesson": "0", "skill": "captures", "level": "0"}
        self._confirmation = Confirmation()

    def _send_to_lesson(self) -> None:
        self.live.begin(None, LESSONS[int(self.chosen["lesson"])].file.removesuffix(".ipynb"))

    def _send_to_drill(self) -> None:
        self.live.begin(None, drill_page(self.chosen["skill"], int(self.chosen["level"])))

    def view(self) -> Markup:
        seen = {
            pupil: self.live.state(pupil.uid).glance() for pupil in in_order(self.live.present())
        }
        stuck = {pupil for pupil in self.live.online() if pupil in seen and seen[pupil].stuck}
        pupils = sorted(seen, key=lambda pupil: pupil not in stuck)
        glances = [seen[pupil] for pupil in pupils]
        count = stuck and controls.chip(msg("Pupils who are stuck: {n}", n=len(stuck)), "bad")
        if not pupils:
            return self._sending(), controls.note(msg("Nobody has joined yet."))
        views = [
            controls.toggle(label, Action(key, setattr, self, "by_skill", on), self.by_skill == on)
            for label, key, on in (
                (msg("Lessons done"), "by-lesson", False),
                (msg("Level in each skill"), "by-skill", True),
            )
        ]
        notices = [controls.note(g.notice, tone="bad") for g in glances if g.notice][:1]
        return (
            self._sending(),
            notices,
            self._mistakes(glances),
            controls.step(
                msg("The pupils"),
                controls.buttons(views, count or None),
                self._grid(pupils, glances),
            ),
        )

    def _sending(self) -> Markup:
        def menu(label: Message, key: str, options: dict[str, Message]) -> Markup:
            choose = Action(f"send-{key}", self.chosen.__setitem__, key)
            return controls.menu(label, choose, options, self.chosen[key])

        send = partial(self._confirmation.view, warning=self.live.at_stake)
        levels = {"0": msg("Automatic")} | {str(n): msg("Level {n}", n=n) for n in LEVELS}
        return controls.buttons(
            menu(msg("Lesson"), "lesson", {str(n): lesson_title(n) for n in MAIN_PATH}),
            send(msg("Send everyone to this lesson"), Action("to-lesson", self._send_to_lesson)),
        ), controls.buttons(
            menu(msg("Skill"), "skill", {name: skill.title for name, skill in SKILLS.items()}),
            menu(msg("Level"), "level", levels),
            send(msg("Send everyone to practise it"), Action("to-drill", self._send_to_drill)),
        )

    def _mistakes(self, glances: Sequence[Glance]) -> Markup:
        pupils = Counter(m for glance in glances for m in glance.mistakes if m in MISTAKES)
        times = {m: sum(glance.mistakes.get(m, 0) for glance in glances) for m in pupils}
        rows = [
            (MISTAKES[m].title, pupils[m], times[m], lesson_title(MISTAKES[m].lesson))
            for m in sorted(pupils, key=lambda m: (-pupils[m], -times[m]))[:COMMONEST]
        ]
        head = msg("Mistake"), msg("Pupils"), msg("Times"), msg("To reread")
        return controls.step(
            msg("The commonest mistakes, in each pupil's last twenty answers"),
            controls.sheet(head, rows) if rows else el("p", msg("None so far.")),
        )

    def _grid(self, pupils: Sequence[Pupil], glances: Sequence[Glance]) -> Markup:
        skills = [name for name in SKILLS if any(name in glance.levels for glance in glances)]

        def cells(glance: Glance) -> list[Markup]:
            if not self.by_skill:
                return [n in glance.passed and el("b", "✓", cls="es-level") for n in MAIN_PATH]
            levels = map(glance.levels.get, skills)
            return [n and el("b", n, cls="es-level", style=f"--es-level:{n}") for n in levels]

        rows = [
            (presence(self.live, pupil), self._now(pupil, glance), *cells(glance))
            for pupil, glance in zip(pupils, glances, strict=True)
        ]
        columns: list[Markup] = (
            [el("small", SKILLS[name].title) for name in skills]
            if self.by_skill
            else [el("span", n, title=LESSONS[n].title) for n in MAIN_PATH]
        )
        sheet = controls.sheet((msg("Name"), msg("Now"), *columns), rows)
        return el(
            "div", sheet, cls="es-grid", role="group", aria_label=msg("The pupils"), tabindex=0
        )

    def _now(self, pupil: Pupil, glance: Glance) -> Markup:
        state, stuck = self.live.state(pupil.uid), glance.stuck
        cause = stuck and (MISTAKES.get(stuck.mistake or "") or SKILLS.get(stuck.skill))
        return state.is_online and (
            el("small", state.place),
            cause and (" ", controls.chip(msg("Stuck: {why}", why=cause.title), "bad")),
        )
