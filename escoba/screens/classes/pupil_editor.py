"""All that the teacher can do about one pupil."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from escoba.classroom.classes.enrolling import typed_person
from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.roster import Pupil, in_order
from escoba.classroom.desk import corrections
from escoba.classroom.desk.corrections import Belongings, Day
from escoba.classroom.grading.pieces import Copy, Typed
from escoba.drawing.markup import Markup, el
from escoba.screens import controls
from escoba.screens.controls import need
from escoba.screens.learning.learner_menu import export_file
from escoba.screens.panel import Action
from escoba.text import Ltr, Message, msg


class PupilEditor:
    def __init__(
        self,
        home: ClassFolder,
        pupil: Pupil,
        presence: Callable[[Pupil], bool] | None,
        done: Callable[[], None],
    ) -> None:
        self.home, self.key, self.presence, self.done = home, pupil.key, presence, done
        self.typed = {"new-name": pupil.name, "new-id": pupil.id, "other-pupil": ""}
        self.owned: Belongings | None = None  # once the teacher asks to move some of it
        self.moving = Belongings()

    @property
    def pupil(self) -> Pupil:
        return self.home.read().roster.by_key[self.key]

    def _other(self) -> Pupil:
        need(self.typed["other-pupil"], msg("Choose another pupil."))
        return self.home.read().roster.by_key[self.typed["other-pupil"]]

    def _rename(self) -> None:
        person = typed_person(self.typed["new-name"], self.typed["new-id"])
        corrections.rename(self.home, self.key, person)
        self.done()

    def _merge(self) -> None:
        other = self._other()
        in_use = bool(self.presence and self.presence(other))
        corrections.merge(self.home, self.key, other.key, with_phone=not in_use)
        self.done()

    def _show_work(self) -> None:
        self._other()
        self._labels: dict[str, Markup] = {}
        for name, work in corrections.quiz_work(self.home, self.key).items():
            quiz = msg("Quiz: {name}", name=name)
            self._labels[name] = quiz
            if len(parts := [part for each in work for part in _parts(each)]) > 1:
                self._labels |= {f"{name}/{mark}": (quiz, " (", said, ")") for mark, said in parts}
        self.owned = corrections.belongings(self.home, self.pupil)._replace(quizzes=self._labels)
        self.moving = Belongings()
        need(any(self.owned), msg("{name} has no work yet.", name=self.pupil.name))

    def _move(self, swap: bool) -> None:
        need(any(self.moving), msg("Press what is to move."))
        corrections.move_work(self.home, self.key, self._other().key, self.moving, swap=swap)
        self.done()

    def _remove(self) -> None:
        self.home.change(lambda now: now.with_pupils(replace(self.pupil, standing="removed")))
        self.done()

    def view(self) -> Markup:
        now, pupil = self.home.read(), self.pupil
        name, number, other = (Action(key, self.typed.__setitem__, key) for key in self.typed)
        others: dict[str, Markup] = {"": "…"}
        others |= {p.key: str(p.person) for p in in_order(now.roster.pupils) if p.key != self.key}
        free = Action("free", self.home.change, lambda now: now.handed_to(self.key, ""))
        export = Action("export", lambda: export_file(self.home.progress(pupil)))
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
            el("p", msg("Their own code: {code}", code=Ltr(now.own_code(self.key)))),
            controls.buttons(
                bool(now.phone(self.key).device)
                and controls.button(msg("Take the name off its phone"), free),
                controls.button(msg("Download progress"), export),
                pupil.standing != "removed"
                and controls.button(msg("Remove"), Action(f"remove:{self.key}", self._remove)),
            ),
        )

    def _work(self, owned: Belongings) -> Markup:
        def toggle(label: Markup, key: str, on: bool, **change: Any) -> Markup:
            action = Action(f"move:{key}", setattr, self, "moving", self.moving._replace(**change))
            return controls.toggle(label, action, on)

        def piece(label: Markup, kind: str, each: object) -> Markup:
            key = f"{each.date}:{each.on_last_phone:d}" if isinstance(each, Day) else str(each)
            chosen: Collection[object] = getattr(self.moving, kind)
            return toggle(label, key, each in chosen, **{kind: {*chosen} ^ {each}})

        phone = self.moving.phone
        pieces = (
            owned.phone and toggle(msg("The phone"), "phone", phone, phone=not phone),
            [piece(label, "quizzes", name) for name, label in self._labels.items()],
            [piece(_day_words(day), "days", day) for day in owned.days],
        )
        return (
            el("p", msg("Press what is to move.")),
            controls.buttons(pieces),
            controls.buttons(
                controls.button(msg("Move"), Action("move", self._move, False), main=True),
                controls.button(msg("Swap with theirs"), Action("swap", self._move, True)),
            ),
        )


def _day_words(day: Day) -> Markup:
    earlier = day.on_last_phone and (" ", msg("(on the phone that had this name before)"))
    return msg("Lessons and games of"), " ", controls.day(day.date), earlier


def _parts(work: Copy | Typed) -> list[tuple[str, Message]]:
    if not (isinstance(work, Copy) and work.turns):
        return [(work.mark, work.summary())]
    return [
        (each.mark, msg("phone {n}: {answers}", n=n, answers=each.summary()))
        for n, each in enumerate(work.turns, 1)
    ]
