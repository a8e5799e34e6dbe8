import errno
import os
import threading

import pytest

from escoba.files import disk as files
from escoba.files.disk import write_atomically


def test_it_makes_folders_and_keeps_permissions(tmp_path):
    path = tmp_path / "a/b.txt"
    write_atomically(path, b"one")
    path.chmod(0o600)
    mode = path.stat().st_mode
    write_atomically(path, b"two")
    assert (path.read_bytes(), path.stat().st_mode) == (b"two", mode)


def test_a_failure_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "full")

    path = tmp_path / "b.txt"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"full.*b\.txt"):
        write_atomically(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_a_file_that_is_open_is_replaced_once_it_closes(tmp_path, monkeypatch):
    """On Windows the handle itself refuses. Elsewhere this stands in for it."""
    (path := tmp_path / "b.txt").write_bytes(b"old")
    handle, replace = path.open("rb"), os.replace

    def as_on_windows(draft, target):
        if not handle.closed:
            raise PermissionError(errno.EACCES, "denied")
        replace(draft, target)

    if os.name != "nt":
        monkeypatch.setattr(os, "replace", as_on_windows)
    with monkeypatch.context() as briefly, pytest.raises(files.FileInUseError):
        briefly.setattr(files, "PATIENCE", 0)
        write_atomically(path, b"new")
    threading.Timer(0.1, handle.close).start()
    write_atomically(path, b"new")
    assert path.read_bytes() == b"new"
