"""Python for the browser: Pyodide and the packages, trimmed, compiled and compressed.

The standard kernel installs some twenty wheels and compiles them whenever a lesson opens.
Here that is done once, and browser/python.js only unpacks the result.
"""

import gzip
import hashlib
import io
import json
import shutil
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import escoba
from escoba.drawing.stills import art
from escoba.engine.cards import DECK
from escoba.site.course_pages import SitePages
from escoba.site.downloads import Downloads, run
from escoba.text import msg
from escoba.text.languages import COMPILED, SOURCE, read_po

HERE = Path(__file__).parent
FRONT_END = ["jupyterlite_pyodide_kernel", "jupyterlab_widgets", "anywidget"]
KERNEL_WHEELS = ("ipykernel-", "piplite-", "pyodide_kernel-")  # inside the first of those
SERVER_ONLY = ["commands", "course", "hub", "launch", "lessons", "site", "locale"]
SERVER_ONLY += ["cli.py", "__main__.py"]
FOR_THE_COURSE = ("wasm", "glue", "loader", "core", "course")  # as worker.js asks for them


def write_runtime(
    folder: Path, downloads: Downloads, all_pages: Sequence[SitePages], work: Path
) -> dict[str, Any]:
    """Fill `folder`, and give what python.js needs to know of it."""
    packages, course = work / "packages", work / "course"
    _install(downloads, packages)
    (course / "pages").mkdir(parents=True)
    drawings = {each.key: each for each in map(art, (None, *DECK))}
    (course / "pages/art.json").write_text(json.dumps(drawings))
    for site_pages in all_pages:
        (course / "pages" / f"{site_pages.lang}.json").write_bytes(site_pages.for_python())
        if site_pages.lang != SOURCE:
            catalogue = json.dumps(read_po(site_pages.lang), ensure_ascii=False).encode()
            for home in (packages, course):
                (home / "escoba/locale" / site_pages.lang).mkdir(parents=True)
                (home / "escoba/locale" / site_pages.lang / COMPILED).write_bytes(catalogue)
    failure = msg("Python could not be prepared for the browser.")
    for script in ("for_the_course.py", "for_the_notebook.py"):
        run(
            ["node", HERE / "compiling/run.mjs", script, downloads.pyodide, packages, work],
            work,
            failure,
        )
    own = [path for path in packages.iterdir() if path.name.startswith("escoba")]
    archives = {
        "wasm": (downloads.pyodide / "pyodide.asm.wasm").read_bytes(),
        "glue": (downloads.pyodide / "pyodide.asm.mjs").read_bytes(),
        "loader": (downloads.pyodide / "pyodide.mjs").read_bytes(),
        "core": (work / "core.zip").read_bytes(),
        "course": _packed(course, sorted(course.iterdir())),
        "stdlib": (work / "python_stdlib.zip").read_bytes(),
        "packages": _packed(packages, sorted(set(packages.iterdir()) - set(own))),
        "escoba": _packed(packages, sorted(own)),
    }
    folder.mkdir(parents=True)
    # Plain servers compress nothing, and know no type for .wasm or .mjs. Nor are these named
    # .gz, which some servers have the browser unpack.
    files = {}
    for name, data in archives.items():
        path = folder / f"{name}-{hashlib.sha256(data).hexdigest()[:12]}.bin"
        files[name] = (
            path.name,
            path.write_bytes(gzip.compress(data, 9 if name in FOR_THE_COURSE else 7, mtime=0)),
        )
    info = json.loads((downloads.pyodide / "pyodide-lock.json").read_bytes())["info"]
    return {"info": info, "files": files}


def _install(downloads: Downloads, packages: Path) -> None:
    for wheel in downloads.wheels.glob("*.whl"):
        if not wheel.name.startswith(("jupyterlite_", "jupyterlab_")):
            _unpack(wheel.read_bytes(), packages)
    with ZipFile(downloads.wheel(FRONT_END[0])) as kernel:
        for name in kernel.namelist():
            if Path(name).name.startswith(KERNEL_WHEELS):
                _unpack(kernel.read(name), packages)

    source = Path(escoba.__file__).parent

    def left_out(folder: str, _: list[str]) -> list[str]:
        return ["__pycache__", *(SERVER_ONLY if Path(folder) == source else ())]

    shutil.copytree(source, packages / "escoba", ignore=left_out)
    (packages / "escoba/site").mkdir()
    shutil.copy(HERE / "own_device.py", packages / "escoba/site")  # the one part that runs there
    record = packages / f"escoba-{version('escoba')}.dist-info"
    record.mkdir()
    (record / "METADATA").write_text(f"Name: escoba\nVersion: {version('escoba')}\n")


def _unpack(wheel: bytes, packages: Path) -> None:
    with ZipFile(io.BytesIO(wheel)) as archive:
        for name in archive.namelist():
            parts = name.split("/")
            if not parts[0].endswith(".data") and not {"labextension", "nbextension"} & set(parts):
                archive.extract(name, packages)


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        yield from _files(sorted(path.iterdir())) if path.is_dir() else [path]


def _packed(root: Path, paths: Sequence[Path]) -> bytes:
    """A line of JSON with each file's size, and then their contents."""
    files = {path.relative_to(root).as_posix(): path.read_bytes() for path in _files(paths)}
    index = json.dumps([(name, len(data)) for name, data in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])
