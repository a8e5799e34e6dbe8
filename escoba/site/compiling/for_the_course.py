"""Runs in Pyodide, while the site is built: keep, compiled, only what the lesson page imports."""

import json
import shutil
import site
import sys
from importlib import import_module
from pathlib import Path
from zipfile import ZipFile, ZipInfo

OUT = Path("/out")
# What is imported only when it is needed: by a press, a date, an error or an uploaded file.
LATE = [
    "escoba.classroom.screens.in_class.quiz_opener",
    "escoba.classroom.paper.kit",
    "escoba.pictures",
]
LATE += ["escoba.engine.positions.laying_out", "escoba.engine.positions.notation"]
LATE += ["_strptime", "logging", "traceback", "unicodedata", "heapq", "encodings.idna"]
ENCODINGS = "ascii latin_1 cp437 cp1252 cp1256 utf_8_sig utf_16 utf_16_le utf_16_be utf_32"
DATA = ("escoba/classroom/paper/*.css", "escoba/drills/strategy/*.txt", "escoba/*.json")


def used_files() -> set[str]:
    from escoba.site.own_device import Device

    pages = OUT / "course/pages/en.json"
    device = Device(str(pages), "en", "")
    for name, page in json.loads(pages.read_bytes()).items():
        try:
            shown = device.serve(json.dumps({"open": name}))
        except Exception as error:
            raise RuntimeError(f"{name} does not run in a browser: {error}") from None
        if "This part could not be shown" in shown and "own" not in page:
            raise RuntimeError(f"{name} does not run")
    for name in (*LATE, *(f"encodings.{each}" for each in ENCODINGS.split())):
        import_module(name)
    return {str(getattr(module, "__file__", "")) for module in [*sys.modules.values()]}


def bytecode(source: bytes, name: str) -> bytes:
    """Without docstrings, and never checked against a source."""
    from importlib.util import MAGIC_NUMBER
    from marshal import dumps

    code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    return MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + dumps(code)


def main() -> None:
    sys.dont_write_bytecode = True
    packages, used = Path(site.getsitepackages()[0]), used_files()
    data = (path for pattern in DATA for path in packages.glob(pattern))
    for path in (*filter(lambda p: str(p) in used, packages.rglob("*.py")), *data):
        (copy := OUT / "course" / path.relative_to(packages)).parent.mkdir(
            parents=True, exist_ok=True
        )
        if path.suffix == ".py":
            copy.with_suffix(".pyc").write_bytes(bytecode(path.read_bytes(), str(path)))
        else:
            shutil.copy(path, copy)
    stdlib = next(entry for entry in sys.path if entry.endswith(".zip"))
    with ZipFile(stdlib) as old, ZipFile(OUT / "core.zip", "w") as new:
        for name in old.namelist():
            if f"{stdlib}/{name}" in used:
                new.writestr(ZipInfo(f"{name}c"), bytecode(old.read(name), f"{stdlib}/{name}"))


if __name__ == "__main__":
    main()
