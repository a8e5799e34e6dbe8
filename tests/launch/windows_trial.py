"""Use the zip as a teacher does, on Windows or under Wine.

    python -m tests.launch.windows_trial FILE.zip EMPTY_FOLDER

Under Wine it mounts folders, so test_windows_zip.py gives it namespaces of its own.
"""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from html import unescape
from pathlib import Path
from zipfile import ZipFile

import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.boards import pick, press
from tests.browser.conftest import NAMES, NO_OTHER_HOST, QUIET, is_outside
from tests.browser.lab import Server, open_lesson, start
from tests.room.running import Running
from tests.room.test_connections import crowd, is_open
from tests.screens.answers import answer

WINDOWS = sys.platform == "win32"
USER, PUPIL = "فاطمه", "سارا احمدی"
PATIENCE = 180  # seconds, for a first start


class Laptop:
    """Its user has a Persian name, and has set variables for another Python."""

    def __init__(self, work):
        self.work, prefix = work, work / "wine"
        self.home = prefix / "drive_c/users" / USER
        own = ("PYTHON", "IPYTHON", "JUPYTER", "ESCOBA")
        self.env = {name: text for name, text in os.environ.items() if not name.startswith(own)}
        self.env |= {"PYTHONHOME": r"C:\Python27", "USER": USER, "USERPROFILE": str(self.home)}
        if WINDOWS:
            (temporary := self.home / "Temp").mkdir(parents=True)
            self.env |= dict.fromkeys(("TEMP", "TMP", "LOCALAPPDATA"), str(temporary))
        else:
            self.env |= {"WINEPREFIX": str(prefix), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8"}
            self.env |= {"DISPLAY": "", "WAYLAND_DISPLAY": ""}
            subprocess.run(["wine", "wineboot", "--init"], env=self.env, check=True)

    def unpack(self, zipped, name):
        """Into a folder that cannot be written to."""
        folder = self.home / "Downloads" / name
        shutil.unpack_archive(zipped, folder)
        if WINDOWS:
            lock = ["icacls", folder, "/deny", "*S-1-1-0:(OI)(CI)(WD,AD)"]
        else:
            lock = ["mount", "--bind", "--read-only", folder, folder]
        subprocess.run(lock, check=True)
        with pytest.raises(OSError):
            (folder / "python/written").touch()
        return folder

    def open(self, launcher, out, *arguments):
        return subprocess.Popen(
            [*([] if WINDOWS else ["wine"]), "cmd", "/c", rf".\{launcher.name}", *arguments],
            cwd=launcher.parent,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=out,
        )

    def close(self, process):
        """As when its window is closed."""
        if WINDOWS:
            with suppress(psutil.NoSuchProcess):
                for child in psutil.Process(process.pid).children(recursive=True):
                    child.kill()
        else:
            for option in ("--kill", "--wait"):
                subprocess.run(["wineserver", option], env=self.env)
        process.kill()
        process.wait()


class Room(Running):
    patience = PATIENCE

    def __init__(self, laptop, folder):
        self.laptop, self.launcher = laptop, folder / "teacher.cmd"
        super().__init__(laptop.work)
        self.course = laptop.home / "escoba-course"

    def launch(self, out):
        return self.laptop.open(self.launcher, out, "--host", self.host, "--no-browser")

    def kill(self):
        self.laptop.close(self.process)


@contextmanager
def browser_page():
    names = [os.environ["ESCOBA_CHROMIUM"]] if os.environ.get("ESCOBA_CHROMIUM") else NAMES
    path, asked = next(filter(None, map(shutil.which, names)), None), []
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET + NO_OTHER_HOST)
        page = chromium.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("request", lambda request: asked.append(request.url))
        yield page
    assert asked and not [*filter(is_outside, asked)]


def a_launcher_inside_the_zip_says_to_unpack_it(laptop, zipped):
    for name in ("course", "teacher"):
        with ZipFile(zipped) as archive, (log := laptop.work / "packed.log").open("wb") as out:
            alone = Path(archive.extract(f"{name}.cmd", laptop.home / "escoba-windows.zip"))
            process = laptop.open(alone, out)
            assert process.wait(PATIENCE) == 1
        laptop.close(process)
        [note] = laptop.home.rglob("escoba.html")
        shown, english = unescape(note.read_text("ascii")), f"Then double-click {name} in"
        assert english in log.read_text("ascii", "replace") and english in shown
        assert "فایل زیپ را باز کنید" in shown and f"روی {name} دو بار" in shown, shown


def a_phone_takes_a_quiz_in_a_crowded_room(laptop, folder):
    with Room(laptop, folder) as room, ExitStack() as stack:
        silent, answered = crowd(room, stack)
        assert sum(map(is_open, silent + answered)) <= 500
        phone = room.phone(PUPIL)
        teacher = room.teacher().press("tab:quiz").press("start-quiz")
        phone.on("quiz")
        for asked in room.sheet_of(PUPIL).paper.questions[:3]:
            answer(phone, asked, asked.answer)
            phone.press("next")
        phone.press("finish").press("finished")
        teacher.sees("Finished the quiz: 1 of 1").confirm("close-quiz")
        with browser_page() as page:
            page.goto(room.teachers_link)
            expect(page.locator("main")).to_contain_text("صفحهٔ معلم")
            page.goto(room.pupils_link)
            expect(page.locator('[data-action^="name"]').first).to_be_visible()


def a_newer_zip_shows_the_mark_in_the_book(laptop, folder):
    with Room(laptop, folder) as room:
        book = room.teacher().at_desk("book").sees(PUPIL).text
        assert f"Average of 20 Captures of 10 {PUPIL} 6 3 " in book, book


def lessons_run_in_jupyterlab_and_keep_an_answer(laptop, folder):
    with (log := laptop.work / "course.log").open("wb") as out:
        process = laptop.open(folder / "course.cmd", out, "--no-browser")
    try:
        server, deadline = Server(process, laptop.home / "escoba-course", log), PATIENCE
        while not (found := re.search(rb"(http://[\d.:]+)/\S*token=(\w+)\s", log.read_bytes())):
            assert process.poll() is None and deadline > 0, log.read_text("utf-8", "replace")
            time.sleep(1)
            deadline -= 1
        server.origin, server.token = found[1].decode(), found[2].decode()
        with browser_page() as page:
            lesson = open_lesson(page, server, "02_fifteen.ipynb")
            start(page)
            board = lesson.locator(".escoba").nth(1)
            pick(board, "12b", "3b")
            press(board, "confirm")
            expect(board.get_by_role("status")).to_contain_text("شمارهٔ روی کارت را حساب کرده‌اید")
            lesson = open_lesson(page, server, "00_start.ipynb")
            start(page)
            checkpoint = lesson.locator(".escoba").last
            pick(checkpoint, "6c", "2b")
            press(checkpoint, "confirm")
            expect(checkpoint.locator(".es-status .es-good")).to_be_visible()
        assert any('"answer"' in path.read_text("utf-8") for path in server.folder.rglob("*.jsonl"))
    finally:
        laptop.close(process)
    assert b"Traceback" not in log.read_bytes(), log.read_text("utf-8", "replace")


def main(zipped, work):
    laptop = Laptop(work)
    first, newer = (laptop.unpack(zipped, name) for name in ("درس و بازی", "escoba & co (2)"))
    for step, argument in (
        (a_launcher_inside_the_zip_says_to_unpack_it, zipped),
        (a_phone_takes_a_quiz_in_a_crowded_room, first),
        (a_newer_zip_shows_the_mark_in_the_book, newer),
        (lessons_run_in_jupyterlab_and_keep_an_answer, first),
    ):
        began = time.monotonic()
        step(laptop, argument)
        print(f"{step.__name__}: {time.monotonic() - began:.0f} s", flush=True)


if __name__ == "__main__":
    main(*(Path(word).resolve() for word in sys.argv[1:]))
