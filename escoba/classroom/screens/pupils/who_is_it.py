"""Ask who a name is, one press for each, and then go on with what raised the question."""

from collections.abc import Callable, Sequence

from escoba.classroom.classes.matching import Doubt, DoubtError, WhoIsWho
from escoba.drawing.markup import Markup, el
from escoba.files.stored import code_of
from escoba.screens import controls
from escoba.screens.panel import Action
from escoba.text import msg


class WhoIsIt:
    def __init__(self) -> None:
        self.doubts: Sequence[Doubt] = ()

    def attempt(self, job: Callable[[WhoIsWho], object]) -> object:
        self._job, self._answers = job, dict[str, str]()
        return self._try()

    def cancel(self) -> None:
        self.doubts = ()

    def _try(self) -> object:
        self.cancel()
        try:
            return self._job(self._answers)
        except DoubtError as error:
            self.doubts = [*{doubt.person: doubt for doubt in error.doubts}.values()]
            return None

    def _answer(self, written: str, meant: str) -> object:
        self._answers[written] = meant
        return self._try()

    def _question(self, doubt: Doubt) -> Markup:
        written = str(doubt.person)
        labels = zip(doubt.pupils, doubt.labels, strict=True)
        meant = {pupil.uid: msg("It is {name}", name=label) for pupil, label in labels}
        meant[""] = msg("It is someone else")
        buttons = [
            controls.button(
                label, Action(f"who:{code_of(written)}:{uid}", self._answer, written, uid)
            )
            for uid, label in meant.items()
        ]
        question = controls.note(msg("Who is “{name}”?", name=written))
        return el("div", question, controls.buttons(buttons), cls="es-stack", data_key=written)

    def view(self) -> Markup:
        cancel = controls.button(msg("Cancel"), Action("who-cancel", self.cancel))
        asked = bool(self.doubts) and (
            [*map(self._question, self.doubts)],
            controls.buttons(cancel),
        )
        return el("div", asked, cls="es-stack", data_key="who", aria_live="polite")
