"""Build the zip for Windows, which holds Python, every package and the course.

    python -m tools.windows_zip FILE.zip

It runs on Linux, and needs `micromamba` and `uv`.
"""

import json
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from importlib.metadata import distributions
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

ROOT = Path(__file__).resolve().parents[1]
TEXTS = Path(__file__).with_name("windows")
PYTHON = "3.13"
LARGEST = 90_000_000  # bytes
LONGEST = 140  # characters in a path, of Windows' 259; the rest are for the user's folders
LAUNCHERS = {"course.cmd": "learn", "teacher.cmd": "class"}
# Windows 10 has its own ucrt, and nothing here uses the rest.
UNUSED_PARTS = {"ca-certificates", "pip", "tk", "tzdata", "ucrt", "vcomp14"}
UNUSED = [
    "DLLs/_test*",
    "DLLs/_tkinter.pyd",
    "Lib/ensurepip",
    "Lib/idlelib",
    "Lib/test",
    "Lib/tkinter",
    "Lib/turtledemo",
    "Lib/site-packages/bin",
    "Lib/site-packages/debugpy/_vendored/pydevd/pydevd_attach_to_process",
    "Lib/site-packages/escoba-*/direct_url.json",  # a path on the machine that builds
    "Lib/site-packages/jedi/third_party/django-stubs",
    "Lib/site-packages/jedi/third_party/typeshed/stubs",
    "Lib/site-packages/jupyterlab/galata",
    "Lib/site-packages/jupyterlab/static",  # Lab serves the copy in share/
    "Lib/site-packages/jupyterlab/tests",
    "share/jupyter/nbextensions",
    "**/__pycache__",
    "**/*.js.map",
]


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, cwd=ROOT)


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def place_of(name: str) -> str | None:
    """Where a file of conda-forge's goes, if it is needed to run."""
    path = Path(name)
    if path.parts[0] in ("DLLs", "Lib") or name == "python.exe":
        return name
    if path.suffix != ".dll":
        return None
    # Windows looks for a module's libraries beside it, and beside python.exe.
    return path.name if path.parent in (Path(), Path("Library/bin")) else None


def add_python(python: Path, licences: Path, conda: Path) -> list[str]:
    """It gives a line for each part: its name, version and licence."""
    channel = ["--override-channels", "--channel=conda-forge", "--platform=win-64"]
    run("micromamba", "create", "--quiet", "--yes", "--prefix", conda, *channel, f"python={PYTHON}")
    lines = []
    for record in sorted(conda.glob("conda-meta/*.json")):
        part = json.loads(record.read_bytes())
        if part["name"] in UNUSED_PARTS:
            continue
        source = Path(part["extracted_package_dir"])
        for name in part["files"]:
            if place := place_of(name):
                copy(source / name, python / place)
        if (source / "info/licenses").exists():
            shutil.copytree(source / "info/licenses", licences / part["name"])
        lines.append(f"{part['name']} {part['version']}: {part['license']}")
    return lines


def add_packages(python: Path) -> list[str]:
    """It gives a line for each package: its name and version, and where its licence is."""
    site = python / "Lib/site-packages"
    windows = ["--python-platform=windows", f"--python-version={PYTHON}", "--link-mode=copy"]
    pinned = ["--constraints=constraints.txt", "--only-binary=:all:", "--no-binary=escoba"]
    own = ["--python", sys.executable, "--reinstall-package=escoba", "."]
    run("uv", "pip", "install", "--quiet", "--target", site, *windows, *pinned, *own)
    for name in ("etc", "share"):  # Jupyter looks for these beside python.exe
        shutil.move(site / name, python)
    return sorted(
        f"{each.name} {each.version}: in its folder python/Lib/site-packages/*.dist-info"
        for each in distributions(path=[str(site)])
    )


def trim(python: Path) -> None:
    for pattern in UNUSED:
        for path in list(python.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


def launcher(command: str) -> str:
    """In ASCII, which cmd reads alike in every code page. Its Persian is all in a web page."""
    text = (TEXTS / "launcher.cmd").read_text("utf-8").replace("{command}", command)
    return "".join(each if each.isascii() else f"^&#{ord(each)};" for each in text)


def add_texts(top: Path) -> None:
    for name, command in LAUNCHERS.items():
        (top / name).write_text(launcher(command), "ascii", newline="\r\n")
    guide = (TEXTS / "read-me.txt").read_text("utf-8")
    (top / "read-me.txt").write_text(guide, "utf-8-sig", newline="\r\n")
    copy(ROOT / "LICENSE", top / "licences/escoba.txt")


def pack(top: Path, out: Path) -> None:
    """With no folder around it all, since Extract All makes one."""
    names = sorted(path.relative_to(top).as_posix() for path in top.rglob("*") if path.is_file())
    if too_long := [name for name in names if len(name) > LONGEST]:
        raise SystemExit(f"Windows could not unpack these long paths: {too_long}")
    packed = top.with_suffix(".zip")
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name in names:
            archive.write(top / name, name)
    size = packed.stat().st_size
    if size > LARGEST:
        raise SystemExit(f"The zip has {size:,} bytes, and may have {LARGEST:,}.")
    copy(packed, out)
    print(f"{out}: {size / 1e6:.1f} MB, {len(names):,} files")


def build(out: Path) -> None:
    if missing := [name for name in ("micromamba", "uv") if not shutil.which(name)]:
        raise SystemExit(f"Install {' and '.join(missing)} first: see docs/contributing.md.")
    with TemporaryDirectory() as work:
        top = Path(work, "escoba")
        python, licences = top / "python", top / "licences"
        parts = add_python(python, licences, Path(work, "conda")) + add_packages(python)
        (licences / "contents.txt").write_text("\n".join(parts) + "\n", "utf-8", newline="\r\n")
        trim(python)
        add_texts(top)
        pack(top, out)


if __name__ == "__main__":
    parser = ArgumentParser(description="Build the zip for Windows.")
    parser.add_argument("out", metavar="FILE.zip", type=Path)
    build(parser.parse_args().out)
