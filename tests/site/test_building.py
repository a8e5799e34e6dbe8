"""What a build does to its folder. Only the tests marked `site` fetch or build anything."""

import os
import shutil
import ssl
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from escoba import EscobaError
from escoba.cli import main
from escoba.site import build_site, building, downloads
from escoba.site.plain import plain_html
from tests.course.small import contents, passages

SAMPLE = Path(__file__).parents[1] / "samples/escoba-site-1.json"


@pytest.fixture
def earlier(tmp_path):
    site = tmp_path / "site"
    (site / "fa").mkdir(parents=True)
    for name in ("fa/old.html", "index.html", "CNAME"):
        (site / name).write_text("earlier")
    shutil.copy(SAMPLE, site / building.STAMP)
    return site


@pytest.fixture
def quick(monkeypatch):
    def build(site, *_):
        site.mkdir()
        for name in ("index.html", "new.txt"):
            (site / name).write_text("later")

    monkeypatch.setattr(building, "_build", build)
    monkeypatch.setattr(downloads, "check_tools", lambda: None)


def test_a_rebuild_replaces_our_files_and_keeps_the_owners(earlier, quick):
    found = contents(build_site(earlier))
    del found[Path(building.STAMP)]
    assert {str(name): data for name, data in found.items()} == {
        "CNAME": b"earlier",
        "index.html": b"later",
        "new.txt": b"later",
    }


def test_a_swap_that_fails_halfway_is_undone(earlier, quick, monkeypatch):
    before, rename = contents(earlier), Path.rename

    def failing(source, target):
        if target == earlier / "new.txt":
            raise PermissionError
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", failing)
    with pytest.raises(PermissionError):
        build_site(earlier)
    assert contents(earlier) == before


@pytest.mark.parametrize(
    ("name", "text", "why"),
    [
        (building.STAMP, None, "holds other files"),
        (building.STAMP, '{"version": 2}', "newer escoba"),
        (building.STAMP, "[", "damaged"),
        ("new.txt", "mine", "in the way"),
    ],
)
def test_a_folder_that_is_not_ours_is_left_alone(earlier, quick, name, text, why):
    (earlier / name).write_text(text) if text else (earlier / name).unlink()
    before = contents(earlier)
    with pytest.raises(EscobaError, match=why):
        build_site(earlier)
    assert contents(earlier) == before


def test_a_missing_extra_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(downloads, "find_spec", lambda _: None)
    assert main(["site", str(tmp_path / "site")]) == 2
    assert '".[site]"' in capsys.readouterr().err and not (tmp_path / "site").exists()


def test_plain_copies_link_to_plain_copies():
    _, passage = passages("", "[a](03_round.ipynb#deal) [b](https://example.org/x.ipynb)")
    html = plain_html([passage], {})
    assert 'href="03_round.html"' in html and 'href="https://example.org/x.ipynb"' in html


@pytest.mark.site
@pytest.mark.parametrize("tool", ["pip", "npm"])
def test_a_failed_download_leaves_the_earlier_site_whole(earlier, tool, monkeypatch, capsys):
    offline = {"pip": "PIP_NO_INDEX", "npm": "npm_config_offline"}
    monkeypatch.setenv(offline[tool], "true")
    monkeypatch.setenv("npm_config_cache", str(earlier.parent / "empty"))
    before = contents(earlier)
    assert main(["site", str(earlier)]) == 2
    assert f"A download with {tool} failed" in capsys.readouterr().err
    assert contents(earlier) == before


@contextmanager
def served(site):
    command = [sys.executable, "-m", "escoba", "serve", str(site), "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield urlsplit(next(line.strip() for line in process.stdout if "http:" in line)).port
        finally:
            process.kill()


def get(port, path, **headers):
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        connection.request("GET", path, headers=headers)
        reply = connection.getresponse()
        return reply.status, reply.headers, reply.read()


def test_the_site_is_served_with_its_own_types_and_nothing_hidden(earlier, capsys):
    for name in ("course.js", "python.wasm", ".secret", "../beside"):
        (earlier / name).write_text("x")
    with served(earlier) as port:
        assert get(port, "/")[2] == (earlier / "index.html").read_bytes()
        assert get(port, "/course.js")[1]["Content-Type"] == "text/javascript; charset=utf-8"
        assert get(port, "/python.wasm")[1]["Content-Type"] == "application/wasm"
        for path in ("/.secret", "/%2esecret", "/fa/", "/../beside"):
            assert get(port, path)[0] == 404, path
        with pytest.raises((ssl.SSLError, ConnectionError)):  # at once, so that http is tried
            HTTPSConnection("127.0.0.1", port, timeout=5).connect()
        for busy in (port, 70000):
            assert main(["serve", str(earlier), f"--port={busy}"]) == 2
            assert "busy" in capsys.readouterr().err
    assert main(["serve", str(earlier / "fa")]) == 2


def test_a_site_that_is_built_again_is_served_anew(earlier):
    (script := earlier / "course.js").write_text("old")
    os.utime(script, (0, 0))
    with served(earlier) as port:
        _, headers, _ = get(port, "/course.js")
        held = {"If-Modified-Since": headers["Last-Modified"]}
        assert "Etag" not in headers  # which Tornado would remember
        assert get(port, "/course.js", **held)[0] == 304
        script.write_text("new")
        assert get(port, "/course.js", **held)[2] == b"new"
