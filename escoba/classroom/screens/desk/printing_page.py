"""The desk's page for paper: all that a plan needs, a deck, sheets for the table, worksheets."""

from collections.abc import Mapping

from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.desk.plans import PLANS, plan_pack
from escoba.classroom.paper.kit import KIT, table_print
from escoba.classroom.paper.worksheets import worksheet
from escoba.classroom.screens.desk.making_page import NAME_FIRST
from escoba.drawing.art.faces import FACES, Faces
from escoba.drawing.markup import Markup, el
from escoba.drills.skills import LEVELS, SKILLS
from escoba.engine.chance import fresh_seed
from escoba.engine.errors import UnreadableError
from escoba.engine.typed import whole_number
from escoba.screens import controls
from escoba.screens.jobs import Job
from escoba.screens.panel import Action, File
from escoba.text import Message, language, languages, msg

_FACES: dict[str, Message] = {
    "ink": msg("Black and white, for photocopying"),
    "colour": msg("In colour"),
    "numbers": msg("Numbers and shapes"),
}


class PrintingPage:
    def __init__(self, job: Job, lang: str) -> None:
        self.job = job
        self.home: ClassFolder | None = None
        self.chosen = {"lang": lang, "faces": "ink", "plan": "single", "pupils": "30", "decks": "1"}
        self.chosen |= {"skill": "captures", "level": "1"}
        self.chosen |= {
            key: language(lang).localise(self.chosen[key]) for key in ("pupils", "decks")
        }
        self.backs = self.badges = False

    @property
    def _look(self) -> tuple[str, Faces]:
        return self.chosen["lang"], next(each for each in FACES if each == self.chosen["faces"])

    def _file(self, name: str, content: bytes) -> File:
        return File(f"escoba-{name}-{self.chosen['lang']}.html", content)

    def _plan(self) -> object:
        name = self.chosen["plan"]
        if not self.home:
            raise UnreadableError(NAME_FIRST)
        work = plan_pack(self.home, name, whole_number(self.chosen["pupils"]), *self._look)
        return self.job.start(
            work, lambda pack: self._file(f"plan-{name}", pack), msg("Making the pages…")
        )

    def _kit(self, name: str) -> File:
        decks = whole_number(self.chosen["decks"]) if name == "deck" else 1
        return self._file(name, table_print(name, *self._look, decks, self.backs, self.badges))

    def _worksheet(self) -> File:
        skill, level = self.chosen["skill"], int(self.chosen["level"])
        return self._file(
            f"{skill}-{level}", worksheet(skill, level, None, fresh_seed(), *self._look)
        )

    def _setting(self, key: str) -> Action:
        return Action(f"print-{key}", self.chosen.__setitem__, key)

    def _menu(self, label: Message, key: str, options: Mapping[str, Markup]) -> Markup:
        return controls.menu(label, self._setting(key), options, self.chosen[key])

    def _field(self, label: Message, key: str) -> Markup:
        return controls.field(label, self._setting(key), self.chosen[key], size=3)

    def _toggle(self, label: Message, name: str) -> Markup:
        is_on = getattr(self, name)
        return controls.toggle(label, Action(name, setattr, self, name, not is_on), is_on)

    def view(self) -> Markup:
        deck, *sheets = (
            controls.button(title, Action(f"print:{name}", self._kit, name))
            for name, title in KIT.items()
        )
        whole = Action("print:plan", self._plan)
        whose = self.home is not None and msg(
            "This prints for {name}. For another class, choose it at the top, so that it gets "
            "a quiz of its own.",
            name=self.home.title,
        )
        return (
            el("p", msg("Each button downloads a file. Open it, and print it from the browser.")),
            controls.buttons(
                self._menu(msg("The cards"), "faces", _FACES),
                self._menu(msg("Language"), "lang", {c: language(c).name for c in languages()}),
            ),
            controls.step(
                msg("A class plan of the teacher's guide"),
                controls.buttons(
                    self._menu(msg("Plan"), "plan", {n: plan.title for n, plan in PLANS.items()}),
                    self._field(msg("How many pupils"), "pupils"),
                    controls.button(msg("Print all that it needs"), whole, main=True),
                ),
                el("p", whose, cls="es-small"),
            ),
            controls.step(
                msg("For each table"),
                controls.buttons(
                    self._field(msg("Decks"), "decks"),
                    self._toggle(msg("With backs (two-sided)"), "backs"),
                    self.chosen["faces"] != "numbers"
                    and self._toggle(msg("With the pictures' values"), "badges"),
                ),
                controls.buttons(deck, sheets),
            ),
            controls.step(
                msg("A worksheet, with its answers on another page"),
                controls.buttons(
                    self._menu(msg("Skill"), "skill", {n: s.title for n, s in SKILLS.items()}),
                    self._menu(msg("Level"), "level", {str(n): n for n in LEVELS}),
                    controls.button(msg("Worksheet"), Action("print:worksheet", self._worksheet)),
                ),
            ),
        )
