"""A pupil says who they are: from the class list, or by typing."""

from escoba.classroom.class_list.person import Person
from escoba.classroom.classes.enrolling import typed_person
from escoba.classroom.classes.matching import Doubt, who_is
from escoba.classroom.classes.roster import Pupil, Roster, in_order
from escoba.drawing.markup import Element, Markup, el
from escoba.progress.learners import NAME_LIMIT, checked_name
from escoba.room.state.admission import Admission, Caller, Request
from escoba.screens import controls
from escoba.screens.panel import Action, Panel
from escoba.text import Message, msg
from escoba.text.spelling import spelling

LISTED = 60  # names to press. In a larger class, pupils type theirs


def pupil_name(pupil: Pupil, roster: Roster) -> Element:
    return el(
        "bdi",
        pupil.name,
        [" ", el("bdi", f"({tag})", dir="ltr")] if (tag := roster.tag(pupil)) else None,
    )


class Joining(Panel):
    def __init__(self, admission: Admission, caller: Caller, lost: bool = False) -> None:
        self.admission, self.live, self.caller, self.lost = admission, admission.live, caller, lost
        self.typed = self.code = ""
        self._back()

    def _back(self) -> None:
        self.asked: list[Pupil] = []  # "is this you?"
        self.new: Person | None = None  # if it is none of them
        self.guarded: Pupil | None = None  # whose code is needed

    def _pick(self, pupil: Pupil) -> None:
        self.admission.check_open(pupil)
        if self.admission.is_guarded(pupil):
            self.guarded, self.code = pupil, ""
        else:
            self.asked = [pupil]

    def _claim(self, pupil: Pupil) -> None:
        if not self.admission.enter(self.caller, pupil):
            self.guarded, self.code = pupil, ""

    def _enter(self) -> None:
        self.admission.check_open()
        person, roster = typed_person(checked_name(self.typed)), self.live.roster
        found = who_is(roster, person)
        if isinstance(found, Pupil) and spelling(found.name) != spelling(person.name):
            found = Doubt(person, [found], roster)  # a name that they once had may be a newcomer's
        if isinstance(found, Doubt):
            self.asked = [*found.pupils]
            self.new = None if roster.namesakes(person.name) else person
        else:
            self._claim(found or self.admission.newcomer(person))

    def _withdraw(self) -> None:
        self.admission.withdraw(self.caller.device)
        self._back()

    def title(self) -> Message:
        return msg("Join the class")

    def view(self) -> Markup:
        if request := self.admission.requests.get(self.caller.device):
            return self._waiting(request)
        if self.guarded:
            return self._asking_code(self.guarded)
        if self.asked:
            return self._asking()
        roster = self.live.roster
        locked = self.live.now.locked and msg("The room is locked. Ask your teacher to let you in.")
        lost = self.lost and msg("Your name is no longer on this phone.")
        names = [
            controls.button(pupil_name(each, roster), Action(f"pick:{each.uid}", self._pick, each))
            for each in (in_order(roster.pupils) if len(roster.pupils) <= LISTED else ())
            if not locked
        ]
        box = controls.field(
            msg("Not on the list? Type your name") if names else msg("Your name"),
            Action("name", setattr, self, "typed"),
            self.typed,
            data_enter="join",
            maxlength=NAME_LIMIT,
        )
        return (
            controls.status((lost or locked) and controls.note(lost or None, locked or None)),
            names and el("p", msg("Press your own name.")),
            names and el("div", names, cls="es-buttons es-names", data_key="names"),
            controls.buttons(
                box, controls.button(msg("Join"), Action("join", self._enter), main=not names)
            ),
        )

    def _asking(self) -> Markup:
        yes = [
            controls.button(
                (msg("Yes, I am"), " ", pupil_name(pupil, self.live.roster)),
                Action(f"claim:{pupil.uid}", self._claim, pupil),
                main=True,
            )
            for pupil in self.asked
        ]
        new = (person := self.new) is not None and controls.button(
            msg("No, join as {name}", name=person.name),
            Action("new", lambda: self._claim(self.admission.newcomer(person))),
        )
        back = controls.button(msg("No, go back"), Action("back", self._back))
        return controls.status(controls.note(msg("Is this you?"))), controls.buttons(yes, new, back)

    def _asking_code(self, pupil: Pupil) -> Markup:
        enter = Action("enter", lambda: self.admission.enter_by_code(self.caller, pupil, self.code))
        box = controls.field(
            msg("Your own code"),
            Action("own-code", setattr, self, "code"),
            self.code,
            inputmode="numeric",
            dir="ltr",
            size=6,
            data_enter="enter",
        )
        request = Action("knock", self.admission.request, self.caller, pupil)
        shared = msg("If you only share this name, go back and add your family name.")
        return (
            controls.status(controls.note(el("b", pupil_name(pupil, self.live.roster)))),
            controls.buttons(box, controls.button(msg("Join"), enter, main=True)),
            controls.buttons(
                controls.button(msg("I have no code: ask the teacher"), request),
                controls.button(msg("This is not me"), Action("back", self._back)),
            ),
            self.typed and el("p", shared, cls="es-small"),
        )

    def _waiting(self, request: Request) -> Markup:
        said = msg("Wait for your teacher to let you in. Your number is {n}.", n=request.number)
        name = el("b", pupil_name(request.pupil, self.live.roster))
        cancel = controls.button(msg("Cancel"), Action("withdraw", self._withdraw))
        return controls.status(controls.note(name, said)), controls.buttons(cancel)
