"""`python -m benchmarks.room [arrival joining clicks experiments memory hour kills]`."""

import asyncio
import json
import os
import random
import re
import shutil
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import sync_playwright
from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect
from websocket import WebSocketException

from benchmarks.slow_link import SlowLink
from escoba import cards
from escoba.drills.answer_forms import WriteNumber
from escoba.engine.capturing import moves
from tests.room.running import Client, Running
from tests.screens.answers import answer

LESSONS = ["02_fifteen", "06_primera", "07_match", "09_strategy", "10_counting", "practice"]
ONWARD = ("confirm", "next", "again", "nothing", "add", "option:")
RUNNING = ("run", "tick:")


class Phone(Client):
    """It compresses as a browser does, and reads all the time."""

    def __init__(self, room, number):
        self.room, self.chance = room, random.Random(number)
        self.page, self.boards, self.heard, self.wanted = {}, {}, [], ""
        self.waits, self.left, self.answered, self.changed = [], [], "", asyncio.Event()

    async def begin(self, name=None, path="/fa/socket", cookie=None):
        cookie = cookie or self.room.get(f"/{self.room.code}")[1]["Set-Cookie"].split(";")[0]
        request = HTTPRequest(f"ws://127.0.0.1:{self.room.port}{path}", headers={"Cookie": cookie})
        self.socket = await websocket_connect(
            request, on_message_callback=self._heard, compression_options={}
        )
        await self.visit("", "join" if name else "")
        if name:
            await self.click(*self._find("name"), value=name)
            await self.click(*self._find("join"))
            await self.wait(lambda: self.page["name"] != "join")
        return self

    def _heard(self, data):
        if data:
            self.answered = self.take(json.loads(data)).get("done") or self.answered
            self.heard.clear()
            self.changed.set()

    async def wait(self, holds):
        while not holds():
            self.changed.clear()
            await asyncio.wait_for(self.changed.wait(), 120)

    async def visit(self, name, shown=None):
        self.socket.write_message(json.dumps({"open": name}))
        await self.wait(lambda: self.page.get("name") == (name if shown is None else shown))

    async def click(self, board, key, **more):
        self.answered, began = "", time.perf_counter()
        self.socket.write_message(json.dumps({"board": board, "key": key, **more}))
        await self.wait(lambda: self.answered == board)
        self.waits.append(time.perf_counter() - began)

    async def click_anything(self):
        """On a board of the page: a card, or as often a button that moves the question on."""
        board = self.chance.choice([*self.boards])
        html = self.boards[board]
        keys = [k for k in self.offered(board) if not k.startswith(("lang:", *RUNNING))]
        onward = [key for key in keys if key.startswith(ONWARD)]
        if "number" in keys and 'value=""' in html:
            await self.click(board, "number", value=str(self.chance.randint(1, 10)))
        elif keys:
            await self.click(board, self.chance.choice(self.chance.choice([onward or keys, keys])))

    async def experiment(self):
        """Have the bots play new rounds again and again, and tick as the page's timer does."""
        await self.visit("09_strategy")
        board, _ = self._find("run")
        while True:
            await self.click(board, next(k for k in self.offered(board) if k.startswith(RUNNING)))
            await asyncio.sleep(0.01)

    async def work(self, clicks, pause=2.0):
        for n in range(clicks):
            await asyncio.sleep(pause * self.chance.uniform(0.5, 1.5))
            if self.page["name"] == "table":
                await self.play()
            elif n % 150 == 149:
                await self.visit(self.chance.choice(LESSONS))
            else:
                await self.click_anything()

    async def play(self):
        """Click the cards of a legal move, one at a time."""
        if not (found := self._find("confirm")):
            return
        if not self.left:
            table, hand = (re.findall(r"card:(\w+)", part) for part in self.html.split("es-mine"))
            move = moves(cards(hand), cards(table))[0]
            self.left = [*(f"card:{card}" for card in (move.card, *move.taken)), "confirm"]
        await self.click(found[0], self.left.pop(0))


async def class_of(room, count, first=0):
    """Each pupil has opened three lessons."""
    phones = []
    for number in range(first, first + count):
        phones.append(phone := await Phone(room, number).begin(f"Pupil {number}"))
        for name in phone.chance.sample(LESSONS, 3):
            await phone.visit(name)
        phone.waits.clear()
    return phones


async def teacher_on(room, tab):
    teacher = await Phone(room, 0).begin(None, "/teacher/fa/socket", f"escoba-teacher={room.token}")
    await teacher.click(*teacher._find(f"tab:{tab}"))
    return teacher


def megabytes(room):
    return psutil.Process(room.process.pid).memory_info().rss / 1e6


async def timed(label, phones, clicks=30):
    await asyncio.gather(*(phone.work(clicks) for phone in phones))
    waits = [1000 * wait for phone in phones for wait in phone.waits]
    p95 = quantiles(waits, n=20)[-1]
    print(
        f"{label}: {len(waits)} clicks, median {median(waits):.0f} ms, 95th percentile {p95:.0f} ms"
    )
    for phone in phones:
        phone.waits.clear()


async def clicks(room):
    phones, teacher = await class_of(room, 40), await teacher_on(room, "lessons")
    await timed("40 pupils, with the teacher's grid open", phones)

    await teacher.click(*teacher._find("tab:play"))
    await teacher.click(*teacher._find("per-table"), value="1")
    await teacher.click(*teacher._find("bot"), value="expert")
    await teacher.click(*teacher._find("same-deal:0"))
    await teacher.click(*teacher._find("deal"))
    await timed("40 pupils, each at a table against the expert", phones, 20)
    print(
        "  moves made:", sum(len(t.played.match.round.history) for t in room.agenda.tables.tables)
    )
    if asking := teacher._find("ask-end"):
        await teacher.click(*asking)
    await teacher.click(*teacher._find("end"))
    await asyncio.sleep(1)

    flooder = await Phone(room, 99).begin("Flood")
    await flooder.visit("play")
    await flooder.click(*flooder._find("deal"))
    for _ in range(5000):  # the coach's search, for as long as the room will do it
        while step := next((k for k in flooder.offered() if k.startswith("step:")), None):
            await flooder.click(*flooder._find(step))
        flooder.socket.write_message(
            json.dumps({"board": next(iter(flooder.boards)), "key": "hint"})
        )
    await timed("40 pupils, while one more floods the coach", phones)


async def experiments(room):
    phones = await class_of(room, 40)
    running = [asyncio.create_task(phone.experiment()) for phone in phones[20:]]
    await timed("20 pupils, while 20 more run an experiment", phones[:20])
    for task in running:
        task.cancel()


async def memory(room):
    phones = []
    for count in (40, 100, 200, 400):
        phones += await class_of(room, count - len(phones), len(phones))
        await timed(f"{count} pupils", phones, 5)
        print(f"  {megabytes(room):.0f} MB")


async def hour(room):
    """An hour's clicks and lessons, sent as fast as the limit on presses allows."""
    phones, _ = await class_of(room, 40), await teacher_on(room, "lessons")
    for minutes in range(10, 61, 10):
        await asyncio.gather(*(phone.work(300, pause=0) for phone in phones))
        answers = sum(len(room.events_of(f"Pupil {n}")) for n in range(40))
        print(f"{minutes} minutes: {megabytes(room):.0f} MB, {answers} answers", flush=True)


def kills(room, times=20):
    """Ten pupils change their answers without a pause, and the room is killed among them."""
    phones = {f"Pupil {n}": room.phone(f"Pupil {n}") for n in range(10)}
    room.teacher().press("tab:quiz").press("start-quiz")
    chance, papers = random.Random(0), {name: room.sheet_of(name).paper for name in phones}
    allowed, counts, lost = {}, [], 0  # the acknowledged answer, and any that was on its way

    def sit(name):
        phone = phones[name].on("quiz")
        with suppress(OSError, WebSocketException):
            while True:
                place = chance.randrange(len(papers[name].questions))
                asked = papers[name].questions[place]
                given = chance.choice(asked.choices())
                if "change" in phone.press(f"go:{place + 1}").offered() or phone.html.count(
                    "es-picked"
                ):
                    if not isinstance(asked.form, WriteNumber):
                        continue
                    phone.press("change")
                elif asked.form.is_list and "drop:" in phone.html:
                    continue
                allowed.get((name, place), []).append(given)
                answer(phone, asked, given)
                assert "change" in phone.offered(), phone.text
                allowed[name, place] = [given]
                counts.append(1)

    for _ in range(times):
        threads = [threading.Thread(target=sit, args=[name]) for name in phones]
        for thread in threads:
            thread.start()
        time.sleep(chance.uniform(0.1, 0.6))
        room.kill()
        for thread in threads:
            thread.join()
        for (name, place), given in allowed.items():
            kept = room.sheet_of(name).answers
            lost += place not in kept or kept[place] not in given
        room.start()
        for phone in phones.values():
            phone.connect()
    print(f"{times} kills: {len(counts)} answers acknowledged, {lost} lost")


async def joining(_, runs=3):
    """From the room's address to their paper, for a whole class at once."""

    async def join(room, number):
        phone = await Phone(room, number).begin(f"Pupil {number}")
        await phone.wait(lambda: phone.page["name"] == "quiz")
        return phone

    async def timed_class(home, count, ids, late):
        rows = [
            f"Pupil {n},{f'00{12345000 + 7919 * n}' * ids}" for n in range(1 if late else count)
        ]
        (home / "class.csv").write_text("\n".join(["name,id", *rows]))
        with Running(home, "--lang", "fa", "--roster", home / "class.csv") as room:
            room.teacher().press("tab:quiz").press("start-quiz").close()
            teacher = await teacher_on(room, "quiz")
            await asyncio.sleep(5)
            began = time.perf_counter()
            phones = await asyncio.gather(*(join(room, number) for number in range(count)))
            seconds = time.perf_counter() - began
            for phone in (teacher, *phones):
                phone.socket.close()
            return seconds

    for count, ids, late in (
        (40, False, False),
        (40, True, False),
        (400, True, False),
        (40, True, True),
    ):
        found = []
        for _ in range(runs):
            with TemporaryDirectory() as home:
                found.append(await timed_class(Path(home), count, ids, late))
        kind = "not on the list" if late else "with ids" if ids else "without ids"
        print(f"{count} pupils, {kind}: median {median(found):.2f} s", flush=True)


def arrival(room):
    for name, agent in (("Chromium", None), ("as Safari, uncompressed", "AppleWebKit Safari")):
        arrive(room, name, agent)


def arrive(room, name, agent, runs=5):
    """From the QR code's address to a card that answers, with the name typed at once."""
    with sync_playwright() as playwright:
        browser, found = playwright.chromium.launch(executable_path=shutil.which("chromium")), []
        for run in range(runs):
            page = browser.new_page(viewport={"width": 360, "height": 740}, user_agent=agent)
            devtools = page.context.new_cdp_session(page)
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
            with SlowLink(room.port) as link:
                began = time.perf_counter()
                page.goto(f"http://127.0.0.1:{link.port}/{room.code}", wait_until="commit")
                page.locator("input").fill(f"{name} {run}")
                page.keyboard.press("Enter")
                page.locator("a[href*='02_fifteen']").first.click()
                page.locator("button.es-card").first.wait_for()
                found.append((time.perf_counter() - began, link.carried / 1000))
                page.locator("button.es-card").first.click()
                page.locator(".es-picked").wait_for()
                page.close()
    seconds, sizes = zip(*found, strict=True)
    print(f"{name}: {max(sizes):.0f} kB, median {median(seconds):.1f} s, most {max(seconds):.1f} s")


if __name__ == "__main__":
    measures = arrival, joining, clicks, experiments, memory, hour, kills
    parts = {each.__name__: each for each in measures}
    for name in sys.argv[1:] or parts:
        with TemporaryDirectory() as home:
            os.environ["JUPYTER_DATA_DIR"] = home
            with Running(Path(home), "--lang", "fa") as running:
                time.sleep(5)  # it prepares the lessons while the teacher sets up the projector
                if asyncio.iscoroutine(run := parts[name](running)):
                    asyncio.run(run)
