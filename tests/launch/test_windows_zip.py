"""The zip for Windows. ESCOBA_ZIP may name one that is built already."""

import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path
from zipfile import ZipFile

import pytest

from tools import windows_zip

ROOT = Path(__file__).parents[2]
# Wine has these of its own, and a new Windows may not.
NOT_IN_WINDOWS = r"(?i)(vc|msvcp\d|concrt|lib|zlib|ffi|sqlite|python|tcl|tk)"


def needs(*programs):
    if missing := [name for name in programs if not shutil.which(name)]:
        pytest.skip(f"needs {', '.join(missing)}: see docs/contributing.md")


@pytest.fixture(scope="module")
def zipped(tmp_path_factory):
    if built := os.environ.get("ESCOBA_ZIP"):
        return Path(built).resolve()
    needs("micromamba", "uv")
    windows_zip.build(out := tmp_path_factory.mktemp("zip") / "escoba-windows.zip")
    return out


def test_the_launchers_are_read_alike_in_every_code_page(tmp_path):
    windows_zip.add_texts(tmp_path)
    for name, command in (("course.cmd", b"learn"), ("teacher.cmd", b"class")):
        text = (tmp_path / name).read_bytes()
        assert text.isascii() and text.count(b"\n") == text.count(b"\r\n")
        assert b" escoba %s " % command in text


@pytest.mark.parametrize(("limit", "why"), [("LARGEST", "bytes"), ("LONGEST", "long paths")])
def test_a_zip_past_a_limit_is_not_written(tmp_path, monkeypatch, limit, why):
    (top := tmp_path / "top").mkdir()
    windows_zip.add_texts(top)
    monkeypatch.setattr(windows_zip, limit, 10)
    with pytest.raises(SystemExit, match=why):
        windows_zip.pack(top, tmp_path / "out.zip")
    assert not (tmp_path / "out.zip").exists()


@pytest.mark.before_release
def test_it_is_small_and_holds_its_licences_and_libraries(zipped, tmp_path):
    needs("objdump")
    assert zipped.stat().st_size <= 90_000_000
    with ZipFile(zipped) as archive:
        archive.extractall(tmp_path)
    assert "Python Software Foundation" in (tmp_path / "licences/python/LICENSE").read_text("utf-8")
    contents = (tmp_path / "licences/contents.txt").read_text("utf-8")
    packages = [*distributions(path=[str(tmp_path / "python/Lib/site-packages")])]
    assert {"escoba", "jupyterlab", "colorama"} <= {each.name for each in packages}
    pinned = re.sub("[-_.]", "", (ROOT / "constraints.txt").read_text("utf-8"))
    for each in packages:
        assert f"{each.name} {each.version}:" in contents
        pin = re.sub("[-_.]", "", f"{each.name}=={each.version}").lower()
        assert pin in pinned or each.name == "escoba"
        licences = [file for file in each.files if re.search("(?i)dist-info.*licen", str(file))]
        assert licences and licences[0].locate().is_file(), each.name

    programs = [*tmp_path.rglob("*.pyd"), *tmp_path.rglob("*.dll"), tmp_path / "python/python.exe"]
    headers = subprocess.run(["objdump", "-p", *programs], capture_output=True, text=True).stdout
    wanted = {name.lower() for name in re.findall(r"DLL Name: (\S+)", headers)}
    absent = wanted - {path.name.lower() for path in programs}
    assert "kernel32.dll" in absent
    assert not [name for name in absent if re.match(NOT_IN_WINDOWS, name)]
    shutil.rmtree(tmp_path)


@pytest.mark.before_release
def test_a_teacher_uses_it_under_wine_with_no_network(zipped, tmp_path):
    """Loopback is its only network, and every program ends with the trial."""
    needs("wine", "wineserver", "unshare", "ip")
    apart = ["unshare", "--net", "--mount-proc", "--pid", "--kill-child"]
    apart += ["--map-root-user"] if os.geteuid() else []
    trial = [sys.executable, "-m", "tests.launch.windows_trial", zipped, tmp_path]
    command = [*apart, "sh", "-c", 'ip link set lo up && "$@"', "sh", *trial]
    assert subprocess.run(command, cwd=ROOT, timeout=1200).returncode == 0
