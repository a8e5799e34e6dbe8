"""What the projector shows. It names no pupil beside a mistake."""

from escoba.classroom.screens.in_class.large_position import large_screen
from escoba.classroom.screens.in_class.stage import poll_stage
from escoba.drawing.markup import Element, Markup, el
from escoba.room.screens.table_standings import table_standings
from escoba.room.state.room import Room
from escoba.screens import controls
from escoba.screens.panel import Panel
from escoba.screens.qr_code import qr_code
from escoba.text import Message, msg


def _address(room: Room) -> str:
    return f"http://{room.file.address}:{room.file.port}"


def invitation(room: Room) -> Element:
    live = room.present
    scan = msg("Scan this with your phone's Camera app.")
    return el(
        "div",
        el("img", src=qr_code(room.pupils_link), alt=scan, data_link=room.pupils_link),
        el(
            "div",
            el("p", scan),
            el("p", msg("Or type this address in your browser:")),
            el("p", el("bdi", _address(room), dir="ltr"), cls="es-large"),
            el("p", msg("And this code:")),
            el("p", el("bdi", live.now.code, dir="ltr"), cls="es-large"),
            controls.chip(msg("In the room: {n}", n=len(live.online())), "good"),
            live.now.locked and (" ", controls.chip(msg("Locked"), "bad")),
        ),
        cls="es-invitation",
    )


def _quiz_count(room: Room) -> Markup:
    live = room.present
    if not (quiz := live.agenda.quiz):
        return None
    finished, count = live.quiz_count(quiz)
    said = msg("Finished the quiz: {n} of {count}", n=finished, count=count)
    meter = controls.meter(finished / max(count, 1), said)
    return el("div", el("b", said), meter, cls="es-answered")


class RoomStage(Panel):
    def __init__(self, room: Room) -> None:
        self.room = room

    def title(self) -> Message:
        return msg("Projector")

    def view(self) -> Markup:
        live = self.room.present
        agenda = live.agenda
        address = el("bdi", self.room.pupils_link, dir="ltr", cls="es-door")
        if agenda.paused:
            address = el(
                "span", controls.chip(msg("Every screen is paused."), "bad"), cls="es-door"
            )
        parts: list[Markup]
        if agenda.poll:
            parts = poll_stage(live, agenda.poll, address)
        elif agenda.tables:
            code = el("img", src=qr_code(self.room.pupils_link), alt="", cls="es-small-code")
            parts = [*table_standings(agenda.tables, live.roster), controls.buttons(address, code)]
        else:
            parts = [invitation(self.room), _quiz_count(self.room), agenda.paused and address]
        return large_screen(parts, full=True)
