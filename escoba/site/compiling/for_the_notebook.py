"""Runs in Pyodide, while the site is built: compile whatever opening a notebook imports."""

import compileall
import site
import sys
from importlib import import_module
from pathlib import Path
from py_compile import PycInvalidationMode, compile
from zipfile import ZipFile

UNCHECKED = PycInvalidationMode.UNCHECKED_HASH
IMPORTED = ["piplite", "pyodide_kernel", "escoba.widgets.boxes", "escoba.pictures"]
IMPORTED += ["pygments.lexers.python", "pygments.lexers.diff", "pygments.lexers._mapping"]


def main() -> None:
    packages = Path(site.getsitepackages()[0])
    for name in IMPORTED:
        import_module(name)
        # The kernel takes these, and would hide an error.
        sys.stdout, sys.stderr, sys.excepthook = sys.__stdout__, sys.__stderr__, sys.__excepthook__
    used = {str(getattr(module, "__file__", "")) for module in list(sys.modules.values())}

    # escoba keeps its source, which learners read.
    compileall.compile_dir(packages / "escoba", quiet=1, invalidation_mode=UNCHECKED)
    for path in list(packages.rglob("*.py")):
        if str(path) in used and not path.is_relative_to(packages / "escoba"):
            compile(str(path), f"{path}c", doraise=True, invalidation_mode=UNCHECKED)
            path.unlink()
        elif path.parent == packages / "pygments/lexers":  # of 600 other languages
            path.unlink()

    stdlib = next(entry for entry in sys.path if entry.endswith(".zip"))
    with ZipFile(stdlib) as old, ZipFile("/out/python_stdlib.zip", "w") as new:
        for member in old.infolist():
            data, name = old.read(member), f"{stdlib}/{member.filename}"
            if name in used and name.endswith(".py"):
                Path("module.py").write_bytes(data)
                compile("module.py", "module.pyc", name, True, invalidation_mode=UNCHECKED)
                data = Path("module.pyc").read_bytes()
                member.filename += "c"
            new.writestr(member, data, compress_type=0)  # the whole is compressed later


if __name__ == "__main__":
    main()
