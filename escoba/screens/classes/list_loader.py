"""Take a class list into the class. It asks only what the list leaves unclear."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import Any

from escoba.classroom.class_list.reading import ClassList, Layout, read_class_list, typed_class_list
from escoba.classroom.classes.enrolling import AnotherClassError, Listing
from escoba.classroom.classes.folders import Classes, ClassFolder
from escoba.classroom.classes.matching import Answers
from escoba.classroom.classes.school_class import Correction
from escoba.classroom.desk import corrections
from escoba.classroom.user_files import at
from escoba.drawing.markup import Markup, el
from escoba.screens import controls
from escoba.screens.classes.who_is_it import WhoIsIt
from escoba.screens.controls import need
from escoba.screens.panel import Action, File
from escoba.text import Message, msg

_SHOWN = 8  # rows


class ListLoader:
    def __init__(
        self, classes: Classes, home: ClassFolder, choose: Callable[[ClassFolder], None]
    ) -> None:
        self.classes, self.home, self.choose, self.who = classes, home, choose, WhoIsIt()
        self.text = self.title = ""
        self._clear()

    def _clear(self) -> None:
        self.listed: ClassList | None = None
        self.told, self._misread, self._same_class = Layout(), False, False
        self.other_class: Message | None = None
        self.said: list[Message] = []
        self._noted: Correction | None = None
        self.who.cancel()

    @property
    def is_waiting(self) -> bool:
        """For an answer, so the class does not have this list yet."""
        return bool(self.text.strip() or self.listed) and not self.said

    @property
    def noted(self) -> Correction | None:
        """What this list changed, while that can be undone."""
        return self._noted if self._noted and self.home.read().is_latest(self._noted) else None

    def _undo(self, noted: Correction) -> None:
        corrections.undo(self.home, noted)
        self._clear()

    def _upload(self, files: list[File]) -> None:
        self._clear()
        self.text, self.title, self._only_adds = "", PurePath(files[0].name).stem, False
        self._read = partial(read_class_list, files[0].content)
        with at(files[0].name):
            self._take(self._read(self.told))

    def _type(self, text: str) -> None:
        self._clear()
        self.text, self.title, self._only_adds = text, "", True
        if text.strip():
            self._read = partial(typed_class_list, text)
            self._take(self._read(self.told))

    def _take(self, listed: ClassList) -> None:
        people = listed.people() if listed.is_certain else []
        self.listed, self.other_class, self.said = listed, None, []

        def taking(answers: Answers) -> None:
            listing = Listing(people, answers, self._same_class, self._only_adds)
            before = self.home.read()
            try:
                changes = self.home.take_list(listing)
            except AnotherClassError as error:
                self.other_class = error.message
            else:
                for latest in self.home.read().corrections[-1:]:
                    self._noted = self._noted if before.is_latest(latest) else latest
                count = msg("Pupils on the list: {n}", n=len(people))
                self.text, self.said = "", [count, *changes, *listed.account()]

        if people:
            self.who.attempt(taking)

    def _add_anyway(self, listed: ClassList) -> None:
        self._same_class = self._only_adds = True
        self._take(listed)

    def _cancel(self) -> None:
        self.text = ""
        self._clear()

    def _as_new_class(self, listed: ClassList) -> None:
        people = listed.people()
        (home := self.classes.add(self.title)).take_list(Listing(people))
        self._cancel()
        self.choose(home)

    def _tell(self, **said: Any) -> None:
        self.told = self.told._replace(**said)

    def _toggle_name(self, place: int) -> None:
        name = self.told.name
        self._tell(name=tuple(n for n in name if n != place) if place in name else (*name, place))

    def _read_as_told(self, listed: ClassList) -> None:
        told = self.told
        if listed.asks_columns:
            need(told.name, msg("Press the column of the names first."))
            need(told.id is not None, msg("Say which column has the ids, or that none has."))
        need(told.first_row or not listed.asks_first_row, msg("Say which row is the first pupil."))
        again = self._read(told)
        if again.is_certain and again.people() and (noted := self.noted):
            corrections.undo(self.home, noted)
        elif self._misread:  # a first list, which the new reading replaces however unlike it is
            self._same_class = True
        self._take(again)

    def _ask_again(self, listed: ClassList) -> None:
        self.listed, self.said = replace(listed, asks_columns=True, asks_first_row=True), []
        self._misread = True

    def view(self) -> Markup:
        box = el("textarea", self.text, rows=3, dir="auto", data_action=Action("names", self._type))
        how = msg("Or type the names, one on each line, or paste columns from a spreadsheet")
        giving = controls.buttons(
            controls.upload(msg("Open a class list"), Action("roster", self._upload)),
            el("label", el("span", how), box, cls="es-field"),
        )
        outcome = el("div", self._outcome(self.listed) if self.listed else None, cls="es-stack")
        return giving, outcome, self.who.view()

    def _outcome(self, listed: ClassList) -> Markup:
        if not listed.is_certain:
            return self._layout(listed)
        if self.other_class:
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
            )
        kept = [
            controls.button(
                msg("Row {n} is a pupil", n=line.number),
                Action(f"row:{line.number}", self._take, listed.keeping(line.number)),
            )
            for line in listed.lines
            if line.number in listed.left_out and listed.columns.name_in(line.cells)
        ]
        again, noted = Action("columns", self._ask_again, listed), self.noted
        return self.said and (
            controls.note(*self.said, tone="good"),
            controls.buttons(
                kept[:50],
                noted and controls.button(msg("Undo this"), Action("undo-list", self._undo, noted)),
                len(listed.table.header) > 1 and controls.button(msg("Change the columns"), again),
            ),
        )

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
        ids = Action("id-column", lambda n: self._tell(id=(int(n),) * (n != "-1") if n else None))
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
                controls.button(msg("Cancel"), Action("list-cancel", self._cancel)),
            ),
        )
