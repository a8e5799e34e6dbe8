"""The class's pupils: add one, or correct one."""

from collections.abc import Callable
from functools import partial

from escoba.classroom.classes.enrolling import twins, typed_person
from escoba.classroom.classes.folders import Classes, ClassFolder
from escoba.classroom.classes.matching import WhoIsWho
from escoba.classroom.classes.roster import Pupil, in_order
from escoba.classroom.desk import corrections
from escoba.classroom.paper.code_slips import code_slips
from escoba.classroom.screens.pupils.list_loader import ListLoader
from escoba.classroom.screens.pupils.pupil_editor import PupilEditor
from escoba.classroom.screens.pupils.who_is_it import WhoIsIt
from escoba.drawing.markup import Markup, el
from escoba.screens import controls
from escoba.screens.panel import Action, File
from escoba.text import msg


class PupilList:
    """`presence` says in the room whether a pupil's phone is connected."""

    def __init__(
        self,
        classes: Classes,
        home: ClassFolder,
        choose: Callable[[ClassFolder], None],
        lang: str,
        presence: Callable[[Pupil], bool] | None = None,
    ) -> None:
        self.classes, self.home, self.lang, self.presence = classes, home, lang, presence
        self.loader, self.who = ListLoader(classes, home, choose, lang), WhoIsIt()
        self.typed = {"late-name": "", "late-id": ""}
        self.editor: PupilEditor | None = None

    def add_typed(self) -> None:
        person = typed_person(*self.typed.values())

        def adding(answers: WhoIsWho) -> None:
            self.home.add(person, answers)
            self.typed = dict.fromkeys(self.typed, "")

        self.who.attempt(adding)

    def _edit(self, pupil: Pupil | None) -> None:
        done = partial(self._edit, None)
        self.editor = PupilEditor(self.home, pupil, self.presence, done) if pupil else None

    def adding(self) -> Markup:
        """The ways to add pupils."""
        name, number = (Action(key, self.typed.__setitem__, key) for key in self.typed)
        one = controls.buttons(
            controls.field(msg("One more pupil"), name, self.typed["late-name"], data_enter="late"),
            controls.field(msg("ID"), number, self.typed["late-id"], size=10, data_enter="late"),
            controls.button(msg("Add"), Action("late", self.add_typed)),
        )
        return self.loader.view(), one, self.who.view()

    def view(self) -> Markup:
        now = self.home.read()
        gone = [pupil for pupil in in_order(now.roster.everyone) if not pupil.is_member]
        if self.editor and self.editor.uid not in (pupil.uid for pupil in now.roster.everyone):
            self.editor = None
        slips = Action("slips", lambda: File("codes.html", code_slips(self.home, self.lang)))
        return (
            controls.buttons(
                controls.field(
                    msg("The class's name"),
                    Action("class-title", self.classes.rename, self.home),
                    now.title,
                ),
                bool(now.roster.pupils) and controls.button(msg("Own codes, to print"), slips),
            ),
            [controls.note(said) for said in twins(now.roster)],
            self._list(in_order(now.roster.pupils), "pupils"),
            bool(gone)
            and controls.details(msg("No longer in the class"), "gone", self._list(gone, "")),
            controls.step(msg("Add pupils"), self.adding()),
        )

    def _list(self, pupils: list[Pupil], key: str) -> Markup:
        return el("ul", [*map(self._item, pupils)], cls="es-list es-pupils", data_key=key)

    def _item(self, pupil: Pupil) -> Markup:
        editing = bool(self.editor and self.editor.uid == pupil.uid)
        edit = Action(f"edit:{pupil.uid}", self._edit, None if editing else pupil)
        back = Action(f"restore:{pupil.uid}", corrections.bring_back, self.home, pupil.uid)
        dot = self.presence and controls.presence(self.presence(pupil))
        row = el(
            "div",
            el(
                "span",
                dot,
                el("bdi", pupil.name),
                " ",
                el("small", el("bdi", pupil.id or self.home.read().roster.tag(pupil))),
            ),
            not pupil.is_member and controls.button(msg("Bring back"), back),
            controls.toggle(msg("Change"), edit, editing),
            cls="es-chips",
        )
        return el(
            "li", row, self.editor.view() if self.editor and editing else None, data_key=pupil.uid
        )
