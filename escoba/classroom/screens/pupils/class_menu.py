"""Choose the class, or start another."""

from collections.abc import Callable

from escoba.classroom.classes.folders import Classes, ClassFolder
from escoba.drawing.markup import Markup, el
from escoba.screens import controls
from escoba.screens.panel import Action
from escoba.text import Message, msg


class ClassMenu:
    """`at_stake` says what a change of class would cut short."""

    def __init__(
        self,
        classes: Classes,
        change: Callable[[ClassFolder], None],
        lang: str,
        at_stake: Callable[[ClassFolder], Message | None] = lambda _: None,
    ) -> None:
        self.classes, self.change, self.lang, self.at_stake = classes, change, lang, at_stake
        self.typed, self.adding = "", False
        self.wanted: tuple[ClassFolder, Message] | None = None  # until the teacher says yes

    def choose(self, home: ClassFolder) -> None:
        self.wanted = None
        if warning := self.at_stake(home):
            self.wanted = home, warning
        else:
            self.change(home)

    def _go_on(self, home: ClassFolder) -> None:
        self.wanted = None
        self.change(home)

    def _asking(self, home: ClassFolder, warning: Message) -> Markup:
        yes = Action(f"change-class:{home.path.name}", self._go_on, home)
        return controls.note(warning), controls.buttons(
            controls.button(msg("Cancel"), Action("keep-class", setattr, self, "wanted", None)),
            controls.button(msg("Yes, go on"), yes),
        )

    def _add(self) -> None:
        self.choose(self.classes.add(self.typed, self.lang))
        self.typed, self.adding = "", False

    def view(self, chosen: ClassFolder | None) -> Markup:
        survey = self.classes.survey()
        homes = dict.fromkeys((*survey.whole, *filter(None, [chosen])))
        titles = {home.path.name: home.title for home in homes}
        choosing = Action("class", lambda name: self.choose(self.classes.folder(name)))
        another = Action("another-class", setattr, self, "adding", not self.adding)
        naming = Action("new-title", setattr, self, "typed")
        damaged = survey.troubles
        row = controls.buttons(
            chosen is not None
            and (
                controls.menu(msg("Class"), choosing, titles, chosen.path.name),
                controls.toggle(msg("Start another class"), another, self.adding),
            ),
            (self.adding or not chosen)
            and (
                controls.field(msg("The class's name"), naming, self.typed, data_enter="add-class"),
                controls.button(msg("Add"), Action("add-class", self._add), main=not chosen),
            ),
        )
        remedy = msg("You can mend this under “Pupils”, where your classes are kept.")
        warning = damaged and controls.note(*damaged, remedy, tone="bad")
        asking = self._asking(*self.wanted) if self.wanted else None
        return el("div", row, asking, warning, cls="es-stack", data_key="classes")
