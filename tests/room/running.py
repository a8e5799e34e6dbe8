"""The real `escoba class` on loopback, and phones that speak to it without a browser."""

import json
import re
import subprocess
import sys
import time
from base64 import b64decode, b64encode
from contextlib import suppress
from html import unescape
from http.client import HTTPConnection
from threading import Thread
from urllib.parse import quote

import websocket

from escoba.classroom.classes.folders import ClassFolder
from escoba.classroom.classes.pupil_progress import PupilProgress
from escoba.room.state.agenda import Agenda
from tests.screens.using import job_in

# Wine lacks the client's settings for keeping a socket alive.
del websocket.DEFAULT_SOCKET_OPTION[1:]


class Running:
    patience = 60  # seconds to start

    def __init__(self, home, *arguments, host="127.0.0.1"):
        self.home, self.arguments, self.host = home, arguments, host
        self.course, self.port = home / "course", 0
        self.start()

    def launch(self, out):
        where = ["--dir", self.course, "--host", self.host, "--port", str(self.port)]
        return subprocess.Popen(
            [sys.executable, "-m", "escoba", "class", *where, "--no-browser", *self.arguments],
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=out,
        )

    def start(self):
        self.log = self.home / "room.log"
        with self.log.open("wb") as out:
            self.process = self.launch(out)
        deadline = time.monotonic() + self.patience
        while len(links := re.findall(r"http://\S+\n", self.said())) < 2:
            assert self.process.poll() is None and time.monotonic() < deadline, self.said()
            time.sleep(0.05)
        self.teachers_link, self.pupils_link = map(str.strip, links)
        self.token, self.code = self.teachers_link.split("token=")[1], self.pupils_link[-6:]
        self.port = int(re.search(r":(\d+)/", self.pupils_link)[1])

    def said(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()
        assert "Traceback" not in self.said(), self.said()

    def get(self, path, host=None, **headers):
        """The status, the headers and the text."""
        connection = HTTPConnection(host or self.host, self.port, timeout=30)
        try:
            connection.request("GET", quote(path, safe="/?=&%"), headers=headers)
            reply = connection.getresponse()
            return reply.status, reply.headers, reply.read().decode()
        finally:
            connection.close()

    @property
    def class_folder(self):
        present = json.loads((self.course / "room/room.json").read_bytes())["present"]
        return self.course / "classes" / present

    @property
    def agenda(self):
        return Agenda.read(ClassFolder(self.class_folder))

    def key_of(self, name):
        return self.pupil(name).uid

    def pupil(self, name):
        return ClassFolder(self.class_folder).read().roster.namesakes(name)[0]

    def events_of(self, name):
        return PupilProgress(ClassFolder(self.class_folder), self.pupil(name)).stored()

    def sheet_of(self, name):
        return self.agenda.quiz.sheet(self.pupil(name), "")

    def phone(self, name=None, lang="en"):
        cookie = self.get(f"/{self.code}")[1]["Set-Cookie"].split(";")[0]
        phone = Client(self, self.host, f"/{lang}/socket", cookie)
        if name:
            phone.join(name)
        return phone

    def teacher(self, page="", lang="en"):
        cookie = f"escoba-teacher={self.token}"
        return Client(self, "127.0.0.1", f"/teacher/{lang}/socket", cookie, page)


def _keep_alive(socket):
    """As a browser does, while the test is busy with another client."""
    with suppress(OSError, websocket.WebSocketException):
        while True:
            time.sleep(3)
            socket.pong()


class Client:
    """One tab. It keeps what a browser would show, and all that it was ever sent."""

    own_code = ""

    def __init__(self, room, host, path, cookie, page=""):
        self.room, self.host, self.path, self.cookie = room, host, path, cookie
        self.heard, self.download, self.wanted = [], None, page
        self.connect()

    def connect(self):
        self.page, self.boards = {}, {}
        url = f"ws://{self.host}:{self.room.port}{self.path}"
        self.socket = websocket.create_connection(
            url, 30, cookie=self.cookie, http_no_proxy=[self.host], skip_utf8_validation=True
        )
        Thread(target=_keep_alive, args=[self.socket], daemon=True).start()
        self.open(self.wanted, lambda: self.page)

    def second_tab(self):
        return Client(self.room, self.host, self.path, self.cookie, self.wanted)

    def close(self):
        self.socket.close()

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def hear(self):
        if not (data := self.socket.recv()):
            raise ConnectionError("the room closed the socket")
        return self.take(json.loads(data))

    def take(self, update):
        self.heard.append(json.dumps(update))
        if "page" in update:
            self.page, self.boards = update["page"], {}
        self.boards |= update.get("boards", {})
        self.download = b64decode(update["download"]["content"]) if "download" in update else None
        self.own_code = update.get("code", self.own_code)
        if "sent" in update:
            self.wanted = update["sent"]
            self.send(open=self.wanted)
        return update

    def until(self, holds, seconds=30):
        deadline = time.monotonic() + seconds
        while not holds():
            assert time.monotonic() < deadline, self.text
            self.hear()
        return self

    def sees(self, words):
        return self.until(lambda: words in self.text)

    def on(self, name):
        return self.until(lambda: self.page["name"] == name)

    def open(self, name, holds=None):
        self.wanted = name
        self.send(open=name)
        return self.until(holds or (lambda: self.page["name"] == name))

    @property
    def html(self):
        return "".join(self.boards.values())

    @property
    def text(self):
        words = unescape(re.sub(r"<[^>]+>", " ", self.html))
        return " ".join(re.sub("[\u2066-\u2069]", "", words).split())

    def offered(self, board=None):
        html = self.boards[board] if board else self.html
        return [unescape(key) for key in re.findall(r'data-action="([^"]+)"', html)]

    def _find(self, key):
        """On the board that was used last, if that has the control."""
        boards = sorted(self.boards, key=lambda board: board != getattr(self, "used", None))
        found = ((board, each) for board in boards for each in self.offered(board))
        return next((pair for pair in found if pair[1].partition("@")[0] == key), None)

    def ask(self, board, **message):
        self.send(board=board, **message)
        while self.hear().get("done") != board:
            pass

    def press(self, key, *value):
        """Wait for the control, use it, and wait for the answer and for any progress bar."""
        if key.startswith("tab:") and self._find("to-room"):
            self.press("to-room")
        board, whole = self.until(lambda: self._find(key))._find(key)
        self.used = board
        self.ask(board, key=whole, **({"value": value[0]} if value else {}))
        while job := job_in(self.html):
            self.ask(board, key=job)
        return self

    def at_desk(self, page):
        self.until(lambda: self._find("to-desk") or self._find("to-room"))
        return (self.press("to-desk") if self._find("to-desk") else self).press(f"to-{page}")

    def confirm(self, key):
        """Press a button that may ask first."""
        self.until(lambda: self._find(key) or self._find(f"ask-{key}"))
        return (self.press(f"ask-{key}") if self._find(f"ask-{key}") else self).press(key)

    def upload(self, key, name, content):
        board, whole = self._find(key)
        self.used = board
        self.ask(board, key=whole, files=[name], contents=[b64encode(content).decode()])
        return self

    def take_list(self, name, content):
        return self.upload("roster", name, content).press("take-list")

    def type_list(self, names):
        return self.press("names", names).press("take-list")

    def join(self, name):
        self.press("name", name).press("join")
        return self.until(lambda: self.page["name"] != "join")
