"""More connections than Windows can watch, as when a school's phones all scan the code."""

import socket
import sys
from contextlib import ExitStack
from http.client import HTTPConnection
from unittest.mock import Mock

import pytest

from escoba.pages.serving import connections
from escoba.pages.serving.sockets import SOCKETS
from tests.room.running import Running


def is_open(connection):
    connection.setblocking(False)
    try:
        return bool(connection.recv(1, socket.MSG_PEEK))
    except BlockingIOError:
        return True
    except ConnectionError:
        return False


def crowd(room, stack):
    """600 connections that stay: 100 that say nothing, then 500 that have had their answer."""
    silent, answered = [], []
    for _ in range(100):
        silent.append(stack.enter_context(socket.create_connection((room.host, room.port))))
    for _ in range(500):
        connection = HTTPConnection(room.host, room.port, timeout=30)
        stack.callback(connection.close)
        connection.request("GET", "/assets/socket.js")
        assert b"WebSocket" in connection.getresponse().read()
        answered.append(connection.sock)
    return silent, answered


@pytest.mark.skipif(sys.platform == "win32", reason="the zip's test does this on Windows")
def test_a_crowd_displaces_only_idle_connections_even_with_a_macs_few_files(tmp_path):
    import resource

    with ExitStack() as stack:
        limits = resource.getrlimit(resource.RLIMIT_NOFILE)
        stack.callback(resource.setrlimit, resource.RLIMIT_NOFILE, limits)
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))
        room = stack.enter_context(Running(tmp_path, "--lang", "en"))
        resource.setrlimit(resource.RLIMIT_NOFILE, (1024, limits[1]))
        early = room.phone()
        silent, answered = crowd(room, stack)
        assert sum(map(is_open, silent + answered)) <= 500 and is_open(answered[-1])
        early.join("Sara")
        room.phone("Omid")
        room.teacher().sees("In the room: 2")


def test_the_answered_make_way_first_and_a_websocket_never(monkeypatch):
    assert SOCKETS < connections.CONNECTIONS <= 500
    monkeypatch.setattr(connections, "CONNECTIONS", 4)
    room, closed = connections.Connections(), []

    def arrive(name, requests, writing=False):
        """With no `requests`, it becomes a WebSocket."""
        stream = Mock(closed=lambda: name in closed, writing=lambda: writing)
        stream.close = lambda: closed.append(name)
        admitted = room.admit(stream)
        room.requests[stream] = requests
        if not requests:
            del room.requests[stream]
        return admitted

    assert arrive("tab", 0) and arrive("loading", 1, writing=True)
    assert arrive("silent", 1) and arrive("answered", 2) and not closed
    assert [arrive(f"tab {n}", 0) for n in range(4)] == [True, True, True, False]
    assert closed == ["answered", "silent", "loading"]
    closed.append("tab")
    assert arrive("late", 1)
