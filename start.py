#!/usr/bin/python3
"""Start the course, installing what it needs the first time. `--test` runs the tests instead.

Any other arguments go to `escoba`, or to pytest. An old Python must be able to read this file.
The first line has no `env`, which an older py.exe follows to the Microsoft Store.
"""

from __future__ import annotations

import os
import platform
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

HERE = Path(__file__).resolve().parent
HOME = HERE / ".python"  # a short name, since Windows limits the length of a path
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
DONE = HOME / "installed.txt"  # written last, so that half an install counts as none
ASIDE = HERE / ".python.old"  # the last environment, until the next one is whole
LOG = HERE / ".python.log"
# Where every version in constraints.txt comes ready built. Elsewhere, pip chooses.
PINNED_ON = ["win32 AMD64", "darwin arm64", "linux x86_64", "linux aarch64"]
PINNED_UP_TO = (3, 15)
PROBE = """import importlib.metadata as found, re
for need in found.requires("escoba"):
    if ";" not in need:
        found.version(re.match(r"[\\w.-]+", need)[0])"""
SAID = {
    "old": (
        "اسکوبا پایتونِ ۶۴ بیتیِ ۳٫۱۱ یا تازه‌تر می‌خواهد؛ آن را از python.org نصب کنید.",
        "escoba needs a 64-bit Python, 3.11 or later: install it from python.org.",
    ),
    "zip": (
        "اول همهٔ فایل zip را باز کنید (Extract All) و بعد start را از پوشهٔ تازه اجرا کنید.",
        "Unpack the whole zip first (Extract All), and run start from the new folder.",
    ),
    "wait": (
        "در حال نصب… فقط بار اول چند دقیقه طول می‌کشد و اینترنت می‌خواهد.",
        "Installing… Only the first start takes a few minutes and needs the internet.",
    ),
    "failed": (
        "نصب انجام نشد و علتش در بالا آمده است. برای ویندوز، escoba-windows.zip را بگیرید که "
        "نصب نمی‌خواهد؛ یا اگر سایت PyPI باز نمی‌شود، نشانی جایگزینش را در PIP_INDEX_URL بگذارید.",
        "The install failed, for the reason above. For Windows, get escoba-windows.zip, which "
        "needs none; or, if PyPI is out of reach, put a mirror's address in PIP_INDEX_URL.",
    ),
    "folder": (
        "در این پوشه نمی‌شود نوشت؛ آن را در Documents کپی کنید و از آنجا شروع کنید.",
        "This folder cannot be written to: copy it into Documents, and start from there.",
    ),
    "close": ("برای بستن، Enter را بزنید.", "Press Enter to close."),
}


def say(what: str) -> int:
    print("\n".join(SAID[what]), file=sys.stderr, flush=True)
    return 1


def runs(code: str) -> bool:
    try:
        return not subprocess.call([str(PYTHON), "-Ic", code], stderr=subprocess.DEVNULL)
    except OSError:
        return False


def succeeds(step: list[str]) -> bool:
    """All that it says is shown, and its errors are also kept. pip's own --log would hide some."""
    env = dict(os.environ, PYTHONIOENCODING="utf-8")  # a pipe's code page may lack Persian
    process = subprocess.Popen(step, cwd=HERE, env=env, stdout=sys.stderr, stderr=subprocess.PIPE)
    with process, LOG.open("wb") as log:
        for line in process.stderr or []:
            log.write(line)
            sys.stderr.buffer.write(line)
            sys.stderr.flush()
    return process.returncode == 0


def point_home() -> None:
    """pip names this folder in UTF-8, which Python 3.11 misreads on Windows. So name only `..`."""
    for pattern in ("Lib/site-packages/*escoba.pth", "lib/*/site-packages/*escoba.pth"):
        for link in HOME.glob(pattern):
            way = os.path.relpath(HERE, link.parent).encode()
            if link.read_bytes() != way:
                link.write_bytes(way)


def keep_one() -> None:
    """The new environment if it is whole, or else the one that was put aside."""
    if ASIDE.exists() and not DONE.exists():
        shutil.rmtree(HOME, ignore_errors=True)
        ASIDE.rename(HOME)
    shutil.rmtree(ASIDE, ignore_errors=True)


def install(extras: str) -> bool:
    keep_one()
    point_home()
    wanted = b"".join((HERE / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted += extras.encode()
    if DONE.exists() and DONE.read_bytes().startswith(wanted) and runs(PROBE):
        return True
    say("wait")
    pip = [str(PYTHON), "-m", "pip", "install", "--no-user", "--prefer-binary", "--no-input"]
    pip += ["--retries=2", "--editable", "." + extras]
    if f"{sys.platform} {platform.machine()}" in PINNED_ON and sys.version_info[:2] <= PINNED_UP_TO:
        pip += ["--constraint", "constraints.txt"]
    steps = [pip]
    if not (DONE.exists() and runs("import pip")):
        steps.insert(0, [sys.executable, "-m", "venv", str(HOME)])
        if HOME.exists():
            HOME.rename(ASIDE)
    try:
        installed = all(map(succeeds, steps))
        point_home()
        if not (installed and runs(PROBE)):
            return False
        DONE.write_bytes(wanted)
        return True
    finally:
        keep_one()


def main(words: list[str]) -> int:
    if (sys.version_info.major, sys.version_info.minor) < (3, 11) or sys.maxsize < 2**32:
        return say("old")
    if not (HERE / "constraints.txt").exists():
        return say("zip")
    testing = words[:1] == ["--test"]
    try:
        # A lock that ends with its program, for whoever double-clicks twice.
        with closing(sqlite3.connect(HERE / ".python.lock", timeout=3600)) as lock:
            lock.execute("begin exclusive")
            if not install("[test]" if testing else ""):
                return say("failed")
    except (OSError, sqlite3.Error):
        return say("folder")
    command = [str(PYTHON), "-Pm", "pytest" if testing else "escoba", *words[testing:]]
    if testing:
        os.chdir(HERE)
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for escoba
    return subprocess.call(command)


def run(first: list[str]) -> None:
    if hasattr(sys.stderr, "reconfigure") and not sys.stderr.isatty():
        sys.stderr.reconfigure(encoding="utf-8")
    try:
        status = main(first + sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    if status and os.name == "nt" and not sys.argv[1:] and sys.stdin.isatty():  # a double click
        say("close")
        sys.stdin.readline()
    sys.exit(status)


if __name__ == "__main__":
    run([])
