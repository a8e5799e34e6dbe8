"""Take a class list into the class. It shows whom it read, and waits for the teacher's word."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import Any

from escoba.classroom.class_list.people_table import Line
from escoba.classroom.class_list.person import Person
from escoba.classroom.class_list.reading import ClassList, Layout, read_class_list, typed_class_list
from escoba.classroom.classes.enrolling import AnotherClassError, Listing
from escoba.classroom.classes.folders import Classes, ClassFolder
from escoba.classroom.classes.matching import Doubt, Found, WhoIsWho, who_are
from escoba.classroom.classes.roster import Pupil
from escoba.classroom.screens.pupils.who_is_it import WhoIsIt
from escoba.drawing.markup import Markup, el
from escoba.engine.errors import EscobaError
from escoba.files.user_files import at
from escoba.screens import controls
from escoba.screens.controls import need
from escoba.screens.panel import Action, File
from escoba.text import Message, msg
from escoba.text.spelling import spelling

_SHOWN = 8  # rows, where the columns are asked about


class ListLoader:
    def __init__(
        self, classes: Classes, home: ClassFolder, choose: Callable[[ClassFolder], None], lang: str
    ) -> None:
        self.classes, self.home, self.choose, self.lang = classes, home, choose, lang
        self.who, self.title = WhoIsIt(), ""
        self._clear()

    def _clear(self) -> None:
        self.listed: ClassList | None = None  # until the class has it
        self.told, self.text, self._same_class = Layout(), "", False
        self.other_class: Message | None = None
        self.said: list[Message] = []
        self.who.cancel()

    @property
    def is_waiting(self) -> bool:
        """For an answer, so the class does not have this list yet."""
        return bool(self.text.strip() or self.listed)

    def _upload(self, files: list[File]) -> None:
        self._clear()
        self.title, self._only_adds = PurePath(files[0].name).stem, False
        self._read = partial(read_class_list, files[0].content)
        with at(files[0].name):
            self._show(self._read(self.told))

    def _type(self, text: str) -> None:
        self._clear()
        self.text, self.title, self._only_adds = text, "", True
        if text.strip():
            self._read = partial(typed_class_list, text)
            self._show(self._read(self.told))

    def _show(self, listed: ClassList) -> None:
        """A row that may be no pupil starts without its tick."""
        self.listed, self.other_class = listed.saying(dict.fromkeys(listed.unsure, False)), None
        self.who.cancel()
        self._fault: Message | None = None
        self._people: dict[int, tuple[Person, Found]] = {}
        if self.listed.is_certain:
            try:
                people = self.listed.people()
            except EscobaError as error:
                self._fault = error.message
            else:
                rows = (n.number for n in self.listed.lines if n.number not in self.listed.left_out)
                found = zip(people, who_are(self.home.read().roster, people), strict=True)
                self._people = dict(zip(rows, found, strict=True))

    def _take(self, listed: ClassList) -> None:
        def taking(answers: WhoIsWho) -> None:
            listing = Listing(people, answers, self._same_class, self._only_adds)
            try:
                changes = self.home.take_list(listing)
            except AnotherClassError as error:
                self.other_class = error.message
            else:
                self._clear()
                self.said = [msg("Pupils on the list: {n}", n=len(people)), *changes]

        people, self.other_class = listed.people(), None
        self.who.attempt(taking)

    def _add_anyway(self, listed: ClassList) -> None:
        self._same_class = self._only_adds = True
        self._take(listed)

    def _as_new_class(self, listed: ClassList) -> None:
        people = listed.people()
        (home := self.classes.add(self.title, self.lang)).take_list(Listing(people))
        self._clear()
        self.choose(home)

    def _tell(self, **said: Any) -> None:
        self.told = self.told._replace(**said)

    def _tell_id_column(self, chosen: str) -> None:
        if not chosen:
            self._tell(id=None)
        elif chosen == "-1":  # the list has no ids
            self._tell(id=())
        else:
            self._tell(id=(int(chosen),))

    def _toggle_name(self, place: int) -> None:
        name = self.told.name
        self._tell(name=tuple(n for n in name if n != place) if place in name else (*name, place))

    def _read_as_told(self, listed: ClassList) -> None:
        told = self.told
        if listed.asks_columns:
            need(told.name, msg("Press the column of the names first."))
            need(told.id is not None, msg("Say which column has the ids, or that none has."))
        need(told.first_row or not listed.asks_first_row, msg("Say which row is the first pupil."))
        self._show(self._read(told))

    def view(self) -> Markup:
        box = el("textarea", self.text, rows=3, dir="auto", data_action=Action("names", self._type))
        how = msg("Or type the names, one on each line, or paste columns from a spreadsheet")
        giving = controls.buttons(
            controls.upload(msg("Open a class list"), Action("roster", self._upload)),
            el("label", el("span", how), box, cls="es-field"),
        )
        taken = bool(self.said) and controls.note(*self.said, tone="good")
        outcome = el("div", self._outcome(self.listed) if self.listed else taken, cls="es-stack")
        return giving, outcome, self.who.view()

    def _outcome(self, listed: ClassList) -> Markup:
        if not listed.is_certain:
            return self._layout(listed)
        if not self.other_class:
            return not self.who.doubts and self._preview(listed)
        naming = Action("list-title", setattr, self, "title")
        adding = msg("No, add them to {name}", name=self.home.title)
        return controls.note(self.other_class), controls.buttons(
            controls.field(msg("The class's name"), naming, self.title),
            controls.button(
                msg("Start another class with them"),
                Action("list-class", self._as_new_class, listed),
                main=True,
            ),
            controls.button(adding, Action("list-add", self._add_anyway, listed)),
            controls.button(msg("Cancel"), Action("list-cancel", self._clear)),
        )

    def _preview(self, listed: ClassList) -> Markup:
        lines = [line for line in listed.lines if listed.columns.name_in(line.cells)]
        left_out = [line for line in lines if line.number in listed.left_out]
        taken = [line for line in lines if line.number not in listed.left_out]
        again = Action("columns", self._show, replace(listed, asks_columns=True))
        taking = Action("take-list", self._take, listed)
        return (
            controls.note(
                el("b", msg("Are these your pupils? Read: {n}.", n=len(taken))),
                *listed.columns_used(),
                self._leavers(),
            ),
            self._fault and controls.alert(self._fault),
            self._rows(listed, taken, "taken"),
            bool(left_out)
            and (
                el("p", msg("Not taken. Press a row if it is a pupil:")),
                self._rows(listed, left_out, "left"),
            ),
            controls.buttons(
                not self._fault
                and controls.button(msg("Yes, these are my pupils"), taking, main=True),
                len(listed.table.header) > 1 and controls.button(msg("Change the columns"), again),
                controls.button(msg("Cancel"), Action("list-cancel", self._clear)),
            ),
        )

    def _leavers(self) -> Message | None:
        meant: set[Pupil | None] = set()
        for _, found in self._people.values():
            meant |= {*found.pupils} if isinstance(found, Doubt) else {found}
        listed = (p for p in self.home.read().roster.pupils if p.standing == "listed")
        names = [
            str(p.person) for p in listed if p not in meant and self._people and not self._only_adds
        ]
        return (
            msg("Not on this list, so they will leave the class: {names}.", names=names)
            if names
            else None
        )

    def _rows(self, listed: ClassList, lines: Sequence[Line], key: str) -> Markup:
        def toggle(line: Line) -> Markup:
            is_taken = line.number not in listed.left_out
            person, found = self._people.get(line.number, (None, None))
            name = str(person) if person else listed.columns.name_in(line.cells)[:80]
            was = found.name if isinstance(found, Pupil) else ""
            is_renamed = bool(person and was and spelling(was) != spelling(person.name))
            return controls.toggle(
                (
                    "✓ " if is_taken else "",
                    el("bdi", name),
                    is_renamed and (" ", msg("(was {name})", name=was)),
                ),
                Action(
                    f"row:{line.number}", self._show, listed.saying({line.number: not is_taken})
                ),
                is_taken,
            )

        return el("div", map(toggle, lines), cls="es-buttons es-read", data_key=key)

    def _layout(self, listed: ClassList) -> Markup:
        lines, told = listed.table.top(_SHOWN), self.told
        places = [n for n in range(len(listed.table.header)) if any(listed.table.column(n))][:20]
        numbers: dict[str, Markup] = {str(n): msg("Column {n}", n=n + 1) for n in places}
        rows: list[list[Markup]] = [
            [each.number, *(el("bdi", each.cells[n][:30]) for n in places)] for each in lines
        ]
        names = [
            controls.toggle(
                (numbers[str(n)], n in told.name and (" ", controls.chip(told.name.index(n) + 1))),
                Action(f"name-column:{n}", self._toggle_name, n),
                n in told.name,
            )
            for n in places
        ]
        ids = Action("id-column", self._tell_id_column)
        chosen_id = "" if told.id is None else str(next(iter(told.id), -1))
        firsts: dict[str, Markup] = {str(each.number): each.number for each in lines}
        first = Action("first-row", lambda n: self._tell(first_row=int(n) if n else None))
        return (
            controls.note(listed.question()),
            controls.scrolling(
                msg("The first rows"), controls.sheet((msg("Row"), *numbers.values()), rows)
            ),
            listed.asks_columns
            and (el("p", msg("The name. Press its columns in order:")), controls.buttons(names)),
            controls.buttons(
                listed.asks_columns
                and controls.menu(
                    msg("ID"), ids, {"": "…", "-1": msg("No ids"), **numbers}, chosen_id
                ),
                listed.asks_first_row
                and controls.menu(
                    msg("The first pupil's row"), first, {"": "…"} | firsts, str(told.first_row)
                ),
                controls.button(
                    msg("Read the list"), Action("read-list", self._read_as_told, listed), main=True
                ),
                controls.button(msg("Cancel"), Action("list-cancel", self._clear)),
            ),
        )
