"""Start `escoba class` from a notebook, as a program that outlives the notebook's kernel."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from escoba.engine.errors import IllegalError
from escoba.long_tasks import LongTask
from escoba.room.state.room_file import HOME
from escoba.text import msg

_PATIENCE = 60  # seconds
_ELSEWHERE = ("JUPYTERHUB_API_TOKEN", "BINDER_LAUNCH_HOST")


def open_room(course: Path) -> LongTask[None]:
    if sys.platform == "emscripten" or any(map(os.environ.get, _ELSEWHERE)):
        raise IllegalError(msg("The room needs escoba on your own laptop, and not on a web site."))
    import psutil  # the site has none

    (course / HOME).mkdir(exist_ok=True)
    log = course / HOME / "messages.txt"
    # On Windows a kernel ends all its descendants, so the room's own parent ends first.
    parent = [sys.executable, "-Pc", "import subprocess, sys; subprocess.call(sys.argv[1:])"]
    command = [sys.executable, "-Pm", "escoba", "class", "--dir", str(course), "--unattended"]
    with log.open("wb") as out:
        starter = subprocess.Popen(
            [*parent, *command],
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=out,
            env=os.environ | {"PYTHONUTF8": "1"},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    began = time.monotonic()
    while True:
        ended = starter.poll() is not None
        said = log.read_text(encoding="utf-8", errors="replace")
        if said.count("http://") > 1:  # both addresses
            starter.terminate()
            starter.wait()
            return
        if ended or time.monotonic() - began > _PATIENCE:
            with suppress(psutil.Error):
                for child in psutil.Process(starter.pid).children(recursive=True):
                    child.terminate()
            why = " ".join(said.splitlines()[-2:])
            raise IllegalError(msg("The room could not be opened. {why}", why=why))
        time.sleep(0.05)
        yield min((time.monotonic() - began) / 4, 0.9)
