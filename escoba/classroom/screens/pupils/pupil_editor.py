"""All that the teacher can do about one pupil."""

from collections.abc import Callable
from datetime import date

from escoba.classroom.classes.enrolling import typed_person
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.pupil_progress import PupilProgress
from escoba.classroom.classes.roster import Pupil, in_order
from escoba.classroom.classes.school_class import device_tag, hand_to_phone
from escoba.classroom.desk import corrections, moving
from escoba.classroom.desk.moving import Belongings, Stay
from escoba.classroom.grading.inbox import take_in
from escoba.classroom.grading.pieces import ROOM, Piece
from escoba.classroom.quiz.set_quizzes import all_quizzes, quizzes_of, titles_of
from escoba.drawing.markup import Markup, el
from escoba.long_tasks import finish
from escoba.screens import controls
from escoba.screens.controls import need
from escoba.screens.learning.learner_menu import export_file
from escoba.screens.panel import Action
from escoba.text import Ltr, msg

_PHONE = "phone"


def _piece_key(piece: Piece) -> str:
    return f"{piece.quiz}:{piece.id}"


class PupilEditor:
    def __init__(
        self,
        home: ClassFolder,
        pupil: Pupil,
        presence: Callable[[Pupil], bool] | None,
        done: Callable[[], None],
    ) -> None:
        self.home, self.uid, self.presence, self.done = home, pupil.uid, presence, done
        self.typed = {"new-name": pupil.name, "new-id": pupil.id, "other-pupil": ""}
        self.owned: Belongings | None = None  # once the teacher asks to move some of it
        self.pressed: set[str] = set()

    @property
    def pupil(self) -> Pupil:
        return self.home.read().roster.by_uid[self.uid]

    def _other(self) -> Pupil:
        need(self.typed["other-pupil"], msg("Choose another pupil."))
        return self.home.read().roster.by_uid[self.typed["other-pupil"]]

    def _rename(self) -> None:
        person = typed_person(self.typed["new-name"], self.typed["new-id"])
        corrections.rename(self.home, self.uid, person)
        self.done()

    def _merge(self) -> None:
        other = self._other()
        in_use = bool(self.presence and self.presence(other))
        moving.merge(self.home, self.uid, other.uid, with_phone=not in_use)
        self.done()

    def _show_work(self) -> None:
        self._other()
        finish(take_in(self.home))
        self.owned, self.pressed = moving.belongings(self.home, self.pupil), set()
        need(any(self.owned), msg("{name} has no work yet.", name=self.pupil.name))

    def _move(self, owned: Belongings, swap: bool) -> None:
        need(self.pressed, msg("Press what is to move."))
        what = Belongings(
            [piece for piece in owned.pieces if _piece_key(piece) in self.pressed],
            [stay for stay in owned.stays if stay.uid in self.pressed],
            _PHONE in self.pressed,
        )
        moving.move_work(self.home, self.uid, self._other().uid, what, swap=swap)
        self.done()

    def _remove(self) -> None:
        corrections.remove_pupil(self.home, self.uid)
        self.done()

    def _free(self) -> None:
        with self.home.ledger.writing() as db:
            hand_to_phone(db, self.uid, "")

    def view(self) -> Markup:
        now, pupil = self.home.read(), self.pupil
        name, number, other = (Action(key, self.typed.__setitem__, key) for key in self.typed)
        others: dict[str, Markup] = {"": "…"}
        others |= {p.uid: now.roster.label(p) for p in in_order(now.roster.pupils) if p != pupil}
        export = Action("export", lambda: export_file(PupilProgress(self.home, pupil)))
        return (
            controls.buttons(
                controls.field(msg("Name"), name, self.typed["new-name"], data_enter="save-name"),
                controls.field(
                    msg("ID"), number, self.typed["new-id"], size=10, data_enter="save-name"
                ),
                controls.button(msg("Save"), Action("save-name", self._rename), main=True),
            ),
            controls.buttons(
                controls.menu(msg("Another pupil"), other, others, self.typed["other-pupil"]),
                controls.button(msg("They are one pupil"), Action("merge", self._merge)),
                controls.button(msg("Move work to them…"), Action("show-work", self._show_work)),
            ),
            self.owned and any(self.owned) and self._work(self.owned),
            el("p", msg("Their own code: {code}", code=Ltr(now.own_code(self.uid)))),
            controls.buttons(
                bool(now.phone(self.uid).device)
                and controls.button(msg("Take the name off its phone"), Action("free", self._free)),
                controls.button(msg("Download progress"), export),
                pupil.standing != "removed"
                and controls.button(msg("Remove"), Action(f"remove:{self.uid}", self._remove)),
            ),
        )

    def _work(self, owned: Belongings) -> Markup:
        def toggle(label: Markup, key: str) -> Markup:
            action = Action(f"move:{key}", self.pressed.symmetric_difference_update, {key})
            return controls.toggle(el("span", label), action, key in self.pressed)

        titles = titles_of(quizzes_of(self.home))
        how = owned.phone and msg(
            "If you move work without the phone that it was done on, that phone loses this name."
        )
        return (
            el("p", msg("Press what is to move."), " ", how),
            controls.buttons(
                owned.phone and toggle(msg("The phone"), _PHONE),
                [toggle(self._piece_words(p, titles[p.quiz]), _piece_key(p)) for p in owned.pieces],
                [toggle(self._stay_words(stay), stay.uid) for stay in owned.stays],
            ),
            controls.buttons(
                controls.button(msg("Move"), Action("move", self._move, owned, False), main=True),
                controls.button(msg("Swap with theirs"), Action("swap", self._move, owned, True)),
            ),
        )

    def _elsewhere(self, device: str) -> Markup:
        present = self.home.read().phone(self.uid).device
        is_other = bool(present) and device != device_tag(present)
        return is_other and (" ", msg("(on the phone that had this name before)"))

    def _piece_words(self, piece: Piece, title: str) -> Markup:
        most = len(all_quizzes(self.home)[piece.quiz].skills)
        said = msg("“{title}”: {said}", title=title, said=piece.summary(most))
        phone = piece.origin == ROOM and self._elsewhere(piece.source)
        return said, " – ", controls.moment(piece.at), phone

    def _stay_words(self, stay: Stay) -> Markup:
        if stay.file:
            return msg("Work done at home"), " – ", controls.day(date.fromisoformat(stay.day))
        phone = bool(stay.visit) and self._elsewhere(stay.device)
        return msg("Lessons and games"), " – ", controls.moment(stay.began), phone
