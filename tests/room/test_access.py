"""Who reaches what."""

import socket
import subprocess
import sys
from collections import namedtuple

import psutil
import pytest
import websocket

from escoba.room.server import addresses, guards
from tests.room.running import Running


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    with Running(tmp_path_factory.mktemp("access"), "--lang", "en") as running:
        yield running


def handshake(room, path, host="127.0.0.1", **options):
    try:
        url = f"ws://{host}:{room.port}{path}"
        websocket.create_connection(url, 30, http_no_proxy=[host], **options).close()
    except websocket.WebSocketBadStatusException as error:
        return error.status_code
    return 101


def test_the_teachers_pages_need_the_token(room):
    pupil, own = room.phone("Eve").cookie, f"escoba-teacher={room.token}"
    assert room.get(f"/teacher/?token={room.token}")[0] == 200
    for path in (
        "/teacher/",
        "/teacher/fa/?token=",
        f"/teacher/?token={room.code}",
        "/teacher?token=é",
    ):
        assert room.get(path, Cookie=pupil)[0] == 403
    assert handshake(room, "/teacher/en/socket", cookie=pupil) == 403
    assert handshake(room, "/teacher/en/socket", cookie=own) == 101


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")
def test_the_teachers_pages_answer_only_the_laptop_even_with_the_token(tmp_path):
    with Running(tmp_path, host="127.0.0.2") as room:
        page, own = f"/teacher/?token={room.token}", f"escoba-teacher={room.token}"
        assert room.pupils_link.startswith("http://127.0.0.2:") and room.phone("Ana")
        assert room.get(page, "127.0.0.1")[0] == 200
        assert room.get(page)[0] == room.get(page, Host=f"127.0.0.1:{room.port}")[0] == 403
        assert handshake(room, "/teacher/en/socket", "127.0.0.2", cookie=own) == 403
        listening = psutil.Process(room.process.pid).net_connections()
        assert {c.laddr.ip for c in listening if c.status == "LISTEN"} == {"127.0.0.1", "127.0.0.2"}


def test_other_hosts_and_origins_are_refused(room):
    cookie = room.phone().cookie
    for path in ("/", f"/{room.code}", "/assets/page.css", f"/teacher/?token={room.token}"):
        assert room.get(path, Host=f"rebound.example:{room.port}")[0] == 403
        assert room.get(path, Origin="http://rebound.example")[0] == 403
    assert handshake(room, "/en/socket", cookie=cookie) == 101
    for origin in ("http://rebound.example", "http://127.0.0.1:1", "null"):
        assert handshake(room, "/en/socket", cookie=cookie, origin=origin) == 403


def test_a_pupil_needs_the_code_and_guessing_is_slowed(tmp_path):
    with Running(tmp_path, "--lang", "en") as room:
        status, _, text = room.get("/fa/?lesson=02_fifteen")
        assert status == 403 and 'name="code"' in text and "02_fifteen" in text
        phone = room.phone("Ana")
        typed = room.code.translate(str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹"))
        assert room.get(f"/en/?code={typed[:3]} {typed[3:]}")[0] == 200
        name, _ = phone.cookie.split("=")
        phone.cookie, real = f"{name}={'a' * 32}.{'b' * 64}", phone.cookie
        with pytest.raises((ConnectionError, websocket.WebSocketException)):
            phone.connect()
        tried = [room.get(f"/{n}")[0] for n in range(3 * guards.GUESSES)]
        assert tried[0] == 403 and tried.count(429) >= guards.GUESSES
        assert room.get("/en/", Cookie=real)[0] == 200


@pytest.mark.parametrize(
    "path",
    [
        "/room/room.json",
        "/teacher.ipynb",
        "/assets/..%2Froom%2Froom.json",
        "/assets/handlers.py",
        "/assets/..",
        "/feedback/..%2F..%2Fclass.json",
        "/feedback/%00",
    ],
)
def test_no_file_is_served_but_the_pages_own(room, path):
    phone = room.phone(f"Seeker {len(path)}{path[-1].isalpha()}{sum(map(ord, path))}")
    assert room.get(path, Cookie=phone.cookie)[0] == 404


def test_no_other_notebook_opens_and_nothing_sent_is_run(room):
    phone = room.phone("Mallory")
    for name in ("teacher", "../course/teacher", "projector", "drill-captures-9", "x" * 9999):
        phone.open("00_start").open(name, lambda: phone.page["name"] == "mine")
    phone.open("practice")
    board = next(iter(phone.boards))
    for message in (
        {"key": "level", "value": "__import__('os')"},
        {"key": "level"},
        {"key": "level", "value": ["1"]},
        {"key": "hint", "value": "x"},
        {"key": "hint", "files": ["a"], "contents": ["!"]},
        {"key": ["hint"]},
        {"lacks": 3, "contents": 3},
    ):
        before = phone.html
        phone.ask(board, **message)
        assert phone.html == before
    for junk in (
        "",
        "[]",
        "{",
        "[" * 99_999,
        '{"board": {}}',
        '{"open": 3}',
        '{"board": "\\ud800"}',
    ):
        phone.socket.send(junk)
    assert "Hint" in phone.press("mode:tutor").text and "Traceback" not in room.said()


def test_an_oversized_message_and_a_fifth_tab_close_only_that_socket(room):
    phone, other = room.phone("Big"), room.phone("Small")
    with pytest.raises((OSError, websocket.WebSocketException)):
        phone.socket.send("x" * (guards.PUPILS_MESSAGE + 1))
        phone.until(lambda: False)
    tabs = [other.second_tab() for _ in range(guards.TABS)]
    with pytest.raises(ConnectionError):
        other.until(lambda: False)
    assert tabs[0].open("practice").text


def test_a_flood_waits_its_turn_while_others_are_answered(room):
    flooder, other = room.phone("Flood").open("practice"), room.phone("Calm").open("practice")
    board, sent = next(iter(flooder.boards)), 50 * guards.PRESSES
    for _ in range(sent):
        flooder.send(board=board)
    other.press("mode:streak").press("begin")
    answered = 0
    while update := flooder.hear():  # up to the next beat
        answered += "done" in update
    assert answered < sent / 4
    flooder.socket.shutdown()


def test_a_bucket_fills_at_its_rate(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(guards.time, "monotonic", lambda: now[0])
    bucket = guards.Bucket(2, 0.5)
    assert [bucket.take(), bucket.take(), bucket.take()] == [0, 0, 2]
    now[0] = 100
    assert [bucket.take(), bucket.take(), bucket.wait()] == [0, 0, 2]


def test_names_stay_text(room):
    name = '<img src=x onerror="f()"> ../=1+1'
    phone, teacher = room.phone(name), room.teacher().at_desk("pupils")
    assert name in teacher.sees("onerror").text and "<img src=x" not in teacher.html
    assert "<img src=x" not in phone.open("mine").html
    phone.open("drill-captures-1").press("nothing")
    assert room.events_of(name) and room.key_of(name).isalpha()


def test_a_second_start_finds_the_open_room(room):
    command = [sys.executable, "-m", "escoba", "class", "--dir", room.course, "--no-browser"]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "open already" in said and room.teachers_link in said and room.pupils_link in said


def test_addresses_come_from_the_cards_with_the_likeliest_first(monkeypatch):
    Address, State = namedtuple("Address", "family address"), namedtuple("State", "isup")
    cards = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "Ethernet 2": "169.254.3.4",
        "Ethernet": "10.0.0.9",
        "Wi-Fi": "192.168.1.5",
        "Local Area Connection* 2": "192.168.137.1",
        "unplugged": "192.168.9.9",
    }
    found = {
        c: [Address(socket.AF_INET6, "::2"), Address(socket.AF_INET, a)] for c, a in cards.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {c: State(c != "unplugged") for c in cards})
    order = ["Local Area Connection* 2", "Wi-Fi", "Ethernet", "docker0", "Ethernet 2", ""]
    assert [*addresses.laptop_addresses().values()] == order
