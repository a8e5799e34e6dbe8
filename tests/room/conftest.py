import pytest

from escoba.room.state import pupil_state, tables
from tests.room.running import Running


@pytest.fixture
def room(tmp_path):
    with Running(tmp_path, "--lang", "en") as running:
        yield running


@pytest.fixture
def no_waiting(monkeypatch):
    monkeypatch.setattr(tables, "SHOW_SECONDS", 0)
    monkeypatch.setattr(pupil_state, "GRACE_SECONDS", 0)
