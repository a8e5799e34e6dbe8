"""`room/room.json`: what makes it the same room each time it starts."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from secrets import token_hex

from filelock import BaseFileLock

from escoba.files.stored import Data, Format, exactly, is_locked, lock_on, plain_name

FORMAT = Format("escoba-room", 1)
HOME, LOOPBACK = "room", "127.0.0.1"
USUAL_PORT = 8015


@dataclass(frozen=True)
class RoomFile:
    token: str = field(default_factory=lambda: token_hex(24))
    port: int = USUAL_PORT
    chosen: str = ""  # the address that the teacher chose among the laptop's
    address: str = LOOPBACK  # the one last given to the pupils
    present: str = ""  # the folder of the class that is in the room

    @staticmethod
    def read(course: Path) -> "RoomFile":
        path = course / HOME / "room.json"
        return FORMAT.read(path, _parse) if path.exists() else RoomFile()

    def write(self, course: Path) -> None:
        FORMAT.write(course / HOME / "room.json", asdict(self))

    @property
    def teachers_link(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/teacher/?token={self.token}"

    def pupils_link(self, code: str) -> str:
        return f"http://{self.address}:{self.port}/{code}"


def _parse(data: Data) -> RoomFile:
    token, chosen, address = (exactly(str, data[key]) for key in ("token", "chosen", "address"))
    if len(token) < 32 or not (token.isascii() and token.isalnum()):
        raise ValueError(token)
    present = data["present"] and plain_name(data["present"])
    return RoomFile(token, exactly(int, data["port"]), chosen, address, present)


def occupy(course: Path, patience: float = 0) -> BaseFileLock | None:
    """The room's lock, or None while the room is open."""
    return lock_on(course / HOME, patience)


def is_open(course: Path) -> bool:
    return is_locked(course / HOME)
