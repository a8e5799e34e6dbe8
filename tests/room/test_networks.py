"""Phones and laptops as they really behave."""

import socket
import ssl
from http.client import HTTPConnection
from unittest.mock import Mock
from urllib.parse import quote

import pytest

from escoba.classroom.classes.folders import ClassFolder
from escoba.room.server.room_server import RoomServer
from escoba.room.state.room_file import RoomFile
from escoba.text import language

WIFI, HOTSPOT, CABLE = {"10.0.0.5": "Wi-Fi"}, {"192.168.137.1": "Local"}, {"10.1.0.9": "Ethernet"}


@pytest.mark.parametrize(
    ("present", "chosen", "known", "best"),
    [
        ("10.1.0.9", "", HOTSPOT | CABLE, "192.168.137.1"),
        ("10.1.0.9", "", WIFI | CABLE, "10.0.0.5"),
        ("10.1.0.9", "10.1.0.9", WIFI | CABLE, "10.1.0.9"),
        ("10.0.0.5", "", {"10.0.0.2": "Wi-Fi 2"} | WIFI, "10.0.0.5"),
        ("127.0.0.1", "", CABLE, "10.1.0.9"),
        ("10.0.0.5", "10.0.0.5", {}, "127.0.0.1"),
    ],
)
def test_the_room_follows_a_better_address(present, chosen, known, best):
    server = Mock(_known=known | {"127.0.0.1": ""})
    server.room.file = RoomFile(chosen=chosen, address=present)
    assert RoomServer._best_address(server) == best


def test_https_is_turned_away_at_once(room):
    plain = socket.create_connection(("127.0.0.1", room.port), timeout=20)
    with plain, pytest.raises((ssl.SSLError, ConnectionError)):
        ssl.create_default_context().wrap_socket(plain, server_hostname="127.0.0.1")


def test_the_code_may_be_typed_in_persian_digits(room):
    code = language("fa").localise(ClassFolder(room.class_folder).read().code)
    (asking := HTTPConnection("127.0.0.1", room.port)).request("GET", f"/{quote(code)}")
    assert "escoba-" in asking.getresponse().headers["Set-Cookie"]
    asking.close()
