"""The room without its server: tabs that are served by hand."""

from unittest.mock import Mock

from escoba.classroom.classes.pupil_progress import PupilProgress
from escoba.classroom.quiz.labels import folder_of
from escoba.classroom.upgrading import open_classes
from escoba.room.server.visitors import PupilsTab, RoomPages, TeachersTab
from escoba.room.state.admission import Caller
from escoba.room.state.room import Room
from tests.room.running import Client


class Direct(Client):
    def __init__(self, visitor, page=""):
        self.visitor, self.heard, self.page, self.boards = visitor, [], {}, {}
        self.wanted = page
        self.send(open=page)

    def send(self, **message):
        self.take(self.visitor.serve(message))

    def ask(self, board, **message):
        self.send(board=board, **message)

    def until(self, holds):
        self.send()
        assert holds(), self.text
        return self


class Class:
    def __init__(self, course, *names):
        self.pages = RoomPages(Room(open_classes(course), "en"), Mock(addresses=dict))
        self.teacher = Direct(TeachersTab(self.pages, "en"))
        self.projector = Direct(TeachersTab(self.pages, "en"), "projector")
        self.phones = {}
        for name in names:
            self.arrive(name)

    @property
    def live(self):
        return self.pages.room.present

    def arrive(self, name, lang="en"):
        phone = self.phones[name] = self.phone(name, lang=lang)
        return phone.join(name) if phone.page["name"] == "join" else phone

    def phone(self, device, address="127.0.0.1", lang="en"):
        caller = Caller(device, address)
        return Direct(PupilsTab(self.pages, lang, self.pages.room.admission, caller), "mine")

    def key_of(self, name):
        return self.live.home.read().roster.namesakes(name)[0].uid

    def progress(self, name):
        return PupilProgress(self.live.home, self.live.home.read().roster.by_uid[self.key_of(name)])

    @property
    def quiz_folder(self):
        return folder_of(self.live.home, self.live.agenda.quiz.quiz)

    def paper_of(self, name):
        return self.live.agenda.quiz.sheet(self.live.pupil(self.key_of(name)), "").paper
