"""start.py, with real environments and a stand-in for pip. CI runs the real pip."""

import ast
import importlib.util
import re
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
CALL = subprocess.call


def load(folder):
    spec = importlib.util.spec_from_file_location("start", folder / "start.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


def packages(start):
    return next(start.HOME.rglob("site-packages"))


def add_package(start, name, *needs):
    (info := packages(start) / f"{name}-1.dist-info").mkdir(exist_ok=True)
    lines = [f"Name: {name}", "Version: 1", *(f"Requires-Dist: {need}" for need in needs)]
    (info / "METADATA").write_text("\n".join(lines))


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Its `steps` are the commands that were run, and the one named by `failing` fails."""
    (folder := tmp_path / "Álvaro و فاطمه").mkdir()
    for name in ("start.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, folder)
    start = load(folder)
    start.steps, start.failing = [], None

    def call(command, **options):
        if command[1] == "-Ic":
            return CALL(command, **options)
        start.steps.append(command[2])
        if command[2] == "venv":
            venv.create(start.HOME, symlinks=sys.platform != "win32")
            (packages(start) / "pip.py").touch()
        elif command[2] == "pip":
            start.pip = command
            if start.failing != "pip":
                add_package(start, "escoba", "segno<2,>=1.6", "pytest; extra == 'test'")
                add_package(start, "segno")
                (packages(start) / "_escoba.pth").write_text(str(folder), "utf-8")
        return command[2] == start.failing

    monkeypatch.setattr(start.subprocess, "call", call)
    monkeypatch.setattr(start, "succeeds", lambda step: not call(step))
    monkeypatch.setattr(start.os, "execv", lambda *_: None)
    monkeypatch.setattr(start.signal, "signal", lambda *_: None)
    monkeypatch.chdir(tmp_path)
    return start


def steps_of(start, *words):
    start.steps.clear()
    start.main([*words])
    return " ".join(start.steps)


def test_it_installs_once_and_again_only_for_new_needs(start):
    assert [steps_of(start), steps_of(start)] == ["venv pip escoba", "escoba"]
    assert [steps_of(start, "--test") for _ in "12"] == ["pip pytest", "pytest"]
    assert steps_of(start, "class") == "escoba"
    for name in ("pyproject.toml", "constraints.txt"):
        (start.HERE / name).write_text("newer")
        assert steps_of(start) == "pip escoba"


def test_half_an_install_is_made_again_and_a_failed_addition_spoils_none(start, capsys):
    start.failing = "pip"
    assert steps_of(start) == "venv pip"
    assert capsys.readouterr().err.splitlines() == [*start.SAID["wait"], *start.SAID["failed"]]
    start.failing = None
    assert steps_of(start) == "venv pip escoba"
    start.failing = "pip"
    assert [steps_of(start, "--test"), steps_of(start)] == ["pip", "escoba"]


def test_a_steps_progress_and_error_are_shown_and_the_error_is_kept(tmp_path, capfd, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    shutil.copy(ROOT / "start.py", tmp_path)
    start = load(tmp_path)
    assert not start.succeeds([sys.executable, "-c", "print('فاطمه'); exit('no SOCKS')"])
    shown = capfd.readouterr()
    assert not shown.out and set(shown.err.splitlines()) == {"فاطمه", "no SOCKS"}
    assert start.LOG.read_text() == "no SOCKS\n"


def test_a_lost_package_or_a_changed_python_is_mended(start):
    steps_of(start)
    shutil.rmtree(packages(start) / "segno-1.dist-info")
    assert steps_of(start) == "pip escoba"
    packages(start).rename(start.HOME / "for-the-python-before")
    assert steps_of(start) == "venv pip escoba"
    start.PYTHON.unlink()
    assert steps_of(start) == "venv pip escoba" and not start.ASIDE.exists()


@pytest.mark.parametrize("failing", ["venv", "pip"])
def test_an_environment_is_kept_until_another_is_whole(start, failing):
    steps_of(start)
    away = start.PYTHON.rename(start.PYTHON.with_name("away"))
    start.failing = failing
    assert steps_of(start).endswith(failing)
    away.rename(start.PYTHON)
    assert steps_of(start) == "escoba"


def test_an_environment_comes_back_after_a_start_that_was_killed(start):
    steps_of(start)
    start.HOME.rename(start.ASIDE)
    start.PYTHON.parent.mkdir(parents=True)
    assert steps_of(start) == "escoba"


def test_the_environment_finds_a_folder_of_any_name_even_when_it_is_moved(start, tmp_path):
    steps_of(start)
    assert (packages(start) / "_escoba.pth").read_bytes().isascii()
    moved = load(start.HERE.rename(tmp_path / "جای تازه"))
    assert moved.runs("import start")


@pytest.mark.parametrize(
    ("system", "machine", "version", "pinned"),
    [
        ("win32", "AMD64", (3, 11, 0), True),
        ("darwin", "arm64", (3, 15, 2), True),
        ("darwin", "x86_64", (3, 13, 0), False),
        ("win32", "AMD64", (3, 16, 0), False),
    ],
)
def test_versions_are_pinned_where_they_come_ready_built(
    start, monkeypatch, system, machine, version, pinned
):
    steps_of(start)
    with monkeypatch.context() as patch:
        patch.setattr(start.platform, "machine", lambda: machine)
        patch.setattr(sys, "platform", system)
        patch.setattr(sys, "version_info", version)
        assert start.install("[test]")
    assert ("constraints.txt" in start.pip) == pinned and "--no-user" in start.pip


def test_the_constraints_pin_every_need_and_name_no_registry():
    """If this fails, run the command at the top of constraints.txt."""
    text = (ROOT / "constraints.txt").read_text("utf-8")
    assert "://" not in text and not re.search("(?m)^-", text)
    pins = dict(re.findall(r"(?m)^([\w.-]+)==(\S+)", text))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        for need in map(Requirement, group):
            assert pins[canonicalize_name(need.name)] in need.specifier


def test_a_python_that_will_not_do_gets_one_sentence(start, monkeypatch, capsys):
    ast.parse((ROOT / "start.py").read_bytes(), feature_version=(3, 7))
    monkeypatch.setattr(sys, "maxsize", 2**31 - 1)
    assert start.main([]) == 1 and not start.steps
    assert capsys.readouterr().err.splitlines() == [*start.SAID["old"]]


@pytest.mark.parametrize("name", ["start.py", "teacher.py"])
def test_a_double_click_inside_the_zip_says_to_unpack_it(tmp_path, name):
    alone = [sys.executable, "-ES", shutil.copy(ROOT / name, tmp_path), "app"]
    done = subprocess.run(alone, capture_output=True, stdin=subprocess.PIPE)
    said = done.stderr.decode()
    assert done.returncode == 1 and "Unpack the whole zip" in said and "باز کنید" in said


@pytest.mark.parametrize("name", ["start.py", "teacher.py"])
def test_py_exe_is_not_sent_to_search_the_path(name):
    assert (ROOT / name).read_bytes().startswith(b"#!/usr/bin/python3\n")
