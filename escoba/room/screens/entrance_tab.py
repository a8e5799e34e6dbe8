"""The teacher's first tab: the code to scan, the class, and the laptop's address."""

from typing import Protocol

from escoba.classroom.classes.school_class import new_code
from escoba.classroom.ledger.database import update
from escoba.classroom.screens.in_class.large_position import large_screen
from escoba.drawing.markup import Markup, el
from escoba.room.screens.room_stage import invitation
from escoba.room.state.room import Room
from escoba.room.state.room_file import LOOPBACK
from escoba.screens import controls
from escoba.screens.panel import Action
from escoba.text import msg


class Laptop(Protocol):
    """What the teacher may ask of the server."""

    def addresses(self) -> dict[str, str]:
        """Those to choose from, each with the name of its network card."""

    def move_to(self, address: str) -> None: ...

    def close(self) -> None: ...


class EntranceTab:
    def __init__(self, room: Room, laptop: Laptop) -> None:
        self.room, self.laptop = room, laptop

    def _lock(self, locked: bool) -> None:
        with self.room.present.changing() as db:
            update(db, "class", 1, locked=locked)

    def _change_code(self) -> None:
        with self.room.present.changing() as db:
            update(db, "class", 1, code=new_code())

    def view(self) -> Markup:
        room, locked = self.room, self.room.present.now.locked
        addresses = {
            address: msg("This laptop only") if address == LOOPBACK else f"{address} ({card})"
            for address, card in self.laptop.addresses().items()
        }
        alone = msg(
            "No phone can reach this address. Connect the laptop to a Wi-Fi or a hotspot, "
            "and choose its address here."
        )
        moving = Action("address", self.laptop.move_to)
        return (
            large_screen([invitation(room)]),
            room.file.address == LOOPBACK and controls.note(alone, tone="bad"),
            controls.buttons(
                len(addresses) > 1
                and controls.menu(
                    msg("The laptop's address"), moving, addresses, room.file.address
                ),
                controls.toggle(
                    msg("Lock the room"),
                    Action(f"lock:{int(not locked)}", self._lock, not locked),
                    locked,
                    data_key="lock",
                ),
                controls.button(msg("Change the code"), Action("new-code", self._change_code)),
            ),
            controls.details(
                msg("If a phone cannot connect"),
                "help",
                el("ol", [el("li", each) for each in _HELP]),
            ),
        )


_HELP = (
    msg("The phone must be on the same Wi-Fi or hotspot as the laptop."),
    msg("Turn off the phone's VPN and mobile data. If it says “no internet”, stay connected."),
    msg(
        "If the laptop asks whether Python may use the network, allow it, for public networks too."
    ),
    msg("If the laptop has several addresses, try each."),
    msg("Some school networks keep devices apart. Then use a phone's hotspot."),
    msg("On an iPhone, scan with the Camera app. The Control Centre's scanner forgets the pupil."),
)
