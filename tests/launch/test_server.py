import json
import signal
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from escoba.launch.saving import WIDGET_VIEW
from tests.browser.lab import serving
from tests.course.small import contents, read

fetch = build_opener(ProxyHandler({})).open


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    # Neither the user's configuration nor one that came with the course folder may count.
    for folder in (home / "own", home / "درس های من", home):
        folder.mkdir(exist_ok=True)
        (folder / "jupyter_server_config.json").write_text('{"ServerApp": {"base_url": "/x/"}}')
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_CONFIG_DIR", str(home / "own"))
        patch.setenv("JUPYTER_RUNTIME_DIR", str(home / "runtime"))
        with serving(home, "--dir", "درس های من", "--lang", "en") as server:
            yield server
    assert len(contents(home / "own")) == 1


def test_it_serves_the_course_on_loopback_behind_a_token(server):
    [record] = server.folder.parent.glob("runtime/jpserver-*.json")
    assert json.loads(record.read_bytes())["hostname"] == "127.0.0.1"
    assert json.load(fetch(server.url("api/contents/00_start.ipynb")))["type"] == "notebook"
    with pytest.raises(HTTPError, match="403"):
        fetch(f"{server.origin}/api/contents")


def test_saving_keeps_the_picture_and_drops_the_widget(server):
    shown = new_output("display_data", {WIDGET_VIEW: {"model_id": "1"}, "text/html": "<p>7</p>"})
    cell = new_code_cell("widget", outputs=[shown, new_output("stream", text="hello")])
    model = {"type": "notebook", "content": new_notebook(cells=[cell], metadata={"widgets": {}})}
    fetch(Request(server.url("api/contents/a.ipynb"), json.dumps(model).encode(), method="PUT"))
    saved = read(server.folder / "a.ipynb")
    assert saved.cells[0].outputs[0].data == {"text/html": "<p>7</p>"}
    assert "widgets" not in saved.metadata


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_one_interrupt_stops_it_cleanly(tmp_path, request):
    # A shell's background job ignores SIGINT, and the server would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    with serving(tmp_path) as server:
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
    assert "Traceback" not in server.log.read_text(encoding="utf-8")


def test_a_shutdown_that_hangs_is_cut_short():
    hang = (
        "import time, escoba.launch.server as s; s.SECONDS_TO_STOP = 0.1;"
        "s._with_deadline(lambda _: time.sleep(600))(True)"
    )
    assert subprocess.run([sys.executable, "-c", hang], timeout=60).returncode == 0


def test_labs_settings_and_workspaces_stay_out_of_the_users_own_folder(server):
    theme = "@jupyterlab/apputils-extension:themes"
    for path, body in [
        (f"settings/{theme}", {"raw": '{"theme": "JupyterLab Dark"}'}),
        ("workspaces/default", {"data": {}, "metadata": {"id": "default"}}),
    ]:
        fetch(Request(server.url(f"lab/api/{path}"), json.dumps(body).encode(), method="PUT"))
    home = server.folder.parent
    assert len(contents(home / "own")) == len(contents(home / "jupyter/escoba/settings")) == 1
