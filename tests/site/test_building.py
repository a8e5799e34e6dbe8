"""What a build does to its folder. Only the tests marked `site` fetch or build anything."""

import shutil
import threading
from http.client import HTTPConnection
from pathlib import Path

import pytest

from escoba import EscobaError
from escoba.cli import main
from escoba.site import build_site, building, downloads
from escoba.site.plain import plain_html
from escoba.site.serving import site_server
from tests.course.small import contents, passages

SAMPLE = Path(__file__).parents[1] / "samples/escoba-site-1.json"


@pytest.fixture
def earlier(tmp_path):
    site = tmp_path / "site"
    (site / "fa").mkdir(parents=True)
    for name in ("fa/old.html", "index.html", "CNAME"):
        (site / name).write_text("earlier")
    shutil.copy(SAMPLE, site / building.MARK)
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
    del found[Path(building.MARK)]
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
        (building.MARK, None, "holds other files"),
        (building.MARK, '{"version": 2}', "newer escoba"),
        (building.MARK, "[", "damaged"),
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


def test_the_site_is_served_with_its_own_types_and_nothing_hidden(earlier, monkeypatch):
    monkeypatch.setattr("mimetypes.guess_type", lambda *_: ("text/plain", None))  # as on Windows
    for name in ("course.js", ".secret"):
        (earlier / name).write_text("x")
    with site_server(earlier, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        replies = {}
        for path in ("/course.js", "/", "/.secret", "/%2esecret", "/fa/"):
            (connection := HTTPConnection(*server.server_address)).request("GET", path)
            replies[path] = connection.getresponse()
        with pytest.raises(EscobaError, match="busy"):
            site_server(earlier, *server.server_address)
        server.shutdown()
    assert [reply.status for reply in replies.values()] == [200, 200, 404, 404, 404]
    assert replies["/course.js"].headers.get_content_type() == "text/javascript"
    assert main(["serve", str(earlier / "fa")]) == 2
