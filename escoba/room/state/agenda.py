"""What the class is doing. The ledger keeps it, so that a restart finds it still doing that."""

import json
import time
from dataclasses import dataclass, field

from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.ledger.database import as_json, update
from escoba.classroom.quiz.poll import Poll
from escoba.files.stored import Data, exactly, parsed
from escoba.room.state.room_quiz import RoomQuiz
from escoba.room.state.tables import Tables

Activity = Poll | RoomQuiz | Tables


@dataclass(frozen=True)
class Sending:
    """The teacher has sent everyone to a page. Each pupil goes once, and may then move on."""

    page: str
    at: float
    reached: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Agenda:
    activity: Activity | None = None  # None is lessons and practice
    paused: bool = False
    sending: Sending | None = None
    at: float = field(default_factory=time.time, compare=False)  # when it was last changed

    @property
    def poll(self) -> Poll | None:
        return self.activity if isinstance(self.activity, Poll) else None

    @property
    def quiz(self) -> RoomQuiz | None:
        return self.activity if isinstance(self.activity, RoomQuiz) else None

    @property
    def tables(self) -> Tables | None:
        return self.activity if isinstance(self.activity, Tables) else None

    def write(self, home: ClassFolder) -> None:
        sent, content = self.sending, dict[str, object](paused=self.paused, at=self.at)
        content["sending"] = sent and vars(sent) | {"reached": sorted(sent.reached)}
        if quiz := self.quiz:
            content["quiz"] = {"id": quiz.id, "finished": sorted(quiz.finished)}
        elif self.poll:
            content["poll"] = self.poll.to_data()
        elif self.tables:
            content["tables"] = self.tables.to_data()
        with home.ledger.writing(own="") as db:
            update(db, "class", 1, agenda=as_json(content))

    @staticmethod
    def read(home: ClassFolder) -> "Agenda":
        def parse(data: Data) -> Agenda:
            activity: Activity | None = None
            if quiz := data.get("quiz"):
                activity = RoomQuiz(home, quiz["id"], frozenset(quiz["finished"]))
            elif "poll" in data:
                activity = Poll.from_data(data["poll"])
            elif "tables" in data:
                activity = Tables.from_data(data["tables"], home.path)
            sent = data["sending"]
            sent = sent and Sending(str(sent["page"]), sent["at"] + 0.0, frozenset(sent["reached"]))
            return Agenda(activity, exactly(bool, data["paused"]), sent, data["at"] + 0.0)

        [[stored]] = home.ledger.rows("SELECT agenda FROM class")
        return parsed(json.loads(stored), parse) if stored else Agenda()
